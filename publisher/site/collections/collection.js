// Reading a collection, and naming its parts in the site's language.

import { Trouble, fetchJson } from "../common/bundle.js";
import { LESSONS, collectionPath, fetchCollections } from "../common/collections.js";
import { say } from "../common/language.js";

/** @import { Solution } from "../pipstep/legs.js" */
/** @import { Puzzle } from "../pipstep/game.js" */
/** @typedef {Puzzle & {code: string, solution: Solution}} Collected */
/**
 * @typedef {object} Chapter
 * @property {string} title
 * @property {string} [text]
 * @property {string} [trick]
 * @property {{code: string, route: string}} [example]
 * @property {Collected[]} boards
 */
/** @typedef {{name: string, title: string, chapters: Chapter[]}} Collection */

/** @param {{name: string, title: string}} collection */
export const titleOf = ({ name, title }) => (name === LESSONS ? say("lesson.title") : title);

/** @param {Collection} collection */
export const boardsOf = ({ chapters }) => chapters.flatMap(({ boards }) => boards);

/**
 * The address of a collection's page, or of one of its boards.
 * @param {string} name
 * @param {number} [number]
 */
export const linkTo = (name, number) => `?name=${name}${number ? `&board=${number}` : ""}`;

/** @param {Chapter} chapter */
function translated(chapter) {
  const own = (/** @type {string} */ part) => say(`lesson.${chapter.trick}_${part}`);
  return chapter.trick ? { ...chapter, title: own("title"), text: own("text") } : chapter;
}

/**
 * One that the site's list is known to have.
 * @param {string} name
 * @returns {Promise<Collection>}
 */
export async function fetchListed(name) {
  const isSound = (/** @type {Collection} */ file) =>
    file.name === name && boardsOf(file).every((it) => it.chips.length && it.solution.route);
  const file = await fetchJson(collectionPath(name), isSound);
  return { name, title: titleOf(file), chapters: file.chapters.map(translated) };
}

/** @param {string} name As an address gives it. */
export async function fetchCollection(name) {
  if ((await fetchCollections()).some((it) => it.name === name)) return fetchListed(name);
  throw new Trouble(say("collection.missing"), [{ label: say("collection.all"), href: "./" }]);
}
