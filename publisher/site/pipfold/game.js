// One match in play: takes the people's actions, plays the house's turns, and keeps it saved.

import { cue } from "../common/cues.js";
import { today } from "../common/dates.js";
import { announce, byId } from "../common/dom.js";
import { explain } from "../common/frame.js";
import { settings } from "../common/settings.js";
import { wireControls } from "./controls.js";
import { loadEngine } from "./engine-loader.js";
import { fairRow } from "./fair-dice.js";
import { afterRoll, afterScore, afterUndo, mayRoll, mayUndo, tableOf } from "./match.js";
import { placesOf } from "./rules.js";
import { drawTray } from "./tray.js";
import { showMatch } from "./view.js";
import { nameOption, news } from "./words.js";

/** @import { Option } from "./engine.js" */
/** @import { Engine } from "./engine-loader.js" */
/** @import { Match, Table } from "./match.js" */
/**
 * @typedef {object} Venue
 * @property {number[][][]} [turns] A day's fixed dice. Without them the dice are random.
 * @property {(match: Match) => void} save
 * @property {(match: Match, table: Table) => Node[]} conclude Records it, and gives the result.
 */

/** @type {Record<string, number>} Milliseconds between a house player's steps. */
const PACES = { full: 950, quick: 450, instant: 150 };
/** How long the house waits before its first roll, which ends the chance to undo. */
const UNDO_TIME = 2000;

/**
 * @param {Match} match
 * @param {Venue} venue
 * @returns {(match: Match) => void} Takes up play that went on in another tab.
 */
export function startGame(match, { turns, save, conclude }) {
  const tray = drawTray(byId("tray"), toggle);
  let table = tableOf(match);
  /** @type {Option[]} */
  let advice = [];
  let houseTimer = 0;

  const house = () => match.seats[table.seat].house;
  const isChoosing = () => !house() && table.rolls > 0;
  const show = () => showMatch(tray, match, table, advice, score);

  /** @param {Match} next */
  function take(next) {
    if (next.moves !== match.moves) advice = [];
    clearTimeout(houseTimer);
    [match, table] = [next, tableOf(next)];
    save(match);
  }

  /** Shows the table, and sets going whatever follows by itself. */
  function settle() {
    show();
    clearTimeout(houseTimer);
    if (table.over) {
      if (byId("result").hidden) byId("result").replaceChildren(...conclude(match, table));
      byId("result").hidden = false;
    } else if (house()) {
      const wait = mayUndo(match, table) ? UNDO_TIME : PACES[settings.speed];
      houseTimer = setTimeout(() => withEngine(stepForHouse), wait);
    } else if (settings.advice === "always" && advice.length === 0) {
      advise();
    }
  }

  /** @param {Match} next */
  function move(next) {
    const rolled = next.moves.length > match.moves.length && tableOf(next).rolls > 0;
    const landed = () => {
      announce(news(match, table));
      settle();
      if (table.over) byId("verdict").focus();
    };
    tray.skip();
    take(next);
    cue(table.over ? "win" : rolled ? "rattle" : "score");
    if (!rolled) return landed();
    tray.tumble(match.held, landed);
    if (tray.tumbling) show();
  }

  /**
   * Runs `job` once the engine is here, unless play has moved on meanwhile.
   * @param {(weigh: Engine) => void} job
   */
  function withEngine(job) {
    const { moves } = match;
    byId("table").classList.add("waiting");
    loadEngine(match.rule)
      .then((weigh) => moves === match.moves && job(weigh))
      .catch((error) => announce((byId("prompt").textContent = explain(error))))
      .finally(() => byId("table").classList.remove("waiting"));
  }

  /** @param {Match} from */
  function thrown(from) {
    const row = turns ? turns[table.turn][table.rolls] : fairRow();
    if (from.moves.length === 0) {
      const free = !turns && settings.joker === "free";
      from = { ...from, rule: free ? "free" : "standard", begun: today() };
    }
    return afterRoll(from, row, settings.sorted);
  }

  /**
   * The match after the house player's next step: a roll, a change of hold, or a box.
   * @param {Engine} weigh
   */
  function houseStep(weigh) {
    if (table.rolls === 0) return thrown(match);
    const [best] = weigh(table.cards[table.seat], table.dice, 3 - table.rolls, house());
    if ("box" in best) return afterScore(match, best.box);
    const held = placesOf(table.dice, best.hold, match.held);
    return `${held}` === `${match.held}` ? thrown(match) : { ...match, held };
  }

  /** @param {Engine} weigh */
  function stepForHouse(weigh) {
    const next = houseStep(weigh);
    if (next.moves !== match.moves) return move(next);
    take(next);
    settle();
  }

  /** @param {Engine} weigh */
  function skipHouse(weigh) {
    while (house()) take(houseStep(weigh));
    move(match);
  }

  function roll() {
    if (tray.tumbling && !house()) tray.skip();
    else if (house()) withEngine(skipHouse);
    else if (mayRoll(match, table)) move(thrown(match));
  }

  /** @param {number} place */
  function toggle(place) {
    if (!isChoosing() || table.rolls === 3) return;
    tray.skip();
    take({ ...match, held: match.held.with(place, !match.held[place]) });
    show();
    cue("tap");
    announce(`${match.held[place] ? "Holding" : "Released"} the ${table.dice[place]}.`);
  }

  /** @param {string} box */
  function score(box) {
    move(afterScore(match, box));
    if (!table.over) byId("roll").focus({ preventScroll: true });
  }

  function undo() {
    if (!mayUndo(match, table)) return;
    take(afterUndo(match));
    announce(`Taken back. ${news(match, table)}`);
    settle();
  }

  function advise() {
    if (!isChoosing()) return;
    tray.skip();
    withEngine((weigh) => {
      take({ ...match, advised: true });
      advice = weigh(table.cards[table.seat], table.dice, 3 - table.rolls);
      show();
      announce(`The dice are ${table.dice.join(", ")}. Advice: ${nameOption(advice[0])}.`);
    });
  }

  wireControls({ roll, toggle, undo, advise });
  addEventListener("settings", settle);
  settle();

  return (newer) => {
    tray.skip();
    clearTimeout(houseTimer);
    [match, table, advice] = [newer, tableOf(newer), []];
    byId("result").hidden = true;
    // The other tab plays the house's turns and fetches the advice.
    if (table.over) settle();
    else show();
  };
}
