// A hint: where to go back to, and the way from there to the next chip. It tells nothing beyond.

import { say, sentences, series } from "../common/language.js";
import { sideOf } from "./legs.js";
import { play, rollsOf } from "./rules.js";
import { findSlip, nextAtPar } from "./slip.js";
import { nameRoll } from "./words.js";

/** @import { Solution } from "./legs.js" */
/** @import { Board } from "./rules.js" */
/**
 * @typedef {object} Hint
 * @property {string} from As much of the player's route as is on par.
 * @property {string} to That, and the rest of its leg.
 * @property {(route: string) => string} tell The words, for a player who has got that far along it.
 */

/**
 * @param {Board} board
 * @param {Solution} solution
 * @param {string} attempt The player's route, which has not finished at par.
 * @returns {Hint}
 */
export function findHint(board, { route: best, legs = [] }, attempt) {
  const after = (/** @type {string} */ rolls) => play(board, best.length, rolls).position;
  const from = findSlip(board, best, attempt)?.before ?? attempt;
  const { done } = after(from);
  let to = from;
  while (to.length < best.length && after(to).done.length === done.length) {
    to += nextAtPar(board, best, to);
  }

  const [face, lost] = [after(to).done.at(done.length), attempt.length - from.length];
  // The solution's facts are of its own route, and of a leg from its beginning.
  const isAtAFork = !from || after(from.slice(0, -1)).done.length < done.length;
  const facts = isAtAFork && best.startsWith(to) ? legs.at(done.length) : undefined;
  const { idea = "plain", slack = 0 } = facts ?? {};

  /** @param {string} route */
  function tell(route) {
    const isFresh = route === from;
    const directions = series(rollsOf(to.slice(route.length)).map(nameRoll));
    return sentences(
      isFresh && (lost > 0 ? say("hint.went_back", { count: lost }) : from && say("hint.on_par")),
      face === undefined
        ? say("leg.flag")
        : sentences(
            say(isFresh && idea !== "plain" ? `leg.${idea}` : "hint.next_chip", { face }),
            say(`hint.face_${sideOf(after(route).die, face)}`, { face }),
          ),
      say("leg.rolls", { directions }),
      isFresh && slack > 0 && idea !== "sacrifice" && say("hint.detour", { face: face ?? 0 }),
    );
  }
  return { from, to, tell };
}
