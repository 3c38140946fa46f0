// What a house player does next.

import { fairRow } from "./fair-dice.js";
import { afterRoll, afterScore, tableOf } from "./match.js";
import { placesOf } from "./rules.js";

/** @import { Match } from "./match.js" */

/**
 * Rolls that an undo took back fall the same way again, so undoing buys no luck.
 * @param {Match} match
 * @param {boolean} sorted
 */
function thrown({ owed: [row = [], ...owed] = [], ...match }, sorted) {
  return afterRoll({ ...match, owed }, [...row, ...fairRow()], sorted);
}

/**
 * The match after one step: a roll, a change of hold, or a box.
 * @param {Match} match
 * @param {import("./engine-loader.js").Engine} weigh
 * @param {boolean} sorted Whether dice are lined up.
 * @returns {Match}
 */
export function afterHouseStep(match, weigh, sorted) {
  const { cards, seat, dice, rolls } = tableOf(match);
  if (rolls === 0) return thrown(match, sorted);
  const [best] = weigh(cards[seat], dice, 3 - rolls, match.seats[seat].house);
  if ("box" in best) return afterScore(match, best.box);
  const held = placesOf(dice, best.hold, match.held);
  return `${held}` === `${match.held}` ? thrown(match, sorted) : { ...match, held };
}
