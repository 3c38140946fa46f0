// A best route, to step through.

import { html } from "../common/dom.js";
import { drawBoard } from "./board.js";
import { STEPS, play, rollsOf } from "./rules.js";

/**
 * @param {import("./rules.js").Board} board
 * @param {string} route
 */
export function drawSolution(board, route) {
  const picture = drawBoard(board);
  const arrows = rollsOf(route).map((roll) =>
    html("li", { "aria-label": STEPS[roll].name }, STEPS[roll].arrow),
  );
  const slider = html("input", { type: "range", max: route.length, value: 0 });
  slider.addEventListener("input", () => {
    const rolls = slider.valueAsNumber;
    picture.show(play(board, route.length, route.slice(0, rolls)).position);
    arrows.forEach((arrow, place) => arrow.classList.toggle("rolled", place < rolls));
  });
  picture.trace(route);
  return html(
    "div",
    { class: "walkthrough" },
    picture.element,
    html("label", {}, "Step through it", slider),
    html("ol", { class: "route" }, ...arrows),
  );
}
