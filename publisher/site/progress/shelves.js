// The games of a device's other owners: what they come to, taking them over, and removing them.

import { COLLECTED } from "../common/collections.js";
import { progressKeys, progressOnShelf } from "../common/export.js";
import { listOf, say } from "../common/language.js";
import { inheritReports } from "../common/reports.js";
import { ACCOUNT, SEATS, askServer, owner } from "../common/server.js";
import {
  DEVICE,
  GUEST,
  forget,
  isSaved,
  onShelf,
  openShelf,
  recall,
  receive,
  remember,
  shelves,
  storedKeys,
} from "../common/storage.js";
import { addSeats, heldSeats, openRooms } from "../pipfold/friend/seats.js";
import { recallRecords } from "../pipfold/records.js";
import { soundProgress } from "../pipstep/progress.js";
import { inMergingOrder, mergeEntries } from "./merge.js";

/**
 * @typedef {object} Other
 * @property {string} shelf
 * @property {import("../common/server.js").Account} [account]
 * @property {boolean} isFree Whether nobody can sign in to it: it is the guest's, or its account is gone.
 */

/** What has been finished on the open shelf, in words. It is empty if nothing has. */
export function nameFinished() {
  const starred = (/** @type {string} */ stem) =>
    storedKeys(stem).filter((key) => recall(key, soundProgress)?.stars);
  const days = new Set(starred("pipstep:").map((key) => key.split(":")[2]));
  const boards = days.size + starred(COLLECTED).length;
  const games = recallRecords().length;
  const counts = [
    say("progress.boards", { count: boards }),
    say("progress.trays", { count: games }),
  ];
  return boards + games > 0 ? listOf(counts) : "";
}

/** Merely opening a table stores a match, with no moves. */
const hasAnything = () =>
  openRooms().length > 0 ||
  progressKeys().some((key) => recall(key, (value) => value.moves?.length ?? true));

/**
 * An account counts as gone only when the server has just said so.
 * @param {import("../common/server.js").Account} [account]
 */
export async function isGone(account) {
  const answer = account && (await askServer(`GET players/${account.player}`).catch(() => {}));
  return answer?.exists === false;
}

/** @returns {Promise<Other[]>} */
export function otherShelves() {
  const others = shelves().filter((shelf) => shelf && shelf !== DEVICE && shelf !== openShelf());
  const describe = async (/** @type {string} */ shelf) => {
    const account = onShelf(shelf, owner);
    return { shelf, account, isFree: shelf === GUEST || (await isGone(account)) };
  };
  return Promise.all(others.filter((shelf) => onShelf(shelf, hasAnything)).map(describe));
}

/**
 * Moves a shelf's games and seats to the open one. They go one at a time, since the browser may
 * have no room for two of each, and each leaves only once it has arrived.
 * @param {string} shelf
 * @returns {boolean} Whether there was room for all.
 */
export function moveFrom(shelf) {
  for (const key of inMergingOrder(onShelf(shelf, progressKeys))) {
    const value = onShelf(shelf, () => recall(key, (value) => value));
    mergeEntries({ [key]: value });
    onShelf(shelf, () => forget(key));
    if (isSaved()) continue;
    if (value !== undefined) onShelf(shelf, () => remember(key, value));
    return false;
  }
  addSeats(onShelf(shelf, heldSeats));
  onShelf(shelf, () => forget(SEATS));
  return true;
}

/** @param {string} shelf */
export function removeShelf(shelf) {
  // If this is cut short, what is left still has its owner.
  const keys = () => [...storedKeys().filter((key) => key !== ACCOUNT), ACCOUNT];
  onShelf(shelf, () => keys().forEach(forget));
}

/**
 * Gives a shelf's games to the player, who has said that they are theirs. An account that may
 * still be signed in to keeps its own copy.
 * @param {Other} other
 */
export function claim({ shelf, isFree }) {
  inheritReports(shelf);
  receive(() => {
    if (!isFree) mergeEntries(onShelf(shelf, progressOnShelf));
    else if (moveFrom(shelf)) removeShelf(shelf);
  });
}
