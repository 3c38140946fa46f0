// What a person can do in a match: roll, hold, score and undo.

import { cue } from "../common/cues.js";
import { today } from "../common/dates.js";
import { announce, byId } from "../common/dom.js";
import { focusGame } from "../common/keys.js";
import { say, sentences } from "../common/language.js";
import { settings } from "../common/settings.js";
import { skipHouse } from "./engine-steps.js";
import { fairRow } from "./fair-dice.js";
import { afterRoll, afterScore, afterUndo, isOwnTurn, mayRoll } from "./match.js";
import { afterSwap } from "./tries.js";
import { news } from "./words.js";

/** @import { Match } from "./match.js" */
/** @import { Play, Wish } from "./play.js" */

/** @param {Play} play */
export function roll(play) {
  const { match, table, tray, venue } = play;
  if (play.isHouseTurn) skipHouse(play);
  else if (tray.tumbling) tray.skip();
  else if (isOwnTurn(match, table) && mayRoll(match, table) && !play.awaitsServer) {
    if (venue.send) return askRoom(play, { type: "roll", held: match.held });
    const awaited = venue.rollAfar?.(match);
    if (awaited) awaitDice(play, awaited);
    else play.move(thrown(play));
  }
}

/** @param {Play} play */
function thrown({ match, table, venue: { turns } }) {
  const row = turns ? turns[table.turn][table.rolls] : fairRow();
  if (match.moves.length === 0) {
    const free = !turns && settings.joker === "free";
    match = { ...match, rule: free ? "free" : "standard", begun: today() };
  }
  return afterRoll(match, row, settings.sorted);
}

/**
 * @param {Play} play
 * @param {Promise<Match | undefined>} awaited
 */
async function awaitDice(play, awaited) {
  const { moves } = play.match;
  play.awaitsServer = true;
  byId("prompt").textContent = say("table.rolling");
  const next = await awaited.finally(() => (play.awaitsServer = false));
  if (next && moves === play.match.moves) play.move(next);
  else play.show();
}

/**
 * @param {Play} play
 * @param {Wish} wish
 */
function askRoom(play, wish) {
  play.awaitsServer = true;
  byId("prompt").textContent = say(wish.type === "roll" ? "table.rolling" : "table.sending");
  play.venue.send?.(wish);
}

/**
 * @param {Play} play
 * @param {number} place
 */
export function toggle(play, place) {
  if (!play.isChoosing || play.table.rolls === 3) return;
  play.tray.skip();
  const held = play.match.held.with(place, !play.match.held[place]);
  play.take({ ...play.match, held });
  play.venue.send?.({ type: "hold", held });
  play.show();
  cue("tap");
  announce(say(held[place] ? "table.holding" : "table.released", { face: play.table.dice[place] }));
}

/**
 * @param {Play} play
 * @param {string} box
 */
export function score(play, box) {
  if (play.awaitsServer) return;
  if (play.venue.send) askRoom(play, { type: "score", box });
  else play.move(afterScore(play.match, box));
  focusGame();
}

/** @param {Play} play */
export function undo(play) {
  if (!play.mayUndo) return;
  play.tray.skip();
  const { match, table, venue } = play;
  if (venue.send) return askRoom(play, { type: "undo" });
  play.take(match.others ? afterSwap(match) : afterUndo(match));
  if (table.over && !match.others) venue.reopen?.(play.match);
  byId("result").hidden = true;
  announce(sentences(say("table.taken_back"), news(play.match, play.table)));
  play.settle();
  focusGame();
}
