// A hint: where to go back to, and the way from there to the next chip. It tells nothing beyond.

import { say, sentences } from "../common/language.js";
import { nameRuns, sideOf } from "./legs.js";
import { play } from "./rules.js";
import { findSlip, nextAtPar } from "./slip.js";

/** @import { Solution } from "./legs.js" */
/** @import { Board } from "./rules.js" */
/**
 * @typedef {object} Hint
 * @property {string} from As much of the player's route as is on par.
 * @property {string} to That, and the rest of its leg.
 * @property {string} words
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
  const { die, done } = after(from);
  let to = from;
  while (to.length < best.length && after(to).done.length === done.length) {
    to += nextAtPar(board, best, to);
  }

  const [face, lost] = [after(to).done.at(done.length), attempt.length - from.length];
  // The solution's facts are of its own route, and of a leg from its beginning.
  const isAtAFork = !from || after(from.slice(0, -1)).done.length < done.length;
  const facts = isAtAFork && best.startsWith(to) ? legs.at(done.length) : undefined;
  const rolls = say("leg.rolls", { directions: nameRuns(to.slice(from.length)) });
  const words = sentences(
    lost > 0 ? say("hint.went_back", { count: lost }) : from && say("hint.on_par"),
    !face
      ? say("leg.flag")
      : facts && facts.idea !== "plain"
        ? say(`leg.${facts.idea}`, { face })
        : say("hint.next_chip", { face }),
    face !== undefined && say(`hint.face_${sideOf(die, face)}`, { face }),
    rolls,
    facts && facts.slack > 0 && say("leg.slack", { face: facts.face, count: facts.slack }),
  );
  return { from, to, words };
}
