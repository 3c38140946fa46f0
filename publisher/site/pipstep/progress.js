// How far a player has got with one board.

import { recall } from "../common/storage.js";

/**
 * @typedef {object} Progress
 * @property {string} route The try in hand.
 * @property {boolean} handedIn Whether they have pressed Finish on it.
 * @property {number} stars The most from any try.
 */

/** @type {Progress} */
export const UNTRIED = { route: "", handedIn: false, stars: 0 };

/**
 * @param {string} key
 * @returns {Progress}
 */
export function recallProgress(key) {
  const read = (/** @type {Progress} */ { route, handedIn, stars }) =>
    typeof route === "string" && [0, 1, 2, 3].includes(stars)
      ? { route, handedIn: handedIn === true, stars }
      : undefined;
  return recall(key, read) ?? UNTRIED;
}

/** @param {number} stars */
export const starsInWords = (stars) => `${stars} ${stars === 1 ? "star" : "stars"} of 3`;
