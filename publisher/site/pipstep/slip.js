// Where a player's route left par. It needs the solution, which today's board does not have.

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
 * Whether par is still in reach after `rolls`, none of which is blocked. Leaving `best` is not enough
 * to lose it, since a board may have several routes at par.
 * @param {Board} board
 * @param {string} best A route at par.
 * @param {string} rolls
 */
function keepsPar(board, best, rolls) {
  if (best.startsWith(rolls)) return true;
  const { route, position } = play(board, best.length, rolls);
  return route === rolls && finishesWithin(board, position, best.length - rolls.length);
}

/**
 * A roll that keeps par in reach after `rolls`, which do.
 * @param {Board} board
 * @param {string} best
 * @param {string} rolls
 */
export const nextAtPar = (board, best, rolls) =>
  best.startsWith(rolls)
    ? rollsOf(best).at(rolls.length)
    : ROLLS.find((roll) => keepsPar(board, best, rolls + roll));

/**
 * The first roll after which par was out of reach.
 * @param {Board} board
 * @param {string} best
 * @param {string} attempt
 * @returns {{before: string, rolled: Roll, better: Roll} | undefined}
 */
export function findSlip(board, best, attempt) {
  let before = "";
  for (const rolled of rollsOf(play(board, best.length, attempt).route)) {
    if (!keepsPar(board, best, before + rolled)) {
      const better = nextAtPar(board, best, before);
      return better && { before, rolled, better };
    }
    before += rolled;
  }
  return undefined;
}
