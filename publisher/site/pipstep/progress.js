// How far a player has got with a day's board. It is stored under the revision at which they
// began, and is read together with that of every other revision that had the same board.

import { fetchJson } from "../common/bundle.js";
import { say, sentences } from "../common/language.js";
import { dayKeys, packedAt, recall } from "../common/storage.js";

/**
 * @typedef {object} Progress
 * @property {string} route The try in hand.
 * @property {boolean} handedIn Whether they have pressed Finish on it.
 * @property {number} stars The most from any try.
 * @property {string} [best] The shortest finished route. Version 0.1.0 kept none.
 * @property {string} [first] The first finished route, which is the one that a game server counts.
 * @property {string} [wiped] The try that Start over or a merge has just put away, for Undo.
 * @property {number} [unaided] The stars that they had when they first took a hint, if they have.
 */

/** @typedef {Record<string, Record<string, string>>} Boards Codes, by corrected date and revision. */

/** @type {Progress} */
export const UNTRIED = { route: "", handedIn: false, stars: 0 };

/**
 * What was stored, if it is sound. May also throw.
 * @param {Progress} stored
 * @returns {Progress | undefined}
 */
export function soundProgress({ route, handedIn, stars, best, first, wiped, unaided }) {
  if (typeof route !== "string" || ![0, 1, 2, 3].includes(stars)) return undefined;
  const finished = [best, handedIn === true && route].find((one) => one && typeof one === "string");
  [first, wiped] = [first, wiped].map((one) => (typeof one === "string" ? one : undefined));
  const sound = {
    route,
    handedIn: handedIn === true,
    stars,
    best: finished || undefined,
    first,
    wiped,
  };
  return typeof unaided === "number" ? { ...sound, unaided } : sound;
}

/**
 * Whether so many stars took a hint.
 * @param {{stars: number, unaided?: number}} result
 */
export const isHinted = ({ stars, unaided = stars }) => stars > unaided;

/**
 * What a screen reader says of a result's stars, and the mark that follows them if they took a hint.
 * @param {string} words What it says of the stars alone.
 * @param {{stars: number, unaided?: number}} result
 */
export const markIfHinted = (words, result) =>
  isHinted(result)
    ? { label: sentences(words, say("hint.mark_label")), mark: say("hint.mark") }
    : { label: words, mark: "" };

/**
 * The try of `ours`, with the best result of both.
 * @param {Progress} ours
 * @param {Progress} theirs
 * @returns {Progress}
 */
export function withResults(ours, theirs) {
  const [best] = byLength([ours.best, theirs.best]);
  const stars = Math.max(ours.stars, theirs.stars);
  const results = { ...ours, stars, best, first: ours.first ?? theirs.first };
  if (ours.unaided === undefined && theirs.unaided === undefined) return results;
  return {
    ...results,
    unaided: Math.max(ours.unaided ?? ours.stars, theirs.unaided ?? theirs.stars),
  };
}

/** @param {(string | undefined | false)[]} routes */
const byLength = (routes) =>
  routes.flatMap((route) => route || []).sort((one, other) => one.length - other.length);

/** @param {Progress} progress */
const isAtPar = ({ route, best, stars }) => stars === 3 && route === best;

/** @param {Progress} progress */
const hasEnded = (progress) => progress.handedIn || isAtPar(progress);

/**
 * Whether the try of `ours` is the one to go on with. One that has ended is safe among the results,
 * so any in hand comes before it, but for an early copy of the very try that made par.
 * @param {Progress} ours
 * @param {Progress} theirs
 */
function isFurther(ours, theirs) {
  const reach = (/** @type {Progress} */ one, /** @type {Progress} */ other) => {
    if (hasEnded(one)) return 1 / (1 + one.route.length);
    const isEarlyCopy = isAtPar(other) && one.stars < 3 && other.route.startsWith(one.route);
    return isEarlyCopy ? 0 : one.route.length;
  };
  return reach(ours, theirs) > reach(theirs, ours);
}

/**
 * The best result of both, with the further try in hand and the other left for Undo.
 * @param {Progress} first It wins if they are level.
 * @param {Progress} second
 * @returns {Progress}
 */
export function mergeProgress(first, second) {
  const { route, handedIn } = isFurther(second, first) ? second : first;
  const tries = [first, second].flatMap((one) => [!hasEnded(one) && one.route, one.wiped]);
  const wiped = byLength(tries).findLast((other) => !route.startsWith(other));
  return { ...withResults(first, second), route, handedIn, wiped };
}

/**
 * @param {import("../common/bundle.js").Index} index
 * @param {{revision: number}[]} days
 * @returns {Promise<Boards>} Enough for `recallDay` to read these.
 */
export const fetchBoards = async (index, days) =>
  !index.preview && days.some(({ revision }) => revision > 1)
    ? fetchJson("pipstep/boards.json", (boards) => boards instanceof Object)
    : {};

/**
 * The progress on the day's board, the keys at which to go on keeping it, and any progress on boards
 * that a correction has replaced.
 * @param {import("../common/bundle.js").Index} index
 * @param {{date: string, revision: number, code?: string}} day
 * @param {Boards} boards
 */
export function recallDay(index, day, boards) {
  const keys = dayKeys("pipstep", index, day);
  // A draft can change without a new revision, so its progress goes by its code too.
  const ownKey = `${keys.pop()}${index.preview ? (day.code ?? "") : ""}`;
  const codes = boards[day.date] ?? {};
  const code = day.code ?? codes[day.revision];
  const same = keys.filter((_, earlier) => code !== undefined && codes[earlier + 1] === code);
  const others = index.preview ? [] : keys.filter((key) => !same.includes(key));

  /** @param {string[]} keys */
  function merged(keys) {
    const found = keys.flatMap((key) => recall(key, soundProgress) ?? []);
    return found.length > 0 ? found.reduce(mergeProgress) : UNTRIED;
  }
  const used = [...same, ownKey].filter(packedAt);
  return {
    progress: merged(used),
    keys: used.length > 0 ? used : [ownKey],
    replaced: merged(others),
  };
}
