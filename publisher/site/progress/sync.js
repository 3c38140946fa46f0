// Keeping the open shelf and its account the same.
//
// A value that the server is known to hold is marked as synced, and any other is sent. If the
// server's has changed too, the server keeps its own and sends that back; the browser merges the two
// and sends the result. A server that has been restored says so, and then every mark is taken off.

import { Trouble } from "../common/bundle.js";
import { progressKeys } from "../common/export.js";
import { say } from "../common/language.js";
import { unpack } from "../common/packing.js";
import { ACCOUNT, ANSWERED, askServer, signedIn } from "../common/server.js";
import {
  forget,
  isSaved,
  isSynced,
  markSynced,
  packedAt,
  recall,
  receive,
  remember,
} from "../common/storage.js";
import { inMergingOrder, mergeEntry } from "./merge.js";

/**
 * @typedef {object} Ledger
 * @property {string} [cursor]
 * @property {string} [today] The server's date, at its last answer.
 * @property {boolean} [isBehind] Whether that answer had more to come.
 * @property {string[]} sent Hashes of the entries sent since the last answer. They may have arrived.
 */

const LEDGER = `${ACCOUNT}:sync`;
/** The server's limits, with room to spare. */
const [MOST_CHANGES, LARGEST_REQUEST, LARGEST_VALUE] = [400, 400_000, 30_000];
/** Enough for the largest account. If another device keeps changing things, the rest can wait. */
const MOST_ROUNDS = 200;

/**
 * Two 32-bit FNV-style hashes of a value's JSON. The browser's own need HTTPS, and take turns.
 * @param {unknown} value
 */
export function hashOf(value) {
  const text = JSON.stringify(value) ?? "";
  let [one, other] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    one = Math.imul(one ^ text.charCodeAt(at), 0x01000193);
    other = Math.imul(other ^ text.charCodeAt(at), 0x5bd1e995) ^ (other >>> 15);
  }
  return (one >>> 0).toString(36) + (other >>> 0).toString(36);
}

/**
 * Pass and play has other people's names, and previews have days that are not out.
 * @param {string} key
 */
const isForAccount = (key) =>
  /^[\w:-]{1,200}$/.test(key) && key !== "pipfold:pass" && !key.includes(":preview:");

/** The keys on the open shelf whose values the account may lack. */
export const unsentKeys = () =>
  progressKeys().filter((key) => !isSynced(key) && isForAccount(key) && recall(key, Boolean));

/** @returns {Ledger} */
export const recallLedger = () =>
  recall(LEDGER, (kept) => (Array.isArray(kept.sent) ? kept : undefined)) ?? { sent: [] };

/** @returns {[string, unknown][]} As many of the shelf's changes as fit in a request. */
function someChanges() {
  /** @type {[string, unknown][]} */
  const changes = [];
  let size = 0;
  for (const key of inMergingOrder(unsentKeys())) {
    const text = packedAt(key) ?? "null";
    if (text.length > LARGEST_VALUE) continue;
    changes.push([key, JSON.parse(text)]);
    if ((size += text.length) > LARGEST_REQUEST || changes.length === MOST_CHANGES) break;
  }
  return changes;
}

/**
 * @param {string} key
 * @param {unknown} theirs What the server is known to hold.
 */
const compare = (key, theirs) => markSynced(key, packedAt(key) === JSON.stringify(theirs));

/**
 * @param {Record<string, unknown>} news
 * @param {string[]} sent
 */
function takeIn(news, sent) {
  for (const key of inMergingOrder(Object.keys(news).filter(isForAccount))) {
    // Our own earlier value would bring back whatever has been undone since.
    const isEcho = sent.includes(hashOf([key, news[key]]));
    if (!isEcho) mergeEntry(key, unpack(news[key]), isSynced(key) ? "newer" : "first");
    compare(key, news[key]);
  }
}

/**
 * @param {string} player
 * @param {boolean} mustAsk Whether to ask for news even if there is nothing to send.
 */
export async function syncProgress(player, mustAsk) {
  for (let round = 0; round < MOST_ROUNDS && signedIn()?.player === player; round++) {
    dispatchEvent(new Event("sending"));
    const ledger = recallLedger();
    const since = ledger.cursor;
    // A new device listens first: most of what it has may be there already.
    const changes = since && !ledger.isBehind ? someChanges() : [];
    if (since && !mustAsk && !ledger.isBehind && changes.length === 0) return;
    const sent = [...new Set([...ledger.sent, ...changes.map(hashOf)])].slice(-2 * MOST_CHANGES);
    if (changes.length > 0) remember(LEDGER, { ...ledger, sent });
    const reply = await askServer("POST sync", { since, changes: Object.fromEntries(changes) });
    // If another tab has got further meanwhile, this answer is older than what is stored.
    if (signedIn()?.player !== player || recallLedger().cursor !== since) continue;
    mustAsk = false;
    if (reply.afresh) {
      for (const key of progressKeys()) markSynced(key, false);
      forget(ANSWERED);
    }
    // What is not sent back was there already.
    for (const [key, value] of reply.more ? [] : changes) {
      if (!(key in reply.changes)) compare(key, value);
    }
    if (Object.keys(reply.changes).length > 0) receive(() => takeIn(reply.changes, sent));
    if (!isSaved()) throw new Trouble(say("account.no_room"));
    const { cursor, today, more: isBehind } = reply;
    remember(LEDGER, { cursor, today, isBehind, sent: isBehind ? sent : [] });
  }
}
