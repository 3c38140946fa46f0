// Where a player's route left par. Only the solution's panel asks, so play gets no hints.

import { ROLLS, advance, isFlagOpen, play, rollsOf, sameSquare } from "./rules.js";

/** @import { Board, Position, Roll } from "./rules.js" */

/**
 * @param {Board} board
 * @param {Position} from
 * @param {number} rolls
 */
function finishesWithin(board, from, rolls) {
  const seen = new Set();
  const isNew = (/** @type {Position} */ { x, y, die, done }) => {
    const key = [x, y, die.top, die.front, ...[...done].sort()].join("");
    return !seen.has(key) && seen.add(key);
  };
  let reached = [from];
  for (let left = rolls; left >= 0; left -= 1) {
    if (reached.some((at) => isFlagOpen(board, at) && sameSquare(at, board.flag))) return true;
    const next = reached.flatMap((at) => ROLLS.flatMap((roll) => advance(board, at, roll) ?? []));
    reached = next.filter(isNew);
  }
  return false;
}

/**
 * The first roll after which par was out of reach. Leaving `best` is not enough, since a board may
 * have several routes at par.
 * @param {Board} board
 * @param {string} best A route at par.
 * @param {string} attempt
 * @returns {{before: string, rolled: Roll, better: Roll} | undefined}
 */
export function findSlip(board, best, attempt) {
  const par = best.length;
  const keepsPar = (/** @type {string} */ rolls) => {
    if (best.startsWith(rolls)) return true;
    const { route, position } = play(board, par, rolls);
    return route === rolls && finishesWithin(board, position, par - rolls.length);
  };
  let before = "";
  for (const rolled of rollsOf(play(board, par, attempt).route)) {
    if (!keepsPar(before + rolled)) {
      const better = ROLLS.find((roll) => roll !== rolled && keepsPar(before + roll));
      return better && { before, rolled, better };
    }
    before += rolled;
  }
  return undefined;
}
