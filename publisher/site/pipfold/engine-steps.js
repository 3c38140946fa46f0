// The steps of a match that need the engine: the house's turns, and advice.

import { announce, byId } from "../common/dom.js";
import { say, sentences, series } from "../common/language.js";
import { settings } from "../common/settings.js";
import { showTrouble } from "../common/trouble.js";
import { loadEngine } from "./engine-loader.js";
import { afterHouseStep } from "./house-turn.js";
import { nameAdvice } from "./words.js";

/** @import { Engine } from "./engine-loader.js" */
/** @import { Play } from "./play.js" */

/** @type {Record<string, number>} Milliseconds between a house player's steps. */
const PACES = { full: 950, quick: 450, instant: 150 };

/**
 * Runs `job` once the engine is here, unless play has moved on meanwhile.
 * @param {Play} play
 * @param {(weigh: Engine) => void} job
 */
function withEngine(play, job) {
  const { moves, rule } = play.match;
  const isDue = () => moves === play.match.moves && !play.awaitsServer;
  byId("table").classList.add("waiting");
  return loadEngine(rule)
    .then((weigh) => isDue() && job(weigh))
    .catch((error) => {
      if (!isDue()) return;
      showTrouble(byId("prompt"), error, async () => void (await withEngine(play, job)));
      announce(byId("prompt").firstChild?.textContent ?? "");
    })
    .finally(() => byId("table").classList.remove("waiting"));
}

/**
 * Times the house's next step, or else gives any advice that is always wanted.
 * @param {Play} play
 * @param {number} delay Milliseconds to wait for another tab, which then fetches the advice.
 */
export function goOn(play, delay) {
  if (play.isHouseTurn) {
    play.houseTimer = setTimeout(() => stepForHouse(play), PACES[settings.speed] + delay);
  } else if (settings.advice === "always" && play.advice.length === 0 && delay === 0) {
    advise(play);
  }
}

/** @param {Play} play */
function stepForHouse(play) {
  withEngine(play, (weigh) => {
    const next = afterHouseStep(play.match, weigh, settings.sorted);
    if (next.moves !== play.match.moves) return play.move(next);
    play.take(next);
    play.settle();
  });
}

/** @param {Play} play */
export function skipHouse(play) {
  withEngine(play, (weigh) => {
    while (play.isHouseTurn) play.take(afterHouseStep(play.match, weigh, settings.sorted));
    play.move(play.match);
  });
}

/** @param {Play} play */
export function advise(play) {
  if (!play.isChoosing) return;
  play.tray.skip();
  withEngine(play, (weigh) => {
    play.take({ ...play.match, advised: true });
    const { cards, seat, dice, rolls } = play.table;
    play.advice = weigh(cards[seat], dice, 3 - rolls);
    play.show();
    announce(sentences(say("advice.dice", { dice: series(dice) }), nameAdvice(play.advice[0])));
  });
}
