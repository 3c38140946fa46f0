// A chart of how difficulty climbs from Monday to Sunday.

import { WEEKDAYS, monday, weekday } from "../common/calendar.js";
import { count, remark } from "../common/controls.js";
import { svg } from "../site/common/dom.js";

/** @typedef {{place: number, score: number}} Point */

/** @param {number} place */
const across = (place) => 46 + place * 46;
/** @param {number} score */
const down = (score) => 215 - score * 2;

/**
 * @param {string} kind
 * @param {Point[]} points
 */
const line = (kind, points) =>
  svg("polyline", {
    class: kind,
    points: points.map(({ place, score }) => [across(place), down(score)]).join(" "),
  });

/** @param {import("../common/answers.js").DayView[]} days */
export function drawRamp(days) {
  const points = days.flatMap(({ date, pipstep }) =>
    pipstep ? { week: monday(date), place: weekday(date), score: pipstep.difficulty.score } : [],
  );
  if (points.length === 0) return [remark("There are no boards in these months.")];
  const weeks = [...new Set(points.map(({ week }) => week))].map((first) =>
    points.filter(({ week }) => week === first),
  );
  const means = WEEKDAYS.flatMap((_, place) => {
    const scores = points.filter((point) => point.place === place).map(({ score }) => score);
    return scores.length > 0
      ? { place, score: scores.reduce((sum, score) => sum + score) / scores.length }
      : [];
  });
  const rises = (/** @type {Point[]} */ week) =>
    week.slice(1).every(({ score }, before) => score > week[before].score);

  const said = means.map(({ place, score }) => `${WEEKDAYS[place]} ${score.toFixed(0)}`);
  const chart = svg(
    "svg",
    {
      class: "ramp",
      viewBox: "0 0 345 240",
      role: "img",
      "aria-label": `Mean difficulty: ${said.join(", ")}`,
    },
    ...[0, 25, 50, 75, 100].flatMap((score) => [
      svg("path", { class: "rule", d: `M30 ${down(score)}H340` }),
      svg("text", { x: 14, y: down(score) + 4 }, `${score}`),
    ]),
    ...WEEKDAYS.map((name, place) => svg("text", { x: across(place), y: 234 }, name)),
    ...weeks.map((week) => line(rises(week) ? "rising" : "dipping", week)),
    line("mean", means),
    ...means.map(({ place, score }) => svg("circle", { cx: across(place), cy: down(score), r: 4 })),
  );
  const rising = `${weeks.filter(rises).length} of ${count(weeks.length, "week")}`;
  return [
    chart,
    remark(
      `A line for each week, and the mean in bold. ${rising} rise every day; any that dip are dashed.`,
    ),
  ];
}
