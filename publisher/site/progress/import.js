// Adding a file of progress to this browser's. Nothing that is here is lost, nor counted twice.

import { Trouble } from "../common/bundle.js";
import { HEADER } from "../common/export.js";
import { mergeSettings } from "../common/settings.js";
import { recall, remember } from "../common/storage.js";
import { idOf, soundMatch, tableOf } from "../pipfold/match.js";
import { further, recallMatch } from "../pipfold/progress.js";
import { RECORDS, addRecords, recallRecords } from "../pipfold/records.js";
import { mergeProgress, soundProgress } from "../pipstep/progress.js";

/** @import { Match } from "../pipfold/match.js" */

/** Twice what browsers let a site store. */
const LARGEST = 10_000_000;

const DAY_KEY = /^(?:pipstep|pipfold):([^:]+):\d{4}-\d\d-\d\d:/;

/**
 * @param {string} key
 * @param {any} stored
 */
function mergeBoard(key, stored) {
  const [ours, theirs] = [recall(key, soundProgress), soundProgress(stored)];
  if (!theirs) throw new TypeError();
  remember(key, ours?.route || ours?.stars ? mergeProgress(ours, theirs) : theirs);
}

/**
 * Whether `match` is an early copy of a game that has since been finished.
 * @param {Match} match
 */
const isStale = (match) =>
  !tableOf(match).over &&
  recallRecords().some(({ id, date }) => date === match.begun && id.startsWith(idOf(match)));

/**
 * @param {Match} later
 * @param {Match} earlier
 */
const continues = (later, earlier) =>
  JSON.stringify(later.moves.slice(0, earlier.moves.length)) === JSON.stringify(earlier.moves);

/**
 * Which of two matches keeps the place of a mode that can be played again and again.
 * @param {Match} ours
 * @param {Match} theirs
 */
function current(ours, theirs) {
  if (isStale(ours)) return theirs;
  if (continues(ours, theirs)) return ours;
  if (continues(theirs, ours)) return theirs;
  return tableOf(ours).over && !tableOf(theirs).over ? theirs : ours;
}

/**
 * @param {string} key
 * @param {Match | null} stored
 */
function mergeMatch(key, stored) {
  if (stored === null) return;
  const [ours, theirs] = [recallMatch(key, stored.mode), soundMatch(stored, stored.mode)];
  const isTray = stored.mode === "daily" || stored.mode === "practice";
  const fits = isTray
    ? key.endsWith(":practice") === (stored.mode === "practice")
    : key === `pipfold:${stored.mode}`;
  if (!theirs || !fits || isTray !== DAY_KEY.test(key)) throw new TypeError();
  if (isStale(theirs)) return;
  remember(key, ours ? (stored.mode === "daily" ? further : current)(ours, theirs) : theirs);
}

/**
 * Throws if the entry is damaged, or of no kind that the site stores.
 * @param {string} key
 * @param {any} stored
 */
function mergeEntry(key, stored) {
  if (key === "settings") mergeSettings(stored);
  else if (key === RECORDS) {
    addRecords(stored, (all) => all.sort((one, other) => one.date.localeCompare(other.date)));
  } else if (key.startsWith("pipstep:") && DAY_KEY.test(key)) mergeBoard(key, stored);
  else if (key.startsWith("pipfold:")) mergeMatch(key, stored);
  else throw new TypeError();
}

/**
 * @param {Blob} file
 * @returns {Promise<Record<string, unknown>>}
 */
async function readEntries(file) {
  if (file.size > LARGEST) throw new Trouble("That file is over 10 MB, so it is not progress.");
  const { pipmill, format, stored } = await new Response(file).json().then(Object, () => ({}));
  if (pipmill === HEADER.pipmill && format > HEADER.format) {
    throw new Trouble("That file is from a later version of this site. Reload, and try again.");
  }
  if (pipmill !== HEADER.pipmill || !(stored instanceof Object)) {
    throw new Trouble("That is not a file from Export progress, or it has been cut short.");
  }
  return stored;
}

/**
 * @param {Blob} file
 * @param {string | undefined} calendar This site's, if it is known.
 * @returns {Promise<number>} How many entries could not be read.
 */
export async function importProgress(file, calendar) {
  const stored = await readEntries(file);
  // Another calendar's trays would use up the first tries of this one's.
  const named = Object.keys(stored).flatMap((key) => key.match(DAY_KEY)?.[1] ?? []);
  if (calendar && !named.includes(calendar) && named.some((name) => name !== "preview")) {
    throw new Trouble("That file is from another site, whose days are not these.");
  }
  let unread = 0;
  // The records come first, since they tell which games are finished.
  for (const [key, value] of Object.entries({ [RECORDS]: [], ...stored })) {
    try {
      mergeEntry(key, value);
    } catch {
      unread++;
    }
  }
  return unread;
}
