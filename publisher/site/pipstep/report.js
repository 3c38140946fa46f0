// A first try at a day's board, as it is logged.

import { reportsOf } from "../common/reports.js";
import { play } from "./rules.js";

/** @import { Progress } from "./progress.js" */
/** @typedef {import("./game.js").Puzzle & import("../common/bundle.js").Day} Day */

/**
 * The first route that finished, or else the try in hand. It is empty if there is neither.
 * @param {Day} day
 * @param {Progress} progress
 */
export function firstTry(day, { route, wiped = "", first, best, stars }) {
  const tried = route || wiped;
  // On the flag but over par, a try is not finished until the player says so.
  const unfinished = play(day, day.par, tried).finished ? tried.slice(0, -1) : tried;
  return first ?? best ?? (stars === 0 ? unfinished : "");
}

/**
 * @param {import("../common/bundle.js").Index} index
 * @param {Day} day
 * @returns {(before: Progress, after: Progress) => void} Is told of each of the player's moves.
 */
export function reportBoard(index, day) {
  const { note, withdraw } = reportsOf("pipstep", index, day);
  return (before, after) => {
    if (before.stars > 0) return;
    if (after.unaided !== undefined) return withdraw();
    const route = firstTry(day, after);
    note({ route }, route, after.stars > 0);
  };
}
