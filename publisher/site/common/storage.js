// What the browser remembers. It may be blocked, full or damaged, and play goes on regardless.
//
// Each owner, the guest or an account, has a shelf, and a page reads and writes only the one that
// is open. So a game is its owner's from its first move, and signing in or out moves nothing.

import { ROOT } from "./bundle.js";
import { pack, unpack } from "./packing.js";

/** Two bundles on one host keep apart. */
const PREFIX = `pipmill:${ROOT.pathname}:`;
/** Stands before a value that the owner's account is known to hold. Any change drops it. */
const SYNCED = "=";

export const GUEST = "guest";
/** The shelf for what belongs to nobody, such as which shelf is open. */
export const DEVICE = "device";
/** Where versions up to 0.1.1 kept everything. */
export const UNSHELVED = "";

/** @type {Map<string, string>} What the browser refused to keep. It lasts as long as the page. */
const unsaved = new Map();
let [shelf, isQuiet] = [DEVICE, false];

/** @param {string} key */
const placeOf = (key) => PREFIX + (shelf ? `${shelf}/${key}` : key);

/** @param {string} key */
function textAt(key) {
  try {
    return unsaved.get(placeOf(key)) ?? localStorage.getItem(placeOf(key)) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} place
 * @param {string} text
 */
function trySaving(place, text) {
  try {
    localStorage.setItem(place, text);
    unsaved.delete(place);
  } catch {
    unsaved.set(place, text);
  }
  return !unsaved.has(place);
}

const retryUnsaved = () => unsaved.forEach((text, place) => trySaving(place, text));

/**
 * A value's JSON in its short form, as it is stored and synced.
 * @param {string} key
 */
export function packedAt(key) {
  const text = textAt(key);
  return text?.startsWith(SYNCED) ? text.slice(SYNCED.length) : text;
}

/**
 * @template T
 * @param {string} key
 * @param {(stored: any) => T} read Checks what was stored, and may throw.
 * @returns {T | undefined}
 */
export function recall(key, read) {
  try {
    const text = packedAt(key);
    return text === undefined ? undefined : read(unpack(JSON.parse(text)));
  } catch {
    return undefined;
  }
}

/**
 * Also tries again what was refused before, and tells the page with a `remembered` event.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  const text = pack(value);
  if (text === packedAt(key) || trySaving(placeOf(key), text)) retryUnsaved();
  if (!isQuiet) dispatchEvent(new Event("remembered"));
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(placeOf(key));
  try {
    localStorage.removeItem(placeOf(key));
    retryUnsaved();
  } catch {
    // Blocked storage has none.
  }
}

/** @param {string} key */
export const isSynced = (key) => textAt(key)?.startsWith(SYNCED) ?? false;

/**
 * @param {string} key
 * @param {boolean} isSo
 */
export function markSynced(key, isSo) {
  const text = packedAt(key);
  if (text && isSo !== isSynced(key)) trySaving(placeOf(key), isSo ? SYNCED + text : text);
}

/**
 * Runs `job` with another shelf open, unknown to the rest of the page.
 * @template T
 * @param {string} other
 * @param {() => T} job
 */
export function onShelf(other, job) {
  const before = { shelf, isQuiet };
  [shelf, isQuiet] = [other, true];
  try {
    return job();
  } finally {
    ({ shelf, isQuiet } = before);
  }
}

/** 128 random bits, in hex. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A random id that the device keeps under `key`, for one purpose.
 * @param {string} key
 */
export const deviceId = (key) =>
  onShelf(DEVICE, () => {
    const id = recall(key, String) ?? randomId();
    remember(key, id);
    return id;
  });

const shelfToOpen = () => onShelf(DEVICE, () => recall("shelf", String)) ?? GUEST;

shelf = shelfToOpen();

export const openShelf = () => shelf;

/**
 * Opens another shelf, in every tab.
 * @param {string} next
 */
export function changeShelf(next) {
  onShelf(DEVICE, () => {
    // With no room for the new name, other tabs must not stay with the last owner.
    forget("shelf");
    if (next !== GUEST) remember("shelf", next);
  });
  shelf = next;
  receive(() => {});
}

/**
 * Runs `store`, which keeps what has come from elsewhere, and then tells the page once.
 * @template T
 * @param {() => T} store
 */
export function receive(store) {
  try {
    return onShelf(shelf, store);
  } finally {
    for (const news of ["remembered", "received"]) dispatchEvent(new Event(news));
  }
}

/**
 * Whether what was remembered will outlast the page.
 * @param {string} stem Only the keys that begin so.
 */
export const isSaved = (stem = "") =>
  ![...unsaved.keys()].some((place) => !stem || place.startsWith(placeOf(stem)));

/** Whether the browser has room for a game. */
export function canSave() {
  try {
    localStorage.setItem("pipmill-trial", " ".repeat(200));
    localStorage.removeItem("pipmill-trial");
    return true;
  } catch {
    return false;
  }
}

/** @param {string} start */
function placesFrom(start) {
  const places = [...unsaved.keys()];
  try {
    places.push(...Object.keys(localStorage).filter((place) => !unsaved.has(place)));
  } catch {
    // Blocked storage has none.
  }
  return places.filter((place) => place.startsWith(start));
}

/** @param {string} place */
const shelfOf = (place) => place.slice(PREFIX.length).match(/^(\w+)\//)?.[1] ?? UNSHELVED;

/** Every shelf that has something on it. */
export const shelves = () => [...new Set(placesFrom(PREFIX).map(shelfOf))].sort();

/**
 * The keys on the open shelf, in order.
 * @param {string} stem Only those that begin so.
 */
export function storedKeys(stem = "") {
  const places = placesFrom(placeOf(stem)).filter((place) => shelf || !shelfOf(place));
  return places.map((place) => place.slice(placeOf("").length)).sort();
}

/** Nothing of one owner's, not even a half-typed form, stays on a page for the next. */
function notice() {
  if (shelfToOpen() === shelf) dispatchEvent(new Event("received"));
  else location.reload();
}

let noticing = 0;

/** @param {Event & {key?: string | null, persisted?: boolean}} event */
function noticeSoon({ key, persisted }) {
  if (persisted === false || !(key ?? PREFIX).startsWith(PREFIX)) return;
  // An import or a first sync changes thousands of keys at once.
  clearTimeout(noticing);
  noticing = setTimeout(notice);
}

/**
 * Calls back whenever what is stored may have changed behind the page's back: in another tab, on
 * another device, or while the page slept in the back/forward cache.
 * @param {() => void} changed
 */
export function watch(changed) {
  addEventListener("received", changed);
  for (const news of ["storage", "pageshow"]) addEventListener(news, noticeSoon);
}

/**
 * A page's hold on one game. A save replaces what the page last took up, so that a move can be
 * taken back, but is merged with anything that another tab has stored since.
 * @template T
 * @param {() => T | undefined} load
 * @param {(game: T) => void} store
 * @param {(first: T, second: T) => T} merge
 */
export function holdGame(load, store, merge) {
  let seen = pack(load());
  function takeUp() {
    const game = load();
    seen = pack(game);
    return game;
  }
  /** @param {T} game */
  function save(game) {
    const stored = load();
    if (stored && pack(stored) !== seen) return store(merge(stored, game));
    store(game);
    takeUp();
  }
  return { takeUp, save };
}

/**
 * The keys at which a day's progress may be: one for each revision so far, oldest first.
 * @param {import("./bundle.js").GameName} game
 * @param {import("./bundle.js").Index} index
 * @param {{date: string, revision: number}} day
 */
export function dayKeys(game, index, { date, revision }) {
  const stem = `${game}:${index.preview ? "preview" : index.calendar}:${date}:`;
  return Array.from({ length: revision }, (_, earlier) => `${stem}${earlier + 1}`);
}
