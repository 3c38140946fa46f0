// Weeks and months, and where a day stands in its review.

import { addDays, spell } from "../site/common/dates.js";

/** @import { DayView, Outline } from "./answers.js" */

export const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** @param {string} date @returns 0 on a Monday. */
export const weekday = (date) => (new Date(date).getUTCDay() + 6) % 7;

/** @param {string} date */
export const monday = (date) => addDays(date, -weekday(date));

/**
 * The first day of the month, `later` months on.
 * @param {string} date
 */
export function monthStart(date, later = 0) {
  const start = new Date(`${date.slice(0, 7)}-01`);
  start.setUTCMonth(start.getUTCMonth() + later);
  return start.toISOString().slice(0, 10);
}

/** @param {string} date */
export const monthEnd = (date) => addDays(monthStart(date, 1), -1);

/** @param {string} date */
export const nameMonth = (date) => spell(date, { month: "long", year: "numeric" });

/** @param {string} date */
export const nameDay = (date) => spell(date, { weekday: "short", day: "numeric", month: "short" });

/** @param {string} date With its year, unless that is this one. */
export const nameDate = (date) =>
  nameDay(date) + (date.startsWith(`${new Date().getFullYear()}`) ? "" : ` ${date.slice(0, 4)}`);

/** @param {string} at A time as the history gives it. */
export const nameTime = (at) => `${at.slice(0, 16).replace("T", " ")} UTC`;

/**
 * The day in the calendar that is nearest to `date`.
 * @param {Outline} outline
 * @param {string} date
 */
export const nearest = ({ first, last }, date) => [first, date, last ?? first].sort()[1];

/** @param {Outline} outline */
export const firstDraft = (outline) =>
  nearest(outline, outline.released_through ? addDays(outline.released_through, 1) : outline.first);

/** @param {DayView} day */
export const standing = ({ state, approved }) =>
  state === "released" ? "released" : approved ? "approved" : "waiting";

/** @param {DayView} day Whether its board, title and note may be edited. */
export const isOpen = ({ state, locked }) => state === "draft" && !locked;
