// Which collections the site has, and the ways to them from its other pages.

import { address, fetchJson } from "./bundle.js";
import { set } from "./dom.js";
import { say } from "./language.js";
import { keep } from "./offline.js";
import { DEVICE, UNSHELVED, onShelf, recall, remember, shelves, storedKeys } from "./storage.js";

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

/** @param {string} key */
const hasStars = (key) => recall(key, ({ stars }) => stars > 0);

/**
 * Offers the lessons to a player who has begun them and not finished, or who has begun no collection
 * and finished no day, unless they have said no.
 * @param {Brief} lessons
 */
function offerLessons({ count }) {
  const collected = storedKeys(COLLECTED);
  const begun = collected.filter((key) => key.split(":")[2] === LESSONS);
  // Games from an earlier version may not be on their shelf yet.
  const hasPlayed = storedKeys("pipstep:").some(hasStars) || shelves().includes(UNSHELVED);
  const isNew = collected.length === 0 && !hasPlayed;
  const isUnfinished = begun.length > 0 && begun.filter(hasStars).length < count;
  const offer = document.getElementById("offer");
  if (!offer || !(isNew || isUnfinished) || onShelf(DEVICE, () => recall(DECLINED, Boolean)))
    return;
  if (isUnfinished) {
    const link = offer.querySelector("a") ?? offer;
    set(link, { href: address(`collections/?name=${LESSONS}`) });
    link.textContent = say("collection.back_to_lessons");
  }
  offer.hidden = false;
  offer.querySelector("button")?.addEventListener("click", () => {
    onShelf(DEVICE, () => remember(DECLINED, true));
    offer.remove();
  });
}

/**
 * Shows the page's links to the collections that there are. The page does not wait for this, and
 * does without it if it fails.
 */
export async function pointToCollections() {
  const all = await fetchCollections().catch(() => []);
  const lessons = all.find(({ name }) => name === LESSONS);
  const shown = { ".with-collections": all.length > 0, ".with-lessons": Boolean(lessons) };
  for (const [selector, isShown] of Object.entries(shown)) {
    document.querySelectorAll(selector).forEach((it) => it.toggleAttribute("hidden", !isShown));
  }
  if (!lessons) return;
  offerLessons(lessons);
  keep([collectionPath(LESSONS)]);
}
