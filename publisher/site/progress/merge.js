// Adding progress from elsewhere to the open shelf: from a file, an account or another shelf. Each
// kind of entry has one merge, which loses no result and counts none twice.

import { LAST, soundLast } from "../collections/progress.js";
import { COLLECTED } from "../common/collections.js";
import { mergeSettings, soundSettings } from "../common/settings.js";
import { recall, remember } from "../common/storage.js";
import { soundMatch, tableOf } from "../pipfold/match.js";
import { keepMatch } from "../pipfold/progress.js";
import { RECORD, mergeRecords, soundRecord } from "../pipfold/records.js";
import { mergeMatches } from "../pipfold/tries.js";
import { mergeProgress, soundProgress, withResults } from "../pipstep/progress.js";

/** @import { Match, Mode } from "../pipfold/match.js" */
/**
 * @typedef {object} Kind
 * @property {(stored: any) => any} read Gives nothing, or throws, if it is damaged.
 * @property {(first: any, second: any) => any} merge Where they are equal, the first wins.
 * @property {(newer: any, older: any) => any} [follow] For a value that has grown out of the other.
 * @property {(key: string, value: any) => void} [keep]
 */

/** A key of progress on a day: its game, calendar and date. */
export const DAY_KEY = /^(pipstep|pipfold):([^:]+):(\d{4}-\d\d-\d\d):/;
/** Up to version 0.1.1, this one key had a list of every record. */
const LISTED_RECORDS = "pipfold:records";

/**
 * @param {Mode} mode
 * @returns {Kind}
 */
const matchesOf = (mode) => ({
  read: (stored) => soundMatch(stored, mode),
  merge: mergeMatches,
  follow: (/** @type {Match} */ newer, /** @type {Match} */ older) =>
    mode === "daily" && tableOf(older).over ? mergeMatches(newer, older) : newer,
  keep: keepMatch,
});

/**
 * @param {string} key
 * @returns {Kind | undefined}
 */
function kindOf(key) {
  const [, game] = key.match(DAY_KEY) ?? [];
  if (key.startsWith(COLLECTED) && key.endsWith(`:${LAST}`))
    return { read: soundLast, merge: (it) => it };
  if (game === "pipstep" || key.startsWith(COLLECTED))
    return { read: soundProgress, merge: mergeProgress, follow: withResults };
  if (game) return matchesOf(key.endsWith(":practice") ? "practice" : "daily");
  if (key === "settings") return { read: soundSettings, merge: mergeSettings, follow: (it) => it };
  if (key.startsWith(RECORD)) {
    return { read: (game) => key === RECORD + game.id && soundRecord(game), merge: mergeRecords };
  }
  const mode = /** @type {const} */ (["solo", "house", "pass"]).find(
    (it) => key === `pipfold:${it}`,
  );
  return mode && matchesOf(mode);
}

/**
 * @param {string} key
 * @param {any} value
 * @param {"first" | "second" | "newer"} rank How it stands to what is here.
 * @returns {boolean} False if it is damaged, or of no kind that the site stores.
 */
export function mergeEntry(key, value, rank) {
  const kind = kindOf(key);
  if (!kind) return false;
  const { read, merge, follow = merge, keep = remember } = kind;
  // A table at which nobody is seated.
  if (value === null && keep === keepMatch) return true;
  let theirs;
  try {
    theirs = read(value);
  } catch {
    // It is damaged.
  }
  if (!theirs) return false;
  const ours = recall(key, read);
  if (!ours) keep(key, theirs);
  else if (rank === "second") keep(key, merge(ours, theirs));
  else keep(key, (rank === "newer" ? follow : merge)(theirs, ours));
  return true;
}

/**
 * Records come first, since they tell which games are finished.
 * @param {string[]} keys
 */
export function inMergingOrder(keys) {
  const isRecord = (/** @type {string} */ key) => key.startsWith(RECORD) || key === LISTED_RECORDS;
  return keys.toSorted((one, other) => Number(isRecord(other)) - Number(isRecord(one)));
}

/**
 * @param {any[]} games
 * @returns {[string, unknown][]}
 */
function unlisted(games) {
  const counts = new Map();
  return games.map((game) => {
    const order = counts.get(game?.date);
    counts.set(game?.date, (order ?? 0) + 1);
    return [RECORD + game?.id, { ...game, order }];
  });
}

/**
 * Adds a file's entries, or another shelf's. Where two are equal, the one that is here wins.
 * @param {Record<string, unknown>} entries
 * @returns {number} How many could not be read.
 */
export function mergeEntries(entries) {
  const all = inMergingOrder(Object.keys(entries)).flatMap((key) => {
    const value = entries[key];
    return key === LISTED_RECORDS && Array.isArray(value) ? unlisted(value) : [[key, value]];
  });
  return all.filter(([key, value]) => !mergeEntry(`${key}`, value, "second")).length;
}
