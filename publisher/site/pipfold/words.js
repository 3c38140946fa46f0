// What the table says: whose turn it is, what to do next, and the advice.

import { drawFace } from "../common/cube.js";
import { html } from "../common/dom.js";
import { decimal, say, sayWith, sentences, series } from "../common/language.js";
import { nameHouse } from "./house.js";
import { PIPFOLD_BONUS, hasFifty, isJoker, isPipfold, total } from "./rules.js";

/** @import { Option } from "./engine.js" */
/** @import { Match, Seat, Table } from "./match.js" */

/** @param {string} box */
export const nameBox = (box) => say(`box.${box}`);

/**
 * Whether a seat is that of the one player at this device.
 * @param {Match} match
 * @param {Seat} seat
 */
export const isYou = ({ mode }, { house, afar }) => mode !== "pass" && !house && !afar;

/**
 * @param {Match} match
 * @param {Seat} seat
 */
export function nameSeat(match, seat) {
  if (seat.house) return nameHouse(seat.house);
  return isYou(match, seat) ? say("card.you") : seat.name;
}

/**
 * The line under the tray.
 * @param {Match} match
 * @param {Table} table
 * @param {Option} [advised]
 */
export function prompt(match, table, advised) {
  const { seat, rolls, turn, over } = table;
  const player = match.seats[seat];
  const name = nameSeat(match, player);
  if (over) return match.forfeit === undefined ? say("table.full") : nameForfeit(match);
  if (match.others && !player.house) return say("table.other_try");
  const [scorer, entry] = [match.seats.at(seat - 1), table.latest.at(seat - 1)];
  if (rolls === 0 && scorer && entry) {
    const scored = { name: nameSeat(match, scorer), count: entry.points, box: nameBox(entry.box) };
    return sentences(
      say(isYou(match, scorer) ? "table.you_scored" : "table.scored", scored),
      isYou(match, player) ? say("table.turn", { number: turn + 1 }) : say("table.next", { name }),
    );
  }
  if (player.house) return say("table.house_rolling", { name });
  if (player.afar)
    return say(rolls === 0 ? "table.begins" : "table.friend_rolling", { name, number: rolls });
  const step = nameNextStep(match, table, advised && nameAdvice(advised));
  return match.mode === "pass" ? say("table.addressed", { name, prompt: step }) : step;
}

/**
 * What a person at this device can do now.
 * @param {Match} match
 * @param {Table} table
 * @param {string} [advice]
 */
function nameNextStep({ held }, { cards, seat, rolls, dice }, advice) {
  if (rolls === 0) return say("table.begin");
  if (isJoker(cards[seat], dice)) {
    const joker = hasFifty(cards[seat]) ? "table.joker_bonus" : "table.joker";
    return sentences(
      say(joker, { bonus: PIPFOLD_BONUS }),
      advice ?? say("table.choose_jokers_box"),
    );
  }
  if (advice) return advice;
  if (isPipfold(dice)) return say("table.pipfold");
  return say(rolls === 3 || !held.includes(false) ? "table.choose_box" : "table.hold_or_choose");
}

/**
 * What a screen reader hears after a roll or a score.
 * @param {Match} match
 * @param {Table} table
 */
export function news(match, table) {
  const totals = match.seats.map((seat, place) =>
    say("table.total", { name: nameSeat(match, seat), score: total(table.cards[place]) }),
  );
  const roll = say("table.rolled", { number: table.rolls, dice: series(table.dice) });
  return sentences(...(table.rolls > 0 ? [roll] : totals), prompt(match, table));
}

/** @param {Match} match */
export function nameForfeit({ seats, forfeit = 0 }) {
  const { name, afar } = seats[forfeit];
  return say(afar ? "table.forfeited" : "table.you_forfeited", { name });
}

/**
 * Whether a room has taken back a box between the two.
 * @param {Match} earlier
 * @param {Match} match
 */
export const isUndone = ({ moves }, match) =>
  match.moves.length === moves.length - 1 && "box" in moves[moves.length - 1];

/**
 * What a screen reader hears when a room's match changes other than by a roll or a box.
 * @param {Match} earlier
 * @param {Match} match
 * @param {Table} table
 */
export function roomNews(earlier, match, table) {
  const { name, afar } = match.seats[table.seat];
  if (match.moves !== earlier.moves) {
    return sentences(isUndone(earlier, match) && say("table.taken_back"), news(match, table));
  }
  if (!afar || `${match.held}` === `${earlier.held}`) return "";
  const held = table.dice.filter((_, place) => match.held[place]);
  return say(held.length > 0 ? "table.holds" : "table.holds_nothing", { name, dice: series(held) });
}

/** @param {Option} option */
function nameOption(option) {
  if ("box" in option)
    return say("advice.score", { count: option.points, box: nameBox(option.box) });
  const dice = option.hold.join(" ");
  return say(dice ? "advice.keep" : "advice.roll_all", { dice });
}

/** @param {Option} option */
export const nameAdvice = (option) => say("advice.given", { option: nameOption(option) });

/**
 * The best option with the final score that it should bring, and what the next ones give up.
 * @param {Option[]} options
 */
export function drawAdvice(options) {
  const lines = options.slice(0, 4).map((option, rank) => {
    const what =
      "hold" in option && option.hold.length > 0
        ? sayWith("advice.keep", { dice: html("span", {}, ...option.hold.map(drawFace)) })
        : [nameOption(option)];
    const worth =
      rank === 0
        ? say("advice.expect", { score: decimal(option.expected) })
        : say("advice.gives_up", {
            score: decimal(Math.abs(options[0].expected - option.expected)),
          });
    return html("li", {}, html("span", {}, ...what), " ", html("span", {}, worth));
  });
  return html("ol", {}, ...lines);
}

/**
 * Where the player is on a leaderboard, if anywhere.
 * @param {{players: number, you?: {name: string, score: number, rank?: number, held: boolean}, phase?: string}} board
 */
export function namePlace({ players, you, phase }) {
  if (!you) return phase === "early" || phase === "closed" ? say(`standing.${phase}`) : "";
  const { score, rank, held } = you;
  if (rank) return say("standing.ranked", { score, rank, count: players });
  return say(held ? "standing.held" : "standing.unlisted", { score });
}
