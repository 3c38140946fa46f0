// One match in play: takes the people's actions, plays the house's turns, and keeps it saved.

import { cue } from "../common/cues.js";
import { today } from "../common/dates.js";
import { announce, button, byId, html } from "../common/dom.js";
import { focusGame } from "../common/keys.js";
import { pack } from "../common/packing.js";
import { shield } from "../common/presses.js";
import { settings } from "../common/settings.js";
import { showTrouble } from "../common/trouble.js";
import { wireControls } from "./controls.js";
import { loadEngine } from "./engine-loader.js";
import { fairRow } from "./fair-dice.js";
import { afterHouseStep } from "./house-turn.js";
import { afterRoll, afterScore, afterUndo, isOwnTurn, mayRoll, tableOf } from "./match.js";
import { drawTray } from "./tray.js";
import { afterSwap } from "./tries.js";
import { showMatch } from "./view.js";
import { isUndone, nameOption, news, roomNews } from "./words.js";

/** @import { Option } from "./engine.js" */
/** @import { Engine } from "./engine-loader.js" */
/** @import { Match, Table } from "./match.js" */
/** @typedef {{summary: Node[], awards: Node[], next: Node[]}} Result `next` has what to do now. */
/** @typedef {{type: "hold" | "roll" | "score" | "undo", held?: boolean[], box?: string}} Wish */
/**
 * @typedef {object} Venue
 * @property {number[][][]} [turns] A day's fixed dice. Without them the dice are random.
 * @property {(match: Match) => Promise<Match | undefined> | undefined} [rollAfar] Gives the match
 *   after its next roll, if a server is to throw that. The promise is empty if it has not.
 * @property {(wish: Wish) => void} [send] Asks a room for a move. The match is then the room's.
 * @property {(match: Match) => void} [save]
 * @property {(match: Match, table: Table) => Result} conclude Records it, and gives the result.
 * @property {(match: Match) => void} [reopen] Takes the record back, when the last box is undone.
 */

/** @type {Record<string, number>} Milliseconds between a house player's steps. */
const PACES = { full: 950, quick: 450, instant: 150 };
/** How much longer a tab waits while another is playing the house's turn. */
const DEFERENCE = 1500;

/**
 * @param {Match} match
 * @param {Venue} venue
 * @returns {(match: Match) => void} Takes up another match, or play that went on elsewhere.
 */
