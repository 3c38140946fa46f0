// Saying things in the site's language. Each key names a string in strings.toml.

import { english, isRightToLeft, locale, own } from "./catalogue.js";

/** @typedef {Record<string, string | number>} Values `count` also chooses the plural form. */

const [OWN_PLURALS, ENGLISH_PLURALS] = [locale, "en"].map((tag) => new Intl.PluralRules(tag));

/** @param {string} key */
export const canSay = (key) => key in own || key in english;

/**
 * A string in pieces, with its values in place. They may be nodes.
 * @template T
 * @param {string} key
 * @param {Record<string, T | string | number>} values
 * @returns {(T | string)[]}
 */
export function sayWith(key, values) {
  if (!canSay(key)) throw new Error(`There is no string ${key}.`);
  const [string, plurals] = key in own ? [own[key], OWN_PLURALS] : [english[key], ENGLISH_PLURALS];
  const text =
    typeof string === "string"
      ? string
      : (string[plurals.select(Number(values.count))] ?? string.other);
  return text.split(/\{(\w+)\}/).map((piece, place) => {
    if (place % 2 === 0) return piece;
    const value = values[piece];
    if (value === undefined) throw new Error(`The string ${key} was given no ${piece}.`);
    // A name in another alphabet must not reorder the sentence round it.
    if (typeof value === "string" && isRightToLeft) return `\u2068${value}\u2069`;
    return typeof value === "number" ? `${value}` : value;
  });
}

/**
 * @param {string} key
 * @param {Values} values
 */
export const say = (key, values = {}) => sayWith(key, values).join("");

/**
 * Those of some whole sentences that there are, as a paragraph.
 * @param {(string | false | undefined)[]} parts
 */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

export const LIST = new Intl.ListFormat(locale);
const SERIES = new Intl.ListFormat(locale, { style: "narrow" });

/** @param {string[]} things As in "Pim, Juno and Otis". */
export const listOf = (things) => LIST.format(things);

/** @param {(string | number)[]} things As in "3, 3, 5". */
export const series = (things) => SERIES.format(things.map(String));

/** The digits are those of the dice and the chips. */
const DIGITS = { numberingSystem: "latn" };
const TENTHS = {
  ...DIGITS,
  useGrouping: false,
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
};

/** @param {number} number */
export const decimal = (number) => number.toLocaleString(locale, TENTHS);

/** @param {number} share From 0 to 1. */
export const percent = (share) => share.toLocaleString(locale, { ...DIGITS, style: "percent" });
