// The board in the editor: its picture, under a button for each square, and the pieces to place.

import { actions } from "../common/controls.js";
import { shortcut } from "../common/keys.js";
import { button, html, set, svg } from "../site/common/dom.js";
import { drawBoard, drawChip } from "../site/pipstep/board.js";
import { parseBoard } from "../site/pipstep/rules.js";
import { nameSquare } from "../site/pipstep/words.js";
import { squaresOf } from "./sketch.js";

/** @type {Map<string, string>} Each piece's symbol, which is also its key, and its name. */
const PIECES = new Map([
  ["#", "Wall"],
  ["S", "Start"],
  ["F", "Flag"],
  [".", "Empty"],
]);
for (const face of "123456") PIECES.set(face, `Chip ${face}`);

/** @param {(place: number, symbol: string) => void} placed */
export function drawEasel(placed) {
  const [frame, grid] = [
    html("div"),
    html("div", { class: "squares", role: "group", "aria-label": "Squares" }),
  ];
  let [held, cursor, size] = ["#", 0, 0];
  /** @type {HTMLButtonElement[]} */
  let squares = [];
  /** @type {string[]} */
  let symbols = [];
  /** @type {ReturnType<typeof drawBoard> | undefined} */
  let picture;

  const pieces = [...PIECES].map(([symbol, name]) => {
    const piece = button(name, () => {
      held = symbol;
      for (const other of pieces) other.ariaPressed = `${other === piece}`;
    });
    if (Number(symbol)) {
      piece.replaceChildren(svg("svg", { viewBox: "-40 -40 80 80" }, drawChip(Number(symbol))));
    }
    return set(piece, { "aria-label": name, "aria-pressed": `${symbol === held}` });
  });

  /** @param {number} place */
  function point(place) {
    cursor = place;
    squares.forEach((square, at) => (square.tabIndex = at === place ? 0 : -1));
  }

  grid.addEventListener("keydown", (event) => {
    // Some keyboards need AltGr for a wall's symbol.
    const key = event.key === "#" ? "#" : (shortcut(event) ?? "");
    const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[key];
    if (stride) squares[cursor + stride]?.focus();
    else if (PIECES.has(key)) placed(cursor, key);
    else if (key === "Backspace" || key === "Delete") placed(cursor, ".");
    else return;
    event.preventDefault();
  });

  /** @param {number} place */
  function drawSquare(place) {
    const square = button("", () => placed(place, held));
    square.addEventListener("focus", () => point(place));
    return square;
  }

  /**
   * Names the squares, and adds the server's verdict to the picture that is there.
   * @param {{idle_walls: number[][], idle_chips: number[]}} [idle]
   */
  function mark(idle, route = "") {
    picture?.trace(route);
    symbols.forEach((symbol, place) => {
      const [x, y] = [place % size, Math.floor(place / size)];
      const isIdle =
        idle?.idle_chips.includes(Number(symbol)) ||
        idle?.idle_walls.some((wall) => wall[0] === x && wall[1] === y);
      const name = `${nameSquare({ x, y })}: ${PIECES.get(symbol)}${isIdle ? ", idle" : ""}`;
      set(squares[place], { "aria-label": name, title: `(${x}, ${y})`, class: isIdle && "idle" });
    });
  }

  return {
    element: html("div", { class: "easel" }, frame, grid),
    palette: html(
      "div",
      { class: "actions palette", role: "group", "aria-label": "Pieces" },
      actions(...pieces.slice(0, -6)),
      actions(...pieces.slice(-6)),
    ),

    /** @param {string} code */
    show(code) {
      const board = parseBoard(code);
      [picture, symbols] = [drawBoard(board), squaresOf(code)];
      frame.replaceChildren(picture.element);
      if (size !== board.size) {
        size = board.size;
        squares = Array.from({ length: size * size }, (_, place) => drawSquare(place));
        grid.replaceChildren(...squares);
        grid.style.setProperty("--size", `${size}`);
        point(0);
      }
      mark();
    },
    mark,
  };
}
