// Days are strings such as 2027-01-04. Only `today` reads the zone. The rest works
// in UTC, where every day has 24 hours, so daylight saving moves nothing.

import { locale } from "./catalogue.js";

/** The player's own date. */
export function today() {
  const now = new Date();
  return written(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

/** @param {number} time */
const written = (time) => new Date(time).toISOString().slice(0, 10);

const HOUR = 3_600_000;

/** The earliest date and the latest that it now is anywhere. A game server ranks only those. */
export const openDates = () => ({
  first: written(Date.now() - 12 * HOUR),
  last: written(Date.now() + 14 * HOUR),
});

/** @param {string} text */
export function isDate(text) {
  const time = Date.parse(text);
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(time) && written(time) === text;
}

/**
 * @param {string} date
 * @param {number} days
 */
export const addDays = (date, days) => written(Date.parse(date) + days * 24 * HOUR);

/** @type {Map<string, Intl.DateTimeFormat>} Making a format takes far longer than using it. */
const formats = new Map();

/**
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function spell(date, parts = { dateStyle: "full" }) {
  const key = JSON.stringify(parts);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...parts, timeZone: "UTC" });
  formats.set(key, format);
  return format.format(new Date(date));
}
