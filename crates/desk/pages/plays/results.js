// The words that the two pages of players' results share.

import { nameDay } from "../common/calendar.js";
import { sentence } from "../common/news.js";
import { html } from "../site/common/dom.js";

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
