// A chart of scores, oldest on the left.

import { svg } from "../../common/dom.js";
import { say, series } from "../../common/language.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [340, 150, 32, 10];

/** @param {number[]} scores At least one. */
export function drawChart(scores) {
  const step = Math.max(...scores) - Math.min(...scores) > 250 ? 200 : 50;
  const low = step * Math.floor(Math.min(...scores) / step);
  const high = step * (Math.floor(Math.max(...scores) / step) + 1);
  const y = (/** @type {number} */ score) =>
    MARGIN + ((HEIGHT - 2 * MARGIN) * (high - score)) / (high - low);
  const points = scores.map((score, game) => [
    LEFT + ((WIDTH - LEFT) * (game + 0.5)) / scores.length,
    y(score),
  ]);

  const grid = [];
  for (let level = low; level <= high; level += step) {
    grid.push(
      svg("line", { x1: LEFT, x2: WIDTH, y1: y(level), y2: y(level) }),
      svg("text", { x: LEFT - 6, y: y(level) + 3.5 }, `${level}`),
    );
  }
  const label = say("stats.chart", { scores: series(scores) });
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...grid,
    svg("polyline", { points: points.join(" ") }),
    ...points.map(([cx, cy]) => svg("circle", { cx, cy, r: 2.6 })),
  );
}
