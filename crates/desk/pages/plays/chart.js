// Axes, and the marks that go on them.

import { svg } from "../site/common/dom.js";

/** @typedef {[number, string]} Tick A value, and what is written at it. */
/** @typedef {{from: number, to: number, ticks: Tick[], title?: string}} Axis */
/** @typedef {ReturnType<typeof drawChart>} Chart */

const MARGIN = { left: 44, right: 12, top: 10, bottom: 38 };

/**
 * An axis that takes in all of `values`, with ticks at round numbers.
 * @param {number[]} values
 * @param {string} title
 * @returns {Axis}
 */
export function axisFor(values, title) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(most - least, 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(1, power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10));
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  const marks = Array.from({ length: steps + 1 }, (_, place) => (first + place) * step);
  const ticks = marks.map((mark) => /** @type {Tick} */ ([mark, `${mark}`]));
  return { from: marks[0], to: marks[steps], ticks, title };
}

/**
 * @param {string} label What it shows, for those who cannot see it.
 * @param {Axis} across
 * @param {Axis} up
 */
export function drawChart(label, across, up, width = 400, height = 260) {
  const [left, right, bottom] = [MARGIN.left, width - MARGIN.right, height - MARGIN.bottom];
  /** @param {Axis} axis @param {number} value */
  const share = ({ from, to }, value) => (value - from) / (to - from);
  const x = (/** @type {number} */ value) => left + share(across, value) * (right - left);
  const y = (/** @type {number} */ value) => bottom - share(up, value) * (bottom - MARGIN.top);
  const element = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    ...up.ticks.flatMap(([value, words]) => [
      svg("path", { class: "rule", d: `M${left} ${y(value)}H${right}` }),
      svg("text", { class: "beside", x: left - 6, y: y(value) + 4 }, words),
    ]),
    ...across.ticks.map(([value, words]) => svg("text", { x: x(value), y: bottom + 16 }, words)),
    svg("text", { x: (left + right) / 2, y: height - 4 }, across.title ?? ""),
    svg("text", { transform: `translate(11 ${bottom / 2}) rotate(-90)` }, up.title ?? ""),
  );

  return {
    element,

    /**
     * @param {string} kind
     * @param {[number, number][]} points
     */
    line(kind, points) {
      const drawn = points.map(([along, high]) => [x(along), y(high)]).join(" ");
      element.append(svg("polyline", { class: kind, points: drawn }));
    },

    /**
     * A dot, with a bar of two errors each way.
     * @param {[number, number]} point
     * @param {{kind?: string, error?: number, radius?: number, title: string, href?: string}} looks
     */
    dot([along, high], { kind = "", error = 0, radius = 3, title, href }) {
      const d = `M${x(along)} ${y(high - 2 * error)}V${y(high + 2 * error)}`;
      const circle = svg("circle", { cx: x(along), cy: y(high), r: radius });
      const mark = svg(
        "g",
        { class: `dot ${kind}` },
        svg("title", {}, title),
        svg("path", { d }),
        circle,
      );
      // The table beside a chart has the same links for the keyboard.
      if (href) mark.addEventListener("click", () => (location.hash = href));
      mark.classList.toggle("leads", href !== undefined);
      element.append(mark);
    },

    /**
     * A bar from the axis up to `high`.
     * @param {[number, number]} span
     * @param {number} high
     * @param {string} title
     */
    bar([from, to], high, title, kind = "") {
      const box = {
        x: x(from) + 1,
        y: y(high),
        width: x(to) - x(from) - 2,
        height: y(0) - y(high),
      };
      element.append(svg("rect", { class: `bar ${kind}`, ...box }, svg("title", {}, title)));
    },

    /**
     * An upright line, named at its top.
     * @param {number} along
     * @param {string} words
     */
    marker(along, words) {
      const d = `M${x(along)} ${bottom}V${MARGIN.top + 6}`;
      const name = svg("text", { class: "named", x: x(along), y: MARGIN.top + 1 }, words);
      element.append(svg("path", { class: "marker", d }), name);
    },
  };
}
