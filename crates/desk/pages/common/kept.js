// All that the editor has chosen or typed, and the calendar does not hold. Controls are filled from
// here, so nothing is lost when one is drawn again. A choice lasts as long as its tab, and work until it
// is saved or discarded.

import { you } from "./you.js";

/**
 * @typedef {object} Work
 * @property {string} name What the list of unsaved work calls it.
 * @property {string} address The page that it is on.
 * @property {string} base What was stored when it was begun.
 * @property {string} text
 */

/** Several calendars may have had this port, and several people this browser. */
const OWNER = `pipmill-desk:${JSON.stringify([you.calendar, you.signed_in && you.name])}`;

/** @template T */
class Shelf {
  /** @type {Map<string, T>} */
  all = new Map();
  /** @type {Set<string>} What was too large to be stored, and lasts only as long as the page. */
  atRisk = new Set();

  /** @param {Storage} storage */
  constructor(storage) {
    this.storage = storage;
    for (const [name, json] of Object.entries(storage)) this.learn(name, json);
  }

  /**
   * Takes in an entry of the storage, and gives its key if it is ours.
   * @param {string} name
   * @param {string | null} json
   */
  learn(name, json) {
    if (!name.startsWith(OWNER)) return undefined;
    const key = name.slice(OWNER.length);
    if (json === null) this.all.delete(key);
    else this.all.set(key, JSON.parse(json));
    return key;
  }

  /**
   * @param {string} key
   * @param {T | undefined} value
   */
  put(key, value) {
    this.atRisk.delete(key);
    if (value === undefined) {
      this.all.delete(key);
      return this.storage.removeItem(OWNER + key);
    }
    this.all.set(key, value);
    try {
      this.storage.setItem(OWNER + key, JSON.stringify(value));
    } catch {
      this.atRisk.add(key);
    }
  }
}

/** @type {Shelf<string | boolean>} */
const choices = new Shelf(sessionStorage);
/** @type {Shelf<Work>} */
const work = new Shelf(localStorage);

/** @param {string} key */
export const chosen = (key) => choices.all.get(key);

/**
 * @param {string} key
 * @param {string | boolean | undefined} value
 */
export const choose = (key, value) => choices.put(key, value);

/**
 * Gives `control` what was last chosen under `key`, if anything, and keeps what is chosen next.
 * @template {HTMLInputElement | HTMLSelectElement} T
 * @param {string} key
 * @param {T} control
 */
export function keepChoice(key, control) {
  const field = control.type === "checkbox" ? "checked" : "value";
  const value = chosen(key);
  const options = control instanceof HTMLSelectElement ? [...control.options] : undefined;
  if (value !== undefined && options?.some((option) => option.value === value) !== false) {
    Reflect.set(control, field, value);
  }
  control.oninput = () => choose(key, /** @type {HTMLInputElement} */ (control)[field]);
  return control;
}

/** @param {string} key */
export const unsaved = (key) => work.all.get(key);

export const allUnsaved = () => [...work.all];

/** @type {Map<string, () => void>} How the latest control for each key shows its work afresh. */
const redraws = new Map();

/**
 * @param {string} key
 * @param {() => void} redraw Called when the work changes in another tab, or is discarded elsewhere.
 */
export const watchWork = (key, redraw) => redraws.set(key, redraw);

/**
 * @param {string} key
 * @param {Work | undefined} held Nothing, once it is saved or given up.
 */
export function hold(key, held) {
  if (JSON.stringify(held) === JSON.stringify(unsaved(key))) return;
  work.put(key, held);
  dispatchEvent(new Event("worked"));
}

/** @param {string} key */
export function discardWork(key) {
  hold(key, undefined);
  redraws.get(key)?.();
}

addEventListener("storage", ({ storageArea, key: name, newValue }) => {
  const key = storageArea === localStorage ? work.learn(name ?? "", newValue) : undefined;
  if (key === undefined) return;
  redraws.get(key)?.();
  dispatchEvent(new Event("worked"));
});
addEventListener("beforeunload", (event) => work.atRisk.size > 0 && event.preventDefault());
