// The shapes of a report on players' results, and the words that its two pages share.

import { nameDay } from "./calendar.js";
import { sentence } from "./news.js";
import { html } from "./site/common/dom.js";

/** @import { Child } from "./site/common/dom.js" */
/** @import { Roll } from "./site/pipstep/rules.js" */
/** @typedef {{after: number, x: number, y: number, roll: Roll | null, players: number}} Slip */
/**
 * @typedef {object} BoardPlays
 * @property {string | null} date
 * @property {number | null} number
 * @property {number} revision
 * @property {string} code
 * @property {number} par
 * @property {number} plays
 * @property {number} gave_up
 * @property {number} at_par
 * @property {number[]} stars
 * @property {number | null} median_seconds
 * @property {number} rating
 * @property {number} error
 * @property {boolean} provisional
 * @property {number} predicted
 * @property {boolean} surprising
 * @property {number} difficulty
 * @property {number | null} par_rate
 * @property {Slip[]} [slips]
 * @property {BoardPlays[]} [revisions]
 */
/** @typedef {Record<"turn" | "rolls_left" | "players" | "loss", number>} LapseFigures */
/** @typedef {LapseFigures & {dice: number[], chosen: string, best: string}} Lapse */
/**
 * @typedef {object} TrayPlays
 * @property {string} date
 * @property {number} plays
 * @property {number} finished
 * @property {number} otis
 * @property {number} beat_otis
 * @property {number | null} median
 * @property {number | null} best
 * @property {[number, number][]} [scores]
 * @property {Lapse[]} [decisions]
 */
/** @typedef {{weekday: string, rating: number, error: number, step: string | null}} WeekdayRating */
/** @typedef {{trend: string, weekdays: WeekdayRating[]}} Week */
/**
 * @typedef {object} Report
 * @property {number} players
 * @property {number | null} model
 * @property {BoardPlays[]} days
 * @property {Week | null} week
 * @property {TrayPlays[]} trays
 * @property {string[]} warnings
 */
/** @typedef {{date: string | null, number?: number | null}} Named */

/** @param {number} part @param {number} whole */
export const percent = (part, whole) => (whole > 0 ? `${Math.round((100 * part) / whole)}%` : "–");

/** @param {number} logits */
export const signed = (logits, places = 2) =>
  `${logits < 0 ? "−" : "+"}${Math.abs(logits).toFixed(places)}`;

/** @param {{rating: number, error: number}} rated */
export const sayRating = ({ rating, error }) => `${signed(rating)} ± ${error.toFixed(2)}`;

/** @param {number | null} seconds */
export const sayTime = (seconds) =>
  seconds === null ? "–" : `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** @param {Named} day */
export const sayDay = ({ date, number }) =>
  date ? `${nameDay(date)} ${date.slice(0, 4)}` : `Number ${number}`;

/** @param {Named} day */
export const addressOf = ({ date, number }) => `#/plays/${date ?? number}`;

/** @param {Named} day */
export const linkTo = (day) => html("a", { href: addressOf(day) }, sayDay(day));

/** @param {string[]} warnings */
export const drawWarnings = (warnings) =>
  warnings.map((warning) => html("p", { class: "trouble" }, `${sentence(warning)}.`));

/**
 * A table that scrolls sideways by itself where it is too wide. Each row's first cell heads it.
 * @param {string} label
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function drawTable(label, headings, rows) {
  const head = html("tr", {}, ...headings.map((words) => html("th", { scope: "col" }, words)));
  const body = rows.map(([first, ...rest]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      ...rest.map((cell) => html("td", {}, cell)),
    ),
  );
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...body));
  return html("div", { class: "rows", role: "group", "aria-label": label, tabindex: 0 }, table);
}