export function startGame(match, { turns, rollAfar, send, save, conclude, reopen }) {
  const tray = drawTray(byId("tray"), toggle);
  const undoLast = button("Undo last box", undo);
  let table = tableOf(match);
  /** @type {Option[]} */
  let advice = [];
  let houseTimer = 0;
  // Whether the last move was made on this page, rather than found in storage.
  let isOwnMove = false;
  let awaitsServer = false;

  const house = () => !table.over && match.seats[table.seat].house;
  const isChoosing = () => isOwnTurn(match, table) && table.rolls > 0 && !awaitsServer;
  const hasOwnBox = () => table.undoable !== undefined && !match.seats.at(table.seat - 1)?.afar;
  const mayTakeBack = () => hasOwnBox() && (!table.over || isOwnMove) && !match.isFinal;
  const mayUndo = () => (Boolean(match.others) || mayTakeBack()) && !awaitsServer;
  const show = () => showMatch(tray, match, table, { advice, mayUndo: mayUndo(), score });

  /** @param {Match} next */
  function take(next) {
    if (next.moves !== match.moves) advice = [];
    // Playing on chooses this try over any other.
    const playsOn = next.moves !== match.moves && next.others === match.others && !house();
    if (playsOn) next = { ...next, others: undefined };
    clearTimeout(houseTimer);
    [match, table, isOwnMove] = [next, tableOf(next), true];
    save?.(match);
  }

  function showResult() {
    const { summary, awards, next } = conclude(match, table);
    undoLast.textContent = match.others ? "Your other try" : "Undo last box";
    const back = mayUndo() ? [undoLast] : [];
    const steps = html("p", { class: "row steps" }, ...next, ...back);
    byId("result").replaceChildren(...summary, steps, ...awards);
    if (!isOwnMove) return;
    shield(byId("result"));
    scrollTo(0, 0);
  }

  /** A result stands once it is sent, or the player has left it and may have practised the tray. */
  function letStand() {
    if (!table.over || !isOwnMove) return;
    isOwnMove = false;
    if (document.activeElement === undoLast) focusGame();
    undoLast.remove();
    show();
  }

  /** Shows the table, and sets going whatever follows by itself. */
  function settle(delay = 0) {
    show();
    clearTimeout(houseTimer);
    if (table.over && byId("result").hidden) showResult();
    byId("result").hidden = !table.over;
    if (house()) {
      houseTimer = setTimeout(() => withEngine(stepForHouse), PACES[settings.speed] + delay);
    } else if (settings.advice === "always" && advice.length === 0 && delay === 0) {
      advise();
    }
  }

  /** @param {Match} next */
  function move(next) {
    const rolled = next.moves.length > match.moves.length && tableOf(next).rolls > 0;
    const landed = () => {
      announce(news(match, table));
      settle();
      if (table.over) focusGame();
    };
    tray.skip();
    // Skip ahead is about to become Roll.
    if (house() && !next.seats[tableOf(next).seat].house) shield(byId("roll"));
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
    const isDue = () => moves === match.moves && !awaitsServer;
    byId("table").classList.add("waiting");
    return loadEngine(match.rule)
      .then((weigh) => isDue() && job(weigh))
      .catch((error) => {
        if (!isDue()) return;
        showTrouble(byId("prompt"), error, async () => void (await withEngine(job)));
        announce(byId("prompt").firstChild?.textContent ?? "");
      })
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

  /** @param {Engine} weigh */
  function stepForHouse(weigh) {
    const next = afterHouseStep(match, weigh, settings.sorted);
    if (next.moves !== match.moves) return move(next);
    take(next);
    settle();
  }

  /** @param {Engine} weigh */
  function skipHouse(weigh) {
    while (house()) take(afterHouseStep(match, weigh, settings.sorted));
    move(match);
  }

  function roll() {
    if (tray.tumbling && !house()) tray.skip();
    else if (house()) withEngine(skipHouse);
    else if (isOwnTurn(match, table) && mayRoll(match, table) && !awaitsServer) {
      if (send) return askRoom({ type: "roll", held: match.held });
      const awaited = rollAfar?.(match);
      if (awaited) awaitDice(awaited);
      else move(thrown(match));
    }
  }

  /** @param {Promise<Match | undefined>} awaited */
  async function awaitDice(awaited) {
    const { moves } = match;
    awaitsServer = true;
    byId("prompt").textContent = "Rolling…";
    const next = await awaited.finally(() => (awaitsServer = false));
    if (next && moves === match.moves) move(next);
    else show();
  }

  /** @param {Wish} wish */
  function askRoom(wish) {
    awaitsServer = true;
    byId("prompt").textContent = wish.type === "roll" ? "Rolling…" : "Sending…";
    send?.(wish);
  }

  /** @param {number} place */
  function toggle(place) {
    if (!isChoosing() || table.rolls === 3) return;
    tray.skip();
    take({ ...match, held: match.held.with(place, !match.held[place]) });
    send?.({ type: "hold", held: match.held });
    show();
    cue("tap");
    announce(`${match.held[place] ? "Holding" : "Released"} the ${table.dice[place]}.`);
  }

  /** @param {string} box */
  function score(box) {
    if (awaitsServer) return;
    if (send) askRoom({ type: "score", box });
    else move(afterScore(match, box));
    focusGame();
  }

  function undo() {
    if (!mayUndo()) return;
    tray.skip();
    if (send) return askRoom({ type: "undo" });
    const isReopened = table.over && !match.others;
    take(match.others ? afterSwap(match) : afterUndo(match));
    if (isReopened) reopen?.(match);
    byId("result").hidden = true;
    announce(`Taken back. ${news(match, table)}`);
    settle();
    focusGame();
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

  /** @param {Match} newer As another tab has stored it. */
  function takeUp(newer) {
    if (pack(newer) === pack(match)) return;
    tray.skip();
    [match, table, advice, isOwnMove] = [newer, tableOf(newer), [], false];
    byId("result").hidden = true;
    // If the other tab is still there, it plays the house's turns and fetches the advice.
    settle(DEFERENCE);
  }

  /** @param {Match} newer As the room has it, with every wish answered. */
  function followRoom(newer) {
    const [earlier, wasOver] = [match, table.over];
    newer = { ...newer, advised: match.advised };
    if (!awaitsServer && JSON.stringify(newer) === JSON.stringify(match)) return;
    awaitsServer = false;
    if (newer.moves.length === match.moves.length + 1) return move(newer);
    tray.skip();
    if (newer.isFinal) letStand();
    if (newer.moves !== match.moves) byId("result").hidden = true;
    take(newer);
    const words = roomNews(earlier, match, table);
    if (words) announce(words);
    settle();
    const { name, afar } = match.seats[table.seat];
    if (afar && isUndone(earlier, match)) byId("prompt").textContent = `${name} took a box back.`;
    if (table.over !== wasOver) focusGame();
  }

  wireControls({ roll, toggle, undo, advise });
  addEventListener("settings", () => settle());
  for (const event of ["blur", "pagehide", "sending"]) addEventListener(event, letStand);
  byId("game").hidden = false;
  settle();
  return send ? followRoom : takeUp;
}
