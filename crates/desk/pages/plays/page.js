// How players did, over all the days that have plays.

import { ask } from "../common/api.js";
import { WEEKDAYS } from "../common/calendar.js";
import { axisFor, drawChart } from "./chart.js";
import { choice, count, field, heading, link, panel, remark } from "../common/controls.js";
import { refresh } from "../common/desk.js";
import { keepChoice } from "../common/kept.js";
import { drawFit } from "./fit.js";
import { drawTable } from "./table.js";
import {
  addressOf,
  drawWarnings,
  linkTo,
  percent,
  sayDay,
  sayRating,
  sayTime,
  signed,
} from "./results.js";
import { addDays, spell } from "../site/common/dates.js";
import { html } from "../site/common/dom.js";

/** @import { Axis, Tick } from "./chart.js" */
/** @import { BoardPlays, PlaysReport, TrayPlays, Week } from "../common/answers.js" */

const SURPRISES_SHOWN = 10;
const HARDER = "Rating (higher is harder)";

/** @type {[string | number, string][]} How many days back each reaches. */
const SPANS = [
  ["", "All"],
  [365, "The last year"],
  [56, "The last 8 weeks"],
  [7, "Last week"],
];

/**
 * @param {string} subject With `week`, it opens at last week.
 * @returns {import("../common/desk.js").Page}
 */
export function playsPage(subject) {
  const [element, fit] = [html("div", { class: "stack" }), drawFit()];
  const span = choice(SPANS, { id: "span" });
  span.value = subject === "week" ? "7" : "";
  keepChoice(`plays ${subject} span`, span).addEventListener("change", refresh);
  let [today, shown] = ["", ""];

  async function draw() {
    const through = span.value === "7" ? addDays(today, -1) : "";
    /** @type {PlaysReport} */
    const report = await ask("plays", { from: span.value && addDays(today, -span.value), through });
    if (shown === JSON.stringify(report)) return;
    shown = JSON.stringify(report);
    const { days, trays, week } = report;
    const plays = [...days, ...trays].reduce((sum, day) => sum + day.plays, 0);
    const none = remark(
      "These days have no plays. Add them with ",
      html("code", {}, "pipmill plays import FILE"),
      ", or have the site report them with ",
      html("code", {}, "report = true"),
      " under [plays] in the settings.",
    );
    // One week is too few days for the charts to say much.
    const drawBoards = () =>
      span.value === "7"
        ? [drawDays(days), drawRatings(days)]
        : [drawRatings(days), drawColumns(days, week), fit.element, drawDays(days)];
    fit.update(report.model);
    element.replaceChildren(
      heading(
        "Players",
        [count(plays, "play")],
        link("Last week", subject !== "week" && "#/plays/week"),
        field("Days", span),
      ),
      ...drawWarnings(report.warnings),
      plays === 0 ? none : "",
      ...(days.length > 0 ? drawBoards() : []),
      trays.length > 0 ? drawTrays(trays) : "",
    );
  }
  return {
    element,
    catchUp: draw,
    refresh(outline) {
      today = outline.today;
      return draw();
    },
  };
}

/**
 * An axis with a place for each of `days`, a few of them named.
 * @param {{date: string | null, number?: number | null}[]} days
 * @returns {Axis}
 */
function axisOfDays(days) {
  const every = Math.ceil(days.length / (isNarrow() ? 3 : 7));
  const format = /** @type {const} */ ({ day: "numeric", month: "short", year: "2-digit" });
  const named = days.map(
    ({ date, number }, place) =>
      /** @type {Tick} */ ([place, date ? spell(date, format) : `#${number}`]),
  );
  const ticks = named.filter(([place]) => place % every === every >> 1);
  return { from: -1, to: days.length, ticks };
}

const isNarrow = () => innerWidth < 700;
const fullWidth = () => (isNarrow() ? 400 : 1100);

/** @param {BoardPlays} day */
const looksOf = (day) => ({
  kind: day.surprising ? "surprise" : day.provisional ? "provisional" : "",
  title: `${sayDay(day)}: ${sayRating(day)}, predicted ${signed(day.predicted)}`,
  href: addressOf(day),
});

/** @param {BoardPlays[]} days */
function drawRatings(days) {
  const ends = days.flatMap(({ rating, error, predicted }) => [
    rating - 2 * error,
    rating + 2 * error,
    predicted,
  ]);
  const label = "Each day's rating and prediction, as in the table of days";
  const chart = drawChart(label, axisOfDays(days), axisFor(ends, HARDER), fullWidth(), 300);
  chart.line(
    "predicted",
    days.map(({ predicted }, place) => [place, predicted]),
  );
  const radius = Math.max(1.2, Math.min(3.5, fullWidth() / days.length / 2.5));
  days.forEach((day, place) =>
    chart.dot([place, day.rating], { ...looksOf(day), error: day.error, radius }),
  );
  return panel(
    "Ratings",
    chart.element,
    remark(
      "At 0, an average player has even odds of making par. Bars reach two errors each way, and the line is the prediction. Hollow days are provisional, and red ones surprised.",
    ),
  );
}

