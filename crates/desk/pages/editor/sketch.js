// A board being made, as its code. It always has one start and one flag, so it can be drawn.

import { ROLLS, tip } from "../site/pipstep/rules.js";

/** @import { Die } from "../site/pipstep/rules.js" */

/** @param {string} code */
function open(code) {
  const [grid, faces] = code.split(":");
  return { squares: [...grid.replaceAll("/", "")], size: grid.indexOf("/"), faces };
}

/** @param {ReturnType<typeof open>} sketch */
function close({ squares, size, faces }) {
  const row = (/** @type {number} */ y) => squares.slice(y * size, (y + 1) * size).join("");
  return `${Array.from({ length: size }, (_, y) => row(y)).join("/")}:${faces}`;
}

/** @param {string} symbol */
const isFixture = (symbol) => symbol === "S" || symbol === "F";

/** @param {string} code @returns What stands on each square, in reading order. */
export const squaresOf = (code) => open(code).squares;

/** @param {string} code */
export function isDrawable(code) {
  if (!/^[.#SF1-6]{3,7}(\/[.#SF1-6]+)+:[1-6]{3}$/.test(code)) return false;
  const { squares, size, faces } = open(code);
  const once = (/** @type {string} */ symbol) => code.split(symbol).length === 2;
  const isSquare = squares.length === size * size && close({ squares, size, faces }) === code;
  return isSquare && once("S") && once("F") && DICE.includes(faces);
}

/**
 * Puts `symbol` on a square. A wall or a chip that is already there is taken off; a piece that
 * stands elsewhere moves; and the start or the flag gives way only by changing places.
 * @param {string} code
 * @param {number} place
 * @param {string} symbol
 */
export function put(code, place, symbol) {
  const sketch = open(code);
  const { squares } = sketch;
  const [there, from] = [squares[place], ".#".includes(symbol) ? -1 : squares.indexOf(symbol)];
  if (isFixture(there) && from < 0) return code;
  if (from >= 0) squares[from] = isFixture(there) ? there : ".";
  squares[place] = there === symbol && !isFixture(symbol) ? "." : symbol;
  return close(sketch);
}

/**
 * Grows or crops the board at its right and bottom.
 * @param {string} code
 * @param {number} size
 */
export function resize(code, size) {
  const old = open(code);
  const squares = Array.from({ length: size * size }, (_, place) => {
    const [x, y] = [place % size, Math.floor(place / size)];
    return Math.max(x, y) < old.size ? old.squares[y * old.size + x] : ".";
  });
  for (const lost of ["S", "F"].filter((symbol) => !squares.includes(symbol))) {
    const free = squares.lastIndexOf(".");
    squares[free >= 0 ? free : squares.findIndex((symbol) => !isFixture(symbol))] = lost;
  }
  return close({ ...old, squares, size });
}

/** @param {string} code */
export const clear = (code) => code.replace(/[#1-6](?=.*:)/g, ".");

/** The 24 ways that the die can lie, each as its top, front and right. */
export const DICE = (() => {
  /** @type {Map<string, Die>} */
  const found = new Map([["123", { top: 1, front: 2, right: 3 }]]);
  for (const die of found.values()) {
    for (const next of ROLLS.map((roll) => tip(die, roll))) {
      found.set(`${next.top}${next.front}${next.right}`, next);
    }
  }
  return [...found.keys()].sort();
})();
