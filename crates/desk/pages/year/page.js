// Twelve months: how hard each day is, and how far the review has come.

import { ask } from "../common/api.js";
import {
  monthEnd,
  monthStart,
  nameDay,
  nameMonth,
  nearest,
  standing,
  weekday,
} from "../common/calendar.js";
import { count, heading, link, panel, remark } from "../common/controls.js";
import { drawFigures, heated } from "../common/figures.js";
import { sentence } from "../common/news.js";
import { drawRamp } from "./ramp.js";
import { html } from "../site/common/dom.js";

/** @import { DayView } from "../common/answers.js" */

const STANDINGS = ["released", "approved", "waiting"];

/**
 * @param {string} [asked] A day in the first month.
 * @returns {import("../common/desk.js").Page}
 */
export function yearPage(asked) {
  const element = html("div");
  return {
    element,
    async refresh(outline) {
      const from = monthStart(asked ?? nearest(outline, outline.today));
      const starts = Array.from({ length: 12 }, (_, later) => monthStart(from, later));
      const through = monthEnd(starts[11]);
      /** @type {DayView[]} */
      const days = await ask("days", { from, through });
      const months = starts.map((start) =>
        days.filter(({ date }) => date.startsWith(start.slice(0, 7))),
      );
      const map = html("div", { class: "heat-map" }, ...months.flatMap(drawMonth));
      element.replaceChildren(
        heading(
          `${nameMonth(from)} to ${nameMonth(through)}`,
          [count(days.length, "day")],
          link("Previous", from > outline.first && `#/year/${monthStart(from, -12)}`, "P"),
          link("Next", through < (outline.last ?? "") && `#/year/${monthStart(from, 12)}`, "N"),
        ),
        html(
          "div",
          { class: "columns wide-first" },
          panel("Difficulty", map, drawLegend()),
          html(
            "div",
            { class: "stack" },
            drawReview(days),
            panel("The weekly ramp", ...drawRamp(days)),
          ),
        ),
      );
    },
  };
}

/** @param {DayView[]} days */
function drawMonth(days) {
  if (days.length === 0) return [];
  const cells = days.map((day) => {
    const score = day.pipstep?.difficulty.score;
    const title = `${nameDay(day.date)}: ${score?.toFixed(1) ?? "damaged"}, ${standing(day)}`;
    // The month's own link is the keyboard's way in: a year of tab stops would help nobody.
    const cell = html("a", {
      href: `#/day/${day.date}`,
      class: `spot ${standing(day)}`,
      title,
      tabindex: -1,
    });
    cell.style.gridColumn = `${weekday(day.date) + 1}`;
    return score === undefined ? cell : heated(cell, score);
  });
  const name = html("a", { href: `#/month/${days[0].date}` }, nameMonth(days[0].date));
  return html("div", {}, html("h3", {}, name), html("div", { class: "spots" }, ...cells));
}

function drawLegend() {
  const spot = (score = 0, kind = "") => heated(html("span", { class: `spot ${kind}` }), score);
  const scale = [0, 20, 40, 60, 80, 100].map((score) => spot(score));
  const marks = ["released", "approved"].map((word) => html("span", {}, spot(0, word), word));
  return html(
    "p",
    { class: "legend quiet" },
    html("span", {}, "easy", ...scale, "fiendish"),
    ...marks,
  );
}

/** @param {DayView[]} days */
function drawReview(days) {
  const groups = STANDINGS.map((word) => days.filter((day) => standing(day) === word));
  const shares = groups.map((group, place) => {
    const share = html("span", { class: STANDINGS[place] });
    share.style.flexGrow = `${group.length}`;
    return share;
  });
  const next = groups[2][0]?.date;
  return panel(
    "Review",
    drawFigures(groups.map((group, place) => [sentence(STANDINGS[place]), group.length])),
    html("div", { class: "shares" }, ...shares),
    next
      ? remark(
          "The first day waiting is ",
          html("a", { href: `#/day/${next}` }, nameDay(next)),
          ".",
        )
      : remark("No day is waiting."),
  );
}
