// Which collections the site has, and the ways to them from its other pages.

import { fetchJson } from "./bundle.js";
import { keep } from "./offline.js";
import { DEVICE, onShelf, recall, remember, storedKeys } from "./storage.js";

/** @typedef {{name: string, title: string, revision: number, count: number}} Brief */

/** The name of the built-in collection. */
export const LESSONS = "lessons";

/** How the keys of all progress in collections begin. */
export const COLLECTED = "collection:";

const DECLINED = "no-lessons";

/** @param {string} name */
export const collectionPath = (name) => `v1/collections/${name}.json`;

/** @returns {Promise<Brief[]>} */
export async function fetchCollections() {
  const index = await fetchJson(collectionPath("index"), (it) => Array.isArray(it.collections));
  return index.collections;
}

/** Whether the player has finished no board, begun no collection, and not said no. */
const wantsLessons = () =>
  storedKeys(COLLECTED).length === 0 &&
  !storedKeys("pipstep:").some((key) => recall(key, ({ stars }) => stars > 0)) &&
  !onShelf(DEVICE, () => recall(DECLINED, Boolean));

/**
 * Shows the page's links to the collections that there are, and offers a newcomer the lessons. The
 * page does not wait for this, and does without it if it fails.
 */
export async function pointToCollections() {
  const names = (await fetchCollections().catch(() => [])).map(({ name }) => name);
  const hasLessons = names.includes(LESSONS);
  const shown = {
    ".with-collections": names.length > 0,
    ".with-lessons": hasLessons,
    "#offer": hasLessons && wantsLessons(),
  };
  for (const [selector, isShown] of Object.entries(shown)) {
    document.querySelectorAll(selector).forEach((it) => it.toggleAttribute("hidden", !isShown));
  }
  document.getElementById("decline")?.addEventListener("click", () => {
    onShelf(DEVICE, () => remember(DECLINED, true));
    document.getElementById("offer")?.remove();
  });
  if (hasLessons) keep([collectionPath(LESSONS)]);
}
