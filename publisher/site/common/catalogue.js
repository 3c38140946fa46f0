// The site's words. An export writes this file anew, from strings.toml and the studio's own.

/** @typedef {Record<string, string | Record<string, string>>} Strings A text, or its plural forms. */

/** For `Intl`. */
export const locale = /** @type {string} */ ("en-GB");
export const isRightToLeft = /** @type {boolean} */ (false);
/** Whether the site speaks a language other than that of the solutions' walk-throughs. */
export const isTranslated = /** @type {boolean} */ (false);
/** Whether the pages report first tries. */
export const isReporting = /** @type {boolean} */ (false);
/** @type {Strings} The studio's. */
export const own = {};
/** @type {Strings} All the others. */
export const english = {};
