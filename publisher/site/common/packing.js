// The short form in which games are stored and synced, so that ten years of them fit. Values in the
// long form, as files of progress and older versions have them, pass through `unpack` unchanged.
//
// A match's moves become one string. A roll is five signs, 1 to 6 for a thrown die and a to f for a
// held one, and a box is a capital. So "43361c2cc5C" holds two threes, gets a third, and fills
// Threes. A card becomes its points in the same order, and then its bonuses.

/** Stored games depend on this order. */
// prettier-ignore
const BOXES = [
  "ones", "twos", "threes", "fours", "fives", "sixes", "three_of_a_kind", "four_of_a_kind",
  "full_house", "small_straight", "large_straight", "pipfold", "chance",
];
const [BOX_SIGNS, DIE_SIGNS] = ["ABCDEFGHIJKLM", "123456abcdef"];

/** What a match has unless it says otherwise. */
const USUAL = {
  rule: "standard",
  seats: [{ name: "You" }],
  held: [false, false, false, false, false],
  advised: false,
};

/** @typedef {import("../pipfold/match.js").Move} Move */

/** @param {Move} move */
const packMove = (move) =>
  "box" in move
    ? BOX_SIGNS[BOXES.indexOf(move.box)]
    : move.dice.map((die, place) => DIE_SIGNS[die + (move.held[place] ? 5 : -1)]).join("");

/** @param {string} signs */
function unpackMove(signs) {
  if (signs.length === 1) return { box: BOXES[BOX_SIGNS.indexOf(signs)] };
  const dice = Array.from(signs, (sign) => DIE_SIGNS.indexOf(sign));
  return { dice: dice.map((die) => (die % 6) + 1), held: dice.map((die) => die >= 6) };
}

/**
 * What `value` need not say, since it can be told from the rest.
 * @param {Record<string, any>} value
 * @returns {Record<string, unknown>}
 */
function impliedBy({ moves, card, date, route }) {
  if (typeof moves === "string") return USUAL;
  if (typeof card === "string") return { id: date, rivals: {} };
  return typeof route === "string" ? { handedIn: false } : {};
}

/** @param {Record<string, any>} value */
function shortened(value) {
  const { moves, card, route, best, first } = (value = { ...value });
  if (Array.isArray(moves)) value.moves = moves.map(packMove).join("");
  if (card?.boxes) value.card = [...BOXES.map((box) => card.boxes[box]), card.bonuses].join();
  // Most boards are played once, and then their three routes are the same.
  if (best && best === route) value.best = 1;
  if (first && first === best) value.first = 1;
  const implied = impliedBy(value);
  const isNeeded = (/** @type {string} */ name) =>
    !(name in implied) || JSON.stringify(implied[name]) !== JSON.stringify(value[name]);
  const names = Object.keys(value).filter(isNeeded).sort();
  return Object.fromEntries(names.map((name) => [name, value[name]]));
}

/**
 * JSON in the short form. Equal values give the same text, whatever the order of their fields.
 * @param {unknown} value
 */
export const pack = (value) =>
  JSON.stringify(value, (_, part) => (part?.constructor === Object ? shortened(part) : part));

/**
 * @param {any} short Parsed JSON.
 * @returns {any}
 */
export function unpack(short) {
  if (short?.constructor !== Object) return short;
  const value = { ...impliedBy(short), ...short };
  if (typeof short.moves === "string") {
    value.moves = Array.from(short.moves.match(/[1-6a-f]{5}|./g) ?? [], unpackMove);
  }
  if (typeof short.card === "string") {
    const points = short.card.split(",").map(Number);
    const boxes = Object.fromEntries(BOXES.map((box, place) => [box, points[place]]));
    value.card = { boxes, bonuses: points[BOXES.length] };
  }
  if (short.best === 1) value.best = value.route;
  if (short.first === 1) value.first = value.best;
  if (Array.isArray(short.others)) value.others = short.others.map(unpack);
  return value;
}
