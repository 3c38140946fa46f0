// Days are strings such as 2027-01-04. Only `today` reads the clock and the zone. The rest works
// in UTC, where every day has 24 hours, so daylight saving moves nothing.

/** The player's own date. */
export function today() {
  const now = new Date();
  return written(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

/** @param {number} time */
const written = (time) => new Date(time).toISOString().slice(0, 10);

/** @param {string} text */
export function isDate(text) {
  const time = Date.parse(text);
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(time) && written(time) === text;
}

/**
 * @param {string} date
 * @param {number} days
 */
export const addDays = (date, days) => written(Date.parse(date) + days * 86_400_000);

/** @type {Map<string, Intl.DateTimeFormat>} Making a format takes far longer than using it. */
const formats = new Map();

/**
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function spell(date, parts = { dateStyle: "full" }) {
  const key = JSON.stringify(parts);
  const format =
    formats.get(key) ?? new Intl.DateTimeFormat("en-GB", { ...parts, timeZone: "UTC" });
  formats.set(key, format);
  return format.format(new Date(date));
}
