// Where a day's tray is kept. A match is stored under the revision at which it began, and goes on
// under any later one that has the same dice.

import { dayKeys, recall, remember } from "../common/storage.js";
import { isOnTray, soundMatch, tableOf } from "./match.js";
import { further, mergeMatches } from "./tries.js";

/** @import { Match, Mode } from "./match.js" */

/**
 * @param {string} key
 * @param {Mode} mode
 */
export const recallMatch = (key, mode) => recall(key, (stored) => soundMatch(stored, mode));

/**
 * A finished first try cannot give way to another, so any others are kept as practice.
 * @param {string} key
 * @param {Match} match
 */
export function keepMatch(key, match) {
  if (match.mode !== "daily" || !match.others || !tableOf(match).over) return remember(key, match);
  const practice = `${key}:practice`;
  for (const other of match.others) {
    /** @type {Match} */
    const loser = { ...other, mode: "practice", cameSecond: tableOf(other).over };
    remember(practice, mergeMatches(recallMatch(practice, "practice") ?? loser, loser));
  }
  remember(key, { ...match, others: undefined });
}

/**
 * The match on a day's tray, if there is one, and the key at which to go on keeping it.
 * @param {import("../common/bundle.js").Index} index
 * @param {{date: string, revision: number, turns?: number[][][]}} day
 * @param {"daily" | "practice"} mode
 */
export function recallTray(index, day, mode) {
  const keys = dayKeys("pipfold", index, day).map((key) =>
    mode === "daily" ? key : `${key}:practice`,
  );
  let key = keys[keys.length - 1];
  /** @type {Match | undefined} */
  let match;
  let isReplaced = false;
  for (const other of keys) {
    const found = recallMatch(other, mode);
    if (!found) continue;
    if (day.turns && !isOnTray(found, day.turns)) isReplaced = true;
    else if (!match || further(match, found) === found) [key, match] = [other, found];
  }
  return { key, match, isReplaced };
}
