// A die in three dimensions, drawn in SVG. It spans -1 to 1: x to the right, y towards the
// player, z up. The view is oblique, so the top stays square and the front and right show too.

import { set, svg } from "./dom.js";

/** @typedef {{top: number, front: number, right: number}} Die */
/** @typedef {[number, number, number]} Vector */

/** Each face's pips, as places on a 3×3 grid. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** @type {{across: Vector, down: Vector, out: Vector, face: (die: Die) => number}[]} */
const SIDES = [
  { across: [1, 0, 0], down: [0, 1, 0], out: [0, 0, 1], face: (die) => die.top },
  { across: [1, 0, 0], down: [0, 0, -1], out: [0, 1, 0], face: (die) => die.front },
  { across: [0, -1, 0], down: [0, 0, -1], out: [1, 0, 0], face: (die) => die.right },
  { across: [1, 0, 0], down: [0, -1, 0], out: [0, 0, -1], face: (die) => 7 - die.top },
  { across: [1, 0, 0], down: [0, 0, 1], out: [0, -1, 0], face: (die) => 7 - die.front },
  { across: [0, 1, 0], down: [0, 0, -1], out: [-1, 0, 0], face: (die) => 7 - die.right },
];

/**
 * A face's pips and its numeral. The styles show one or the other.
 * @param {number} face
 */
export function drawMarks(face) {
  const pips = [...PIPS[face - 1]].map(Number).map((place) => {
    const [cx, cy] = [place % 3, Math.floor(place / 3)].map((step) => (step - 1) * 0.5);
    return svg("circle", { class: "pip", cx, cy, r: face === 1 ? 0.25 : 0.185 });
  });
  // Browsers lay out very small text badly, so it is set large and scaled down.
  return [...pips, svg("text", { class: "numeral", y: 5, transform: "scale(.1)" }, `${face}`)];
}

/**
 * One face by itself, as a picture.
 * @param {number} face
 */
export function drawFace(face) {
  const plate = svg("rect", { class: "plate", x: -1, y: -1, width: 2, height: 2, rx: 0.4 });
  const picture = { class: "face", viewBox: "-1.1 -1.1 2.2 2.2", role: "img", "aria-label": face };
  return svg("svg", picture, plate, ...drawMarks(face));
}

/**
 * @param {Vector} vector
 * @param {number} rightwards Quarter turns that tip the top to the right.
 * @param {number} forwards Quarter turns that tip the top towards the player.
 * @returns {Vector}
 */
function tipped([x, y, z], rightwards, forwards) {
  const [a, b] = [rightwards, forwards].map((turns) => (turns * Math.PI) / 2);
  [x, z] = [x * Math.cos(a) + z * Math.sin(a), z * Math.cos(a) - x * Math.sin(a)];
  return [x, y * Math.cos(b) + z * Math.sin(b), z * Math.cos(b) - y * Math.sin(b)];
}

/**
 * @param {(point: Vector) => number[]} view Where a point falls on the page.
 */
export function drawCube(view) {
  const sides = SIDES.map((side) => {
    // Fat round strokes on a smaller cube make the rounded body behind the faces.
    const body = svg("polygon", { class: "body" });
    const square = { x: -0.95, y: -0.95, width: 1.9, height: 1.9, rx: 0.3 };
    const [plate, shade] = [svg("rect", { class: "plate", ...square }), svg("rect", square)];
    const marks = svg("g");
    const group = svg("g", {}, plate, marks, shade);
    return { ...side, body, marks, shade, group, shown: 0 };
  });
  const parts = [...sides.map((side) => side.body), ...sides.map((side) => side.group)];

  const cube = {
    element: svg("g", { class: "cube" }, ...parts),

    /** @param {Die} die */
    show(die) {
      for (const side of sides) {
        if (side.shown === side.face(die)) continue;
        side.shown = side.face(die);
        side.marks.replaceChildren(...drawMarks(side.shown));
      }
    },

    /** Turns the cube away from how it lies, by quarter turns. */
    tip(rightwards = 0, forwards = 0) {
      for (const side of sides) {
        const turned = [side.across, side.down, side.out].map((axis) =>
          tipped(axis, rightwards, forwards),
        );
        const [across, down, out] = turned.map(view);
        const corner = (/** @type {number} */ u, /** @type {number} */ v) =>
          [0, 1].map((axis) => 0.8 * (out[axis] + u * across[axis] + v * down[axis]));
        const corners = [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
        const facesUs = across[0] * down[1] - across[1] * down[0] > 0.02;
        const [x, , z] = turned[2];
        set(side.body, { points: corners.join(" ") });
        set(side.shade, { opacity: Math.max(0, 0.1 * (1 - z) + 0.08 * x) });
        set(side.group, {
          transform: `matrix(${[across, down, out]})`,
          display: !facesUs && "none",
        });
      }
    },
  };
  cube.tip();
  return cube;
}
