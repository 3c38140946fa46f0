// What the table says: whose turn it is, what to do next, and the advice.

import { drawFace } from "../common/cube.js";
import { html } from "../common/dom.js";
import { PIPFOLD_BONUS, hasFifty, isJoker, isPipfold, nameBox, total } from "./rules.js";

/** @import { Option } from "./engine.js" */
/** @import { Match, Table } from "./match.js" */

/**
 * The line under the tray.
 * @param {Match} match
 * @param {Table} table
 * @param {Option} [advised]
 */
export function prompt(match, table, advised) {
  const { cards, seat, rolls, dice, turn, over } = table;
  const { name, house, afar } = match.seats[seat];
  if (over) return match.forfeit === undefined ? "The card is full." : nameForfeit(match);
  if (match.others && !house) return "You have another try. Undo brings it back.";
  const [scorer, entry] = [match.seats.at(seat - 1), table.latest.at(seat - 1)];
  if (rolls === 0 && scorer && entry) {
    const isNamed = match.mode === "pass" || house || afar;
    const next = isNamed ? `${name} is next.` : `Turn ${turn + 1} of 13.`;
    return `${scorer.name} put ${entry.points} in ${nameBox(entry.box)}. ${next}`;
  }
  if (house) return `${name} is rolling.`;
  if (afar) return rolls === 0 ? `${name} begins.` : `${name}: roll ${rolls} of 3.`;
  const who = match.mode === "pass" ? `${name}: ` : "";
  if (rolls === 0) return `${who}Roll to begin.`;
  const advice = advised && `Advice: ${nameOption(advised)}.`;
  if (isJoker(cards[seat], dice)) {
    const bonus = hasFifty(cards[seat]) ? `, and ${PIPFOLD_BONUS} more` : "";
    return `${who}A joker${bonus}! ${advice ?? "Choose its box."}`;
  }
  if (advice) return who + advice;
  if (isPipfold(dice)) return `${who}Pipfold!`;
  if (rolls === 3 || !match.held.includes(false)) return `${who}Choose a box.`;
  return `${who}Hold dice and roll, or choose a box.`;
}

/**
 * What a screen reader hears after a roll or a score.
 * @param {Match} match
 * @param {Table} table
 */
export function news(match, table) {
  const seen =
    table.rolls > 0
      ? `Roll ${table.rolls}: ${table.dice.join(", ")}.`
      : match.seats.map(({ name }, seat) => `${name}: ${total(table.cards[seat])}.`).join(" ");
  return `${seen} ${prompt(match, table)}`;
}

/** @param {Match} match */
export function nameForfeit({ seats, forfeit = 0 }) {
  const { name, afar } = seats[forfeit];
  return afar ? `${name} forfeited the game.` : "You ran out of time, and forfeited the game.";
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
    return `${isUndone(earlier, match) ? "Taken back. " : ""}${news(match, table)}`;
  }
  if (!afar || `${match.held}` === `${earlier.held}`) return "";
  const held = table.dice.filter((_, place) => match.held[place]);
  return `${name} holds ${held.join(", ") || "nothing"}.`;
}

/** @param {Option} option */
export function nameOption(option) {
  if ("box" in option) return `Put ${option.points} in ${nameBox(option.box)}`;
  return option.hold.length > 0 ? `Keep ${option.hold.join(" ")}` : "Roll all five";
}

/**
 * The best option with the final score that it should bring, and what the next ones give up.
 * @param {Option[]} options
 */
export function drawAdvice(options) {
  const lines = options.slice(0, 4).map((option, rank) => {
    const what =
      "hold" in option && option.hold.length > 0
        ? ["Keep ", ...option.hold.map(drawFace)]
        : [nameOption(option)];
    const worth =
      rank === 0
        ? `expect ${option.expected.toFixed(1)}`
        : `gives up ${Math.abs(options[0].expected - option.expected).toFixed(1)}`;
    return html("li", {}, html("span", {}, ...what), " ", html("span", {}, worth));
  });
  return html("ol", {}, ...lines);
}

/**
 * Where the player is on a leaderboard, if anywhere.
 * @param {{players: number, you?: {name: string, score: number, rank?: number, held: boolean}, phase?: string}} board
 */
export function namePlace({ players, you, phase }) {
  if (!you && phase === "early") return "Come back on its day to be ranked.";
  if (!you) return phase === "closed" ? "This day takes no more scores." : "";
  if (you.rank) return `Your ${you.score} ranks ${you.rank} of ${players}.`;
  return `Your ${you.score} is ${you.held ? "so lucky that it waits for review" : "not listed"}.`;
}
