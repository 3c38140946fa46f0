// Work that is not saved yet. It outlasts a visit elsewhere and a reload, and the top of every page
// lists it. Each tab has its own, so that two editors' never mix.

import { byId, html } from "../site/common/dom.js";

/**
 * @typedef {object} Work
 * @property {string} name What the list calls it.
 * @property {string} address The page that it is on.
 * @property {string} base What was stored when it was begun.
 * @property {string} text
 */

const KEY = "pipmill-desk:unsaved";

/** @type {Map<string, Work>} */
const all = new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));

addEventListener("beforeunload", (event) => all.size > 0 && event.preventDefault());
list();

function list() {
  const links = [...all.values()].map(({ name, address }) => html("a", { href: address }, name));
  byId("unsaved").replaceChildren(html("b", {}, "Not saved:"), ...links);
  byId("unsaved").hidden = all.size === 0;
}

/** @param {string} key */
export const unsaved = (key) => all.get(key);

/**
 * @param {string} key
 * @param {Work | undefined} work Nothing, once it is saved or given up.
 */
export function hold(key, work) {
  if (work) all.set(key, work);
  else if (!all.delete(key)) return;
  list();
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...all]));
  } catch {
    // Too large to outlast a reload, of which the browser still warns.
  }
}