/**
 * @param {BoardPlays[]} days
 * @param {Week | null} week
 */
const drawColumns = (days, week) =>
  html("div", { class: "columns" }, week ? drawWeek(week) : "", drawSurprises(days));

/** @param {Week} week */
function drawWeek({ trend, weekdays }) {
  const place = (/** @type {string} */ name) => WEEKDAYS.indexOf(name.slice(0, 3));
  const ticks = WEEKDAYS.map((name, at) => /** @type {Tick} */ ([at, name]));
  const ends = weekdays.flatMap(({ rating, error }) => [rating - 2 * error, rating + 2 * error]);
  const said = weekdays.map((day) => `${day.weekday} ${sayRating(day)}`);
  const chart = drawChart(said.join(", "), { from: -0.5, to: 6.5, ticks }, axisFor(ends, HARDER));
  chart.line(
    "mean",
    weekdays.map(({ weekday, rating }) => [place(weekday), rating]),
  );
  weekdays.forEach(({ weekday, rating, error, step }, at) => {
    const kind = step === "falls" ? "surprise" : "";
    chart.dot([place(weekday), rating], { kind, error, radius: 4, title: said[at] });
  });
  const atFault = weekdays
    .filter(({ step }) => step === trend)
    .map(({ weekday }) => weekday)
    .join(", ");
  const verdict = {
    rises: "The week rises at every step.",
    falls: `The week does not rise throughout. Easier than the day before: ${atFault}.`,
    unclear: `No step down is larger than chance could make it. Too close to the day before to tell: ${atFault}.`,
  }[trend];
  return panel(
    "The week",
    chart.element,
    html(
      "p",
      { class: { falls: "trouble", rises: "fine", unclear: "quiet" }[trend] },
      verdict ?? "",
    ),
  );
}

/** @param {BoardPlays[]} days */
function drawSurprises(days) {
  const both = days.flatMap(({ rating, predicted }) => [rating, predicted]);
  const [across, up] = [axisFor(both, "Predicted"), axisFor(both, HARDER)];
  const chart = drawChart("Each day's rating against its prediction", across, up);
  chart.line("predicted", [
    [up.from, up.from],
    [up.to, up.to],
  ]);
  for (const day of days) chart.dot([day.predicted, day.rating], looksOf(day));
  const miss = (/** @type {BoardPlays} */ day) => Math.abs(day.rating - day.predicted);
  const surprises = days
    .filter((day) => day.surprising)
    .sort((one, other) => miss(other) - miss(one));
  const items = surprises
    .slice(0, SURPRISES_SHOWN)
    .map((day) =>
      html(
        "li",
        {},
        linkTo(day),
        `: ${miss(day).toFixed(2)} ${day.rating > day.predicted ? "harder" : "easier"} than predicted`,
      ),
    );
  const list =
    items.length > 0
      ? html("ul", { class: "changes" }, ...items)
      : remark("No day was a surprise.");
  return panel("Surprises", chart.element, list);
}

/** @param {BoardPlays[]} days */
function drawDays(days) {
  const rows = days.map((day) => [
    linkTo(day),
    `${day.plays}`,
    percent(day.gave_up, day.plays),
    percent(day.at_par, day.plays),
    sayTime(day.median_seconds),
    `${sayRating(day)}${day.provisional ? ", provisional" : ""}`,
    signed(day.predicted),
    `${day.difficulty.toFixed(1)}${day.par_rate === null ? "" : ` · ${day.par_rate}%`}`,
  ]);
  const score = days[0].par_rate === null ? "Difficulty" : "Difficulty · par rate";
  const headings = ["Day", "Plays", "Gave up", "At par", "Time", "Rating", "Predicted", score];
  return panel("Boards", drawTable("Boards, the latest first", headings, rows.reverse()));
}

/** @param {TrayPlays[]} trays */
function drawTrays(trays) {
  const scores = trays.flatMap(({ otis, median }) => [otis, median ?? otis]);
  const label = "The median score beside Otis's, as in the table of trays";
  const chart = drawChart(label, axisOfDays(trays), axisFor(scores, "Score"), fullWidth(), 240);
  chart.line(
    "predicted",
    trays.map(({ otis }, place) => [place, otis]),
  );
  trays.forEach((tray, place) => {
    const title = `${sayDay(tray)}: ${tray.median}, and Otis ${tray.otis}`;
    if (tray.median !== null) chart.dot([place, tray.median], { title, href: addressOf(tray) });
  });
  const rows = trays.map((tray) => [
    linkTo(tray),
    `${tray.plays}`,
    percent(tray.plays - tray.finished, tray.plays),
    ...[tray.median, tray.best, tray.otis].map((score) => `${score ?? "–"}`),
    percent(tray.beat_otis, tray.finished),
  ]);
  const headings = ["Day", "Plays", "Gave up", "Median", "Best", "Otis", "Beat him"];
  return panel(
    "Daily Trays",
    chart.element,
    remark("Each dot is the players' median score, and the line is Otis's."),
    drawTable("Trays, the latest first", headings, rows.reverse()),
  );
}
