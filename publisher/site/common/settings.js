// The player's settings. Each is also a data attribute on the root element, for the styles.

import { set } from "./dom.js";
import { recall, remember, watch } from "./storage.js";

const DEFAULTS = {
  numbers: false,
  contrast: false,
  sound: true,
  vibration: true,
  preview: true,
  previewing: false,
  sorted: false,
  speed: "full",
  advice: "asked",
  joker: "standard",
  dice: "ivory",
  cloth: "baize",
  reports: true,
};

/** Whether the browser asks, for its player, that nothing be reported. */
const isPrivate = "globalPrivacyControl" in navigator && Boolean(navigator.globalPrivacyControl);

/** @typedef {Record<string, any> & {at?: Record<string, number>}} Choices `at` has their times. */

/** @type {typeof DEFAULTS & Record<string, string | boolean>} */
export const settings = { ...DEFAULTS };

/**
 * @param {any} stored
 * @returns {Choices | undefined}
 */
export const soundSettings = (stored) => (stored?.constructor === Object ? stored : undefined);

const recallChoices = () => recall("settings", soundSettings) ?? {};

/**
 * @param {string} name
 * @param {string | boolean} value
 */
function apply(name, value) {
  settings[name] = value;
  set(document.documentElement, { [`data-${name}`]: value });
}

/** Takes up what is stored, and tells the page of any change with a `settings` event. */
function refresh() {
  const [before, stored] = [JSON.stringify(settings), recallChoices()];
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    apply(name, typeof stored[name] === typeof usual ? stored[name] : usual);
  }
  if (isPrivate) apply("reports", false);
  if (JSON.stringify(settings) !== before) dispatchEvent(new Event("settings"));
}

refresh();
watch(refresh);

/**
 * Changes one setting, and leaves the others as they are stored.
 * @param {string} name
 * @param {string | boolean} value
 */
export function choose(name, value) {
  const stored = recallChoices();
  remember("settings", { ...stored, [name]: value, at: { ...stored.at, [name]: Date.now() } });
  refresh();
}

/**
 * Each setting as it was chosen later.
 * @param {Choices} first It wins at the same time.
 * @param {Choices} second
 */
export function mergeSettings(first, second) {
  const merged = { ...first };
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    const time = Number(second.at?.[name]) || 0;
    if (typeof second[name] !== typeof usual) continue;
    if (name in first && time <= (first.at?.[name] ?? 0)) continue;
    Object.assign(merged, { [name]: second[name], at: { ...merged.at, [name]: time } });
  }
  return merged;
}

/**
 * Ties each control in `form` to the setting that it is named after.
 * @param {HTMLElement} form
 */
export function bindSettings(form) {
  const [boxes, lists] = [form.querySelectorAll("input"), form.querySelectorAll("select")];
  function show() {
    for (const box of boxes) box.checked = Boolean(settings[box.name]);
    for (const list of lists) {
      list.value = String(settings[list.name]);
      // What is not on the list, such as dice that are not earned, gives way to what is.
      list.selectedIndex = Math.max(list.selectedIndex, 0);
      apply(list.name, list.value);
    }
  }
  for (const box of boxes) box.addEventListener("change", () => choose(box.name, box.checked));
  for (const list of lists) list.addEventListener("change", () => choose(list.name, list.value));
  addEventListener("settings", show);
  show();

  form.querySelector("[name=reports]")?.toggleAttribute("disabled", isPrivate);
  // Desktop browsers have the function, and nothing to shake.
  const vibrates = "vibrate" in navigator && matchMedia("(any-pointer: coarse)").matches;
  form.querySelector("label:has([name=vibration])")?.toggleAttribute("hidden", !vibrates);
}
