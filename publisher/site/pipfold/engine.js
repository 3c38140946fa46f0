// Weighs the options in one turn, for advice and for the house players. What later turns are
// worth comes from the pipeline's table, whose layout is in docs/clients.md.

import {
  BOXES,
  FACES,
  TOP,
  TOP_TARGET,
  countFaces,
  entries,
  hasFifty,
  isPipfold,
  scored,
  sum,
  topBonus,
  topPoints,
  total,
} from "./rules.js";

/** @import { Card, Entry, JokerRule } from "./rules.js" */
/** @typedef {{foresight: number, top_zeal: number, pipfold_lure: number, timidity: number}} Style */
/** @typedef {(Entry | {hold: number[]}) & {expected: number}} Option */

/** A set of dice is a number with a base-6 digit for each face, so adding a die is a sum. */
const DIE = FACES.map((face) => 6 ** (face - 1));

/** Every set of no dice, of one, and so on to five, each in rising order. */
const SETS = [[{ key: 0, dice: /** @type {number[]} */ ([]) }]];
for (let size = 1; size <= 5; size++) {
  SETS[size] = SETS[size - 1].flatMap(({ key, dice }) =>
    FACES.slice((dice.at(-1) ?? 1) - 1).map((face) => ({
      key: key + DIE[face - 1],
      dice: [...dice, face],
    })),
  );
}
const HOLDS = SETS.slice(0, 5).flat();

/**
 * The top totals that leave the bonus in doubt: `count` of them, from `least`.
 * @param {number} filled A bit for each box.
 */
function undecidedTops(filled) {
  const most = sum(FACES.map((face) => (filled & (1 << (face - 1)) ? 5 * face : 0)));
  const least = Math.max(0, TOP_TARGET - (5 * sum(FACES) - most));
  return { least, count: Math.min(TOP_TARGET, most + 1) - least };
}

/**
 * @param {ArrayBuffer} bytes
 * @param {number} scale
 * @returns {(card: Card, top: number) => number} The points to come, given this top total.
 */
function readTable(bytes, scale) {
  const tops = Array.from({ length: 2 ** TOP.length }, (_, filled) => undecidedTops(filled));
  const starts = [0];
  for (let filled = 0; filled < 2 ** BOXES.length; filled++) {
    const halves = filled & (1 << BOXES.indexOf("pipfold")) ? 2 : 1;
    starts.push(starts[filled] + halves * (tops[filled % tops.length].count + 1));
  }
  if (bytes.byteLength !== 2 * starts[starts.length - 1]) throw new RangeError("Not a table.");
  const view = new DataView(bytes);

  return (card, top) => {
    const filled = sum(BOXES.map((box, bit) => (box in card.boxes ? 1 << bit : 0)));
    const { least, count } = tops[filled % tops.length];
    const column = top >= least && top < TOP_TARGET ? top - least : count;
    const place = starts[filled] + (hasFifty(card) ? count + 1 : 0) + column;
    return view.getUint16(2 * place, true) / scale;
  };
}

/**
 * @param {JokerRule} rule
 * @param {ArrayBuffer} table The compact table for that rule.
 * @param {{scale: number, styles: Record<string, Style>}} facts From engine.json.
 */
export function createEngine(rule, table, { scale, styles }) {
  const future = readTable(table, scale);

  /**
   * Every legal option, best first, as `player` sees it. Otis sees what each is really worth.
   * @param {Card} card
   * @param {number[]} dice
   * @param {number} rollsLeft
   * @returns {Option[]}
   */
  return function weigh(card, dice, rollsLeft, player = "otis") {
    const style = styles[player];

    /** @type {Map<string, number>} Hundreds of hands share a few dozen entries. */
    const known = new Map();
    const worth = (/** @type {number[]} */ hand, /** @type {Entry} */ entry) => {
      const key = `${entry.box} ${entry.points} ${isPipfold(hand)}`;
      if (!known.has(key)) known.set(key, appraise(future, style, card, hand, entry));
      return known.get(key) ?? 0;
    };

    /** @type {Option[]} */
    const options = entries(rule, card, dice).map((entry) => ({
      ...entry,
      expected: worth(dice, entry),
    }));
    if (rollsLeft > 0) {
      const values = valueHolds(rollsLeft, (hand) =>
        Math.max(...entries(rule, card, hand).map((entry) => worth(hand, entry))),
      );
      const counts = countFaces(dice);
      for (const { key, dice: hold } of HOLDS) {
        if (countFaces(hold).some((count, face) => count > counts[face])) continue;
        options.push({ hold, expected: values[key] - style.timidity });
      }
    }
    // Ties keep their order: boxes first, then holds by fewest dice and lowest values.
    return options.sort((one, other) => Math.round((other.expected - one.expected) * 1e9));
  };
}

/**
 * The final score that a player of `style` expects after making `entry`, by their own values.
 * @param {ReturnType<typeof readTable>} future
 * @param {Style} style
 * @param {Card} card
 * @param {number[]} hand
 * @param {Entry} entry
 */
function appraise(future, style, card, hand, entry) {
  const next = scored(card, hand, entry);
  const earned = topBonus(next) - topBonus(card);
  // With the top section settled, the table gives the future apart from its bonus.
  const boxesAhead = future(next, TOP_TARGET);
  const bonusAhead = future(next, topPoints(next)) - boxesAhead + earned;
  const lure = isPipfold(hand) ? 1 : entry.box === "pipfold" ? -1 : 0;
  return (
    total(next) -
    earned +
    style.pipfold_lure * lure +
    style.foresight * boxesAhead +
    style.top_zeal * bonusAhead
  );
}

/**
 * What each hold is worth, by its key.
 * @param {number} rollsLeft
 * @param {(hand: number[]) => number} worth Of ending the turn with a hand.
 */
function valueHolds(rollsLeft, worth) {
  const values = new Float64Array(6 ** 6);
  for (const { key, dice } of SETS[5]) values[key] = worth(dice);
  for (let left = rollsLeft; ; left--) {
    // A hold is worth the average of the six sets with one more die…
    for (const { key } of HOLDS.toReversed()) {
      values[key] = sum(DIE.map((die) => values[key + die])) / 6;
    }
    if (left === 1) return values;
    // …and a hand that may still be rolled is worth the best of the sets inside it.
    for (const { key, dice } of [...HOLDS, ...SETS[5]]) {
      values[key] = Math.max(values[key], ...dice.map((face) => values[key - DIE[face - 1]]));
    }
  }
}
