// Reporting first tries, where the studio has turned that on. A report is a request for `v1/played`
// with the play in its address, which the host logs.
//
// Each move is noted on the device, so that a closed tab or a lost network costs no play. The report
// is made when the game ends or the player leaves, and is sent as soon as it can be.

import { address } from "./bundle.js";
import { isReporting } from "./catalogue.js";
import { settings } from "./settings.js";
import {
  DEVICE,
  GUEST,
  deviceId,
  forget,
  onShelf,
  openShelf,
  recall,
  remember,
} from "./storage.js";

/** @import { Day, GameName, Index } from "./bundle.js" */
/** @typedef {{route: string} | {game: unknown[]}} Played As a table of plays has it. */
/**
 * What the device knows of one day's game.
 * @typedef {object} Entry
 * @property {string} shelf Whose game it is.
 * @property {number} time When it last changed.
 * @property {string} [moves] As its latest token has them.
 * @property {object} [row] Its report, until that is made.
 * @property {string} [token] The same, until it has been sent.
 * @property {boolean} [wasMade] Whether any report of it has been made.
 * @property {boolean} [isClosed] Whether no more are to be.
 */

const [ENTRIES, REPORTER] = ["reports", "reporter"];
/** As `Token::LONGEST`, in publisher/src/token.rs. */
const LONGEST_TOKEN = 2000;
/** Milliseconds for which an entry is kept once it is sent. No date is open for so long. */
const KEPT = 3 * 86_400_000;

/** @returns {Record<string, Entry>} By game and date. */
function entries() {
  const isSound = (/** @type {any} */ all) => Object.values(all).every(({ time }) => time > 0);
  return onShelf(DEVICE, () => recall(ENTRIES, (all) => isSound(all) && all)) || {};
}

/** @param {Entry} entry */
const isNeeded = ({ token, wasMade, isClosed, time }) =>
  token || ((wasMade || isClosed) && Date.now() - time < KEPT);

/** @param {[string, Entry][]} all */
function keep(all) {
  const kept = all.filter(([, entry]) => isNeeded(entry));
  onShelf(DEVICE, () =>
    kept.length > 0 ? remember(ENTRIES, Object.fromEntries(kept)) : forget(ENTRIES),
  );
}

/** @param {(entry: Entry) => Entry} change */
const changeEntries = (change) =>
  keep(Object.entries(entries()).map(([name, entry]) => [name, change(entry)]));

/**
 * @param {string} name
 * @param {Partial<Entry>} changes
 */
const changeEntry = (name, changes) =>
  keep(Object.entries({ ...entries(), [name]: { ...entries()[name], ...changes } }));

/** @type {Set<string>} The tokens that are on their way. */
const sending = new Set();

/**
 * @param {string} name
 * @param {string} token
 */
async function send(name, token) {
  if (sending.has(token) || !navigator.onLine) return;
  sending.add(token);
  const reply = await fetch(address(`v1/played?${token}`), {
    cache: "no-store",
    credentials: "omit",
    referrerPolicy: "no-referrer",
    keepalive: true,
  }).catch(() => {});
  sending.delete(token);
  // A worker of version 0.1.1 answers from its copy when there is no network.
  const mayPass = !reply || reply.headers.has("pipmill-copy") || reply.status >= 500;
  if (mayPass || [408, 429].includes(reply.status)) return;
  if (entries()[name]?.token === token) changeEntry(name, { token: undefined });
}

/** Forgets the id and all that waits, if the player wants no reports. Says whether they do. */
function heedSetting() {
  if (settings.reports) return true;
  changeEntries((entry) => ({ ...entry, row: undefined, token: undefined }));
  onShelf(DEVICE, () => forget(REPORTER));
  return false;
}

/** Makes the reports that are noted, and sends all that wait. */
export function sendReports() {
  if (!heedSetting()) return;
  const all = Object.entries(entries());
  changeEntries(({ row, ...entry }) => (row ? { ...entry, wasMade: true } : entry));
  for (const [name, entry] of all) {
    if (entry.token) send(name, entry.token);
    if (!entry.row) continue;
    document.dispatchEvent(new CustomEvent("pipmill:played", { detail: entry.row, bubbles: true }));
  }
}

/**
 * Whether the game server must leave this result out of its logs.
 * @param {string} name A game and a date, as in `pipstep/2027-01-04`.
 */
export const staysUnlogged = (name) =>
  isReporting && (!settings.reports || entries()[name]?.shelf === openShelf());

/**
 * Notes that a shelf's games are now the open one's. Those that were reported go on being so.
 * @param {string} shelf
 */
export const inheritReports = (shelf) =>
  changeEntries((entry) => (entry.shelf === shelf ? { ...entry, shelf: openShelf() } : entry));

/**
 * The reports of one day's game.
 * @param {GameName} game
 * @param {Index} index
 * @param {Day} day
 */
export function reportsOf(game, index, { date, number, revision }) {
  const name = `${game}/${date}`;
  /** A game server logs an account's games, unless one began as the guest's. */
  function isWanted() {
    const { shelf = GUEST, isClosed } = entries()[name] ?? {};
    const isOwn = shelf === openShelf();
    return settings.reports && !index.preview && (isOwn ? !isClosed : openShelf() === GUEST);
  }
  function close() {
    if (isWanted()) changeEntry(name, { shelf: openShelf(), time: Date.now(), isClosed: true });
    sendReports();
  }
  // Whoever has seen the solution has given up.
  document.getElementById("solution")?.addEventListener("toggle", close);

  return {
    /**
     * @param {Played} played
     * @param {string} moves The same, as a token has it.
     * @param {boolean} isFinished
     */
    note(played, moves, isFinished) {
      const before = entries()[name];
      if (!isWanted() || moves === before?.moves) return;
      // A clock that is put back must not put a later try first.
      const [player, time] = [deviceId(REPORTER), Math.max(Date.now(), (before?.time ?? 0) + 1)];
      const fields = [index.calendar, player, game, date, revision, time, moves];
      const token = `played1_${fields.join("_")}_end`;
      if (token.length > LONGEST_TOKEN) return;
      const row = { player, date, number, revision, time: new Date(time).toISOString(), ...played };
      changeEntry(name, { shelf: openShelf(), time, moves, row, token, isClosed: false });
      if (isFinished) close();
    },
    /** Takes back what is not yet reported, for a game that has had help. */
    withdraw() {
      if (entries()[name]?.row) changeEntry(name, { row: undefined, token: undefined });
    },
  };
}

if (isReporting) {
  for (const news of ["online", "pagehide"]) addEventListener(news, sendReports);
  document.addEventListener("visibilitychange", sendReports);
  addEventListener("settings", heedSetting);
}
