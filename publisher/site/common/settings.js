// The player's settings. Each is also a data attribute on the root element, for the styles.

import { set } from "./dom.js";
import { recall, remember } from "./storage.js";

const DEFAULTS = {
  numbers: false,
  contrast: false,
  sound: true,
  vibration: true,
  preview: true,
  sorted: false,
  speed: "full",
  advice: "asked",
  joker: "standard",
  dice: "ivory",
  cloth: "baize",
};

/** @type {typeof DEFAULTS & Record<string, string | boolean>} */
export const settings = { ...DEFAULTS };

const stored = recall("settings", (stored) => ({ ...stored })) ?? {};
for (const [name, usual] of Object.entries(DEFAULTS)) {
  apply(name, typeof stored[name] === typeof usual ? stored[name] : usual);
}

/**
 * @param {string} name
 * @param {string | boolean} value
 */
function apply(name, value) {
  settings[name] = value;
  set(document.documentElement, { [`data-${name}`]: value });
}

/**
 * Changes a setting, and tells the page with a `settings` event.
 * @param {string} name
 * @param {string | boolean} value
 */
export function choose(name, value) {
  apply(name, value);
  remember("settings", settings);
  dispatchEvent(new Event("settings"));
}

/**
 * Ties each control in `form` to the setting that it is named after.
 * @param {HTMLElement} form
 */
export function bindSettings(form) {
  for (const box of form.querySelectorAll("input")) {
    box.checked = Boolean(settings[box.name]);
    box.addEventListener("change", () => choose(box.name, box.checked));
  }
  for (const list of form.querySelectorAll("select")) {
    list.value = String(settings[list.name]);
    list.selectedIndex = Math.max(list.selectedIndex, 0);
    apply(list.name, list.value);
    list.addEventListener("change", () => choose(list.name, list.value));
  }
}
