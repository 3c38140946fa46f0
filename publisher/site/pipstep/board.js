// The picture of a board. It needs only board.css and dice.css, and knows nothing of days,
// storage or controls.

import { drawCube, drawMarks } from "../common/cube.js";
import { set, svg } from "../common/dom.js";
import { animate } from "../common/motion.js";
import { ROLLS, STEPS, advance, isFlagOpen, opening, rollsOf, sameSquare } from "./rules.js";
import { describeBoard, nameFaces } from "./words.js";

/** @import { Board, Die, Position, Roll, Square } from "./rules.js" */

const SQUARE = 100;
const RIM = 14;
const HALF_DIE = 28;

/** @param {Square} square */
const at = ({ x, y }) => `translate(${x * SQUARE} ${y * SQUARE})`;

/**
 * A rounded square about the origin.
 * @param {string} kind
 * @param {number} side
 * @param {number} rx
 */
const slab = (kind, side, rx, shiftX = 0, shiftY = 0) => {
  const [x, y] = [shiftX - side / 2, shiftY - side / 2];
  return svg("rect", { class: kind, x, y, width: side, height: side, rx });
};

/**
 * A chip about the origin, 80 across. The class `done` turns it over.
 * @param {number} face
 */
export function drawChip(face) {
  return svg(
    "g",
    { class: `chip chip-${face}` },
    svg("circle", { class: "disc", r: 38 }),
    svg("circle", { class: "edging", r: 32, pathLength: 16 }),
    svg("text", { y: 14 }, `${face}`),
    svg("path", { class: "tick", d: "M-14-9l10 10 18-19" }),
  );
}

/** @param {Square} square */
function drawWall(square) {
  const grain = svg("path", { class: "grain", d: "M-34-24q30-7 58 0M-34-5q22 6 58-2M-34 15h40" });
  const block = [slab("wall-side", 92, 11), slab("wall", 83, 10, -4.5, -6), grain];
  return svg("g", { transform: at(square) }, ...block);
}

/** @param {Square} square */
function drawFlag(square) {
  return svg(
    "g",
    { class: "flag", transform: at(square) },
    slab("glow", 92, 11),
    svg("path", { class: "pennant", d: "M-15-30l44 16-44 17z" }),
    svg("path", { class: "pole", d: "M-17-31v61m-10 0h20" }),
  );
}

/** @param {Position} position What the roll would lead to. */
function drawPreview(position) {
  const marks = svg("g", { transform: "scale(19)" }, ...drawMarks(position.die.top));
  const badge = svg("g", { transform: "translate(25 -25)" }, slab("plate", 42, 9), marks);
  return svg("g", { class: "preview", transform: at(position) }, badge);
}

/** The die by itself, seen from its front right corner so that all three faces can be read. */
export function drawSmallDie() {
  const cube = drawCube(([x, y, z]) => [0.85 * x - 0.53 * y, 0.3 * x + 0.49 * y - 0.82 * z]);
  const element = svg("svg", { viewBox: "-1.6 -1.6 3.2 3.2", role: "img" }, cube.element);
  /** @param {Die} die */
  function show(die) {
    cube.show(die);
    set(element, { "aria-label": nameFaces(die) });
  }
  return { element, show };
}

/**
 * Draws `board` as it opens.
 * @param {Board} board
 */
