// What the browser remembers. It may be blocked, full or damaged, and play goes on regardless.

import { ROOT } from "./bundle.js";

/** Two bundles on one host keep apart. */
const PREFIX = `pipmill:${ROOT.pathname}:`;

/** @type {Map<string, string>} What the browser refused to keep. It lasts as long as the page. */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {(stored: any) => T} read Checks what was stored, and may throw.
 * @returns {T | undefined}
 */
export function recall(key, read) {
  try {
    const text = unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
    return text === null ? undefined : read(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/**
 * Calls back when another tab writes `key`, so that a stale tab does not overwrite newer play.
 * @param {string} key
 * @param {() => void} changed
 */
export function watch(key, changed) {
  addEventListener("storage", (event) => {
    if (event.key === PREFIX + key) changed();
  });
}

/**
 * Where a day's progress is kept. A correction starts afresh.
 * @param {import("./bundle.js").GameName} game
 * @param {import("./bundle.js").Index} index
 * @param {{date: string, revision: number}} day
 */
export const dayKey = (game, index, { date, revision }) =>
  [game, index.preview ? "preview" : index.calendar, date, revision].join(":");
