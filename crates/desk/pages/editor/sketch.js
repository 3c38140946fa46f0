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

/**
 * The drawing that was typed: a code, or a sketch's rows, between slashes, on lines or apart. A start
 * or a flag that it lacks is put on a free square.
 * @param {string} typed
 * @param {string} usualFaces The die, unless one is typed.
 */
export function readDrawing(typed, usualFaces) {
  const [grid, faces = usualFaces] = typed
    .trim()
    .toUpperCase()
    .split(/\s*:\s*/);
  const parts = grid.split(/[/\n]/.test(grid) ? /[/\n]/ : /\s/);
  const rows = parts.map((row) => row.replace(/\s/g, "")).filter(Boolean);
  const [size, squares] = [rows.length, [...rows.join("")]];
  const isGrid = rows.every((row) => /^[.#SF1-6]{3,7}$/.test(row) && row.length === size);
  const pieces = squares.filter((symbol) => !".#".includes(symbol));
  if (size === 0 || !isGrid || new Set(pieces).size < pieces.length || !DICE.includes(faces)) {
    return undefined;
  }
  const code = resize(close({ squares, size, faces }), size);
  return { code, hasStart: pieces.includes("S"), hasFlag: pieces.includes("F") };
}

/** @param {string} code */
export const hasChips = (code) => /[1-6].*:/.test(code);

/** @param {string} code */
export const countWalls = (code) => code.split("#").length - 1;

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