export function drawBoard(board) {
  const [corner, width] = [-SQUARE / 2 - RIM, board.size * SQUARE + 2 * RIM];
  const tiles = Array.from({ length: board.size ** 2 }, (_, place) => {
    const [x, y] = [place % board.size, Math.floor(place / board.size)];
    return slab((x + y) % 2 ? "tile odd" : "tile", 94, 11, x * SQUARE, y * SQUARE);
  });
  const chips = board.chips.map((chip) => drawChip(chip.face));
  const flag = drawFlag(board.flag);
  const trail = svg("polyline", { class: "trail" });
  const previews = svg("g");
  const marks = svg("g");
  const cube = drawCube(([x, y, z]) => [x - 0.2 * z, y - 0.26 * z]);
  set(cube.element, { transform: `scale(${HALF_DIE})` });
  const die = svg("g", { class: "die" }, slab("shadow", 66, 16, 7, 9), cube.element);
  const element = svg(
    "svg",
    { class: "board", viewBox: `${corner} ${corner} ${width} ${width}`, role: "img" },
    svg("rect", { class: "rim", x: corner, y: corner, width, height: width, rx: 24 }),
    ...tiles,
    set(slab("start", 80, 10), { transform: at(board.start) }),
    ...board.walls.map(drawWall),
    flag,
    trail,
    ...chips.map((chip, place) => svg("g", { transform: at(board.chips[place]) }, chip)),
    marks,
    die,
    previews,
  );

  let shown = opening(board);
  let skip = () => {};

  /**
   * Moves the die, from `lean` of the way towards `step` back to rest.
   * @param {Square} step
   * @param {(progress: number) => number} lean
   */
  function swing(step, lean, duration = 190) {
    skip = animate(duration, (progress) => {
      const [x, y] = [step.x * lean(progress), step.y * lean(progress)];
      const lift = 1 + 0.14 * Math.abs(Math.sin(Math.PI * lean(progress)));
      set(die, { transform: `${at({ x: shown.x + x, y: shown.y + y })} scale(${lift})` });
      cube.tip(x, y);
    });
  }

  const picture = {
    element,

    /**
     * Shows `position`. The die tips over to it if it is one square away.
     * @param {Position} position
     */
    show(position, withPreviews = false) {
      const back = { x: shown.x - position.x, y: shown.y - position.y };
      const neighbours = Math.abs(back.x) + Math.abs(back.y) === 1;
      skip();
      shown = position;
      cube.show(position.die);
      swing(back, (progress) => (1 + Math.cos(Math.PI * progress)) / 2, neighbours ? 190 : 0);
      board.chips.forEach(({ face }, place) => {
        chips[place].classList.toggle("done", position.done.includes(face));
      });
      flag.classList.toggle("open", isFlagOpen(board, position));
      const ahead = withPreviews ? ROLLS.flatMap((roll) => advance(board, shown, roll) ?? []) : [];
      previews.replaceChildren(...ahead.map(drawPreview));
      set(element, { "aria-label": describeBoard(board, position) });
    },

    /**
     * Rocks the die against whatever blocks `roll`.
     * @param {Roll} roll
     */
    bump(roll) {
      skip();
      swing(STEPS[roll], (progress) => 0.12 * Math.sin(Math.PI * progress));
    },

    /**
     * Draws the line that `route` takes.
     * @param {string} route
     * @param {number} from How many of its rolls to leave out.
     */
    trace(route, from = 0) {
      const positions = [opening(board)];
      for (const roll of rollsOf(route)) {
        const next = advance(board, positions[positions.length - 1], roll);
        if (next) positions.push(next);
      }
      set(trail, {
        points: positions
          .slice(from)
          .map(({ x, y }) => [x * SQUARE, y * SQUARE])
          .join(" "),
      });
    },

    /**
     * Puts a cross on a square, or takes it away.
     * @param {Square | undefined} square
     */
    mark(square) {
      const d = "M-24-24l48 48m0-48l-48 48";
      marks.replaceChildren(
        square ? svg("path", { class: "cross", d, transform: at(square) }) : "",
      );
    },

    /**
     * What a pointer is over: the die, the square that a roll leads to, or neither.
     * @param {{clientX: number, clientY: number}} pointer
     */
    targetOf({ clientX, clientY }) {
      const point = new DOMPoint(clientX, clientY).matrixTransform(
        element.getScreenCTM()?.inverse(),
      );
      const square = { x: Math.round(point.x / SQUARE), y: Math.round(point.y / SQUARE) };
      if (sameSquare(square, shown)) return "die";
      const step = { x: square.x - shown.x, y: square.y - shown.y };
      return ROLLS.find((roll) => sameSquare(STEPS[roll], step));
    },
  };
  picture.show(shown);
  return picture;
}
