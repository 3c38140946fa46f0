// Where a day's tray is kept. A match is stored under the revision at which it began, and goes on
// under any later one that has the same dice.

import { dayStem, recall, storedKeys } from "../common/storage.js";
import { isOnTray, soundMatch, tableOf } from "./match.js";

/** @import { Match, Mode } from "./match.js" */

/**
 * @param {string} key
 * @param {Mode} mode
 */
export const recallMatch = (key, mode) => recall(key, (stored) => soundMatch(stored, mode));

/**
 * Of two tries at one tray, the first if it is finished, or else the one that has got further.
 * @param {Match} first
 * @param {Match} second
 */
export function further(first, second) {
  if (tableOf(first).over) return first;
  return tableOf(second).over || second.moves.length > first.moves.length ? second : first;
}

/**
 * The match on a day's tray, if there is one, and the key at which to go on keeping it.
 * @param {import("../common/bundle.js").Index} index
 * @param {{date: string, revision: number, turns?: number[][][]}} day
 * @param {"daily" | "practice"} mode
 * @param {string[]} keys
 */
export function recallTray(index, { date, revision, turns }, mode, keys = storedKeys()) {
  const stem = dayStem("pipfold", index, date);
  let key = `${stem}${revision}${mode === "practice" ? ":practice" : ""}`;
  /** @type {Match | undefined} */
  let match;
  let isReplaced = false;
  for (const other of keys.filter((other) => other.startsWith(stem))) {
    const found = recallMatch(other, mode);
    if (!found) continue;
    if (turns && !isOnTray(found, turns)) isReplaced = true;
    else if (!match || further(match, found) === found) [key, match] = [other, found];
  }
  return { key, match, isReplaced };
}
