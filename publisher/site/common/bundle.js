// Reading the bundle, and saying plainly why a day cannot be had.

import { isDate, openDates, spell, today } from "./dates.js";
import { say } from "./language.js";

/** @typedef {"pipstep" | "pipfold"} GameName */
/**
 * @typedef {object} Index
 * @property {string} calendar
 * @property {string} launch
 * @property {string | null} first
 * @property {string | null} last
 * @property {string | null} solutions_through
 * @property {boolean} [preview]
 */
/**
 * What both games' files say of their day.
 * @typedef {object} Day
 * @property {string} date
 * @property {number} number
 * @property {number} revision
 * @property {string} [title]
 * @property {number} par
 * @property {{label: string}} difficulty
 */
/** @typedef {{label: string, href: string}} Way */

/** The bundle's root, wherever it is hosted. */
export const ROOT = new URL("..", import.meta.url);

/** @param {string} path */
export const address = (path) => new URL(path, ROOT).href;

/** Something that stops a page, in words for the player. */
export class Trouble extends Error {
  /**
   * @param {string} message
   * @param {Way[]} ways What they can do instead.
   * @param {boolean} mayPass Whether it is worth trying again.
   */
  constructor(message, ways = [], mayPass = ways.length === 0) {
    super(message);
    this.ways = ways;
    this.mayPass = mayPass;
  }
}

const garbled = () => new Trouble(say("trouble.garbled"));

/** Milliseconds of silence after which a request is given up. A slow one goes on. */
const PATIENCE = 10_000;

/** Whether the last file came from worker.js's copy, for want of a network. */
let isCutOff = false;
/** Whether the host has said that it has a game server. */
let isServerThere = false;

/** @param {string} path */
export async function fetchBytes(path) {
  const request = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), PATIENCE);
  };
  try {
    wait();
    // Whatever the host's cache rules, a correction must reach the player.
    const reply = await fetch(address(path), { cache: "no-cache", signal: request.signal });
    isCutOff = reply.headers.has("pipmill-copy");
    isServerThere ||= reply.headers.has("pipmill-api");
    if (reply.ok && reply.body) {
      const reader = reply.body.getReader();
      const chunks = [];
      for (let read; !(read = await reader.read()).done; wait()) chunks.push(read.value);
      return await new Blob(chunks).arrayBuffer();
    }
  } catch {
    throw new Trouble(say("trouble.unreachable"));
  } finally {
    clearTimeout(timer);
  }
  throw new Trouble(say("trouble.unavailable"));
}

/**
 * @param {string} path
 * @param {(document: any) => unknown} isSound May also throw to say no.
 * @returns {Promise<any>}
 */
export async function fetchJson(path, isSound) {
  const text = new TextDecoder().decode(await fetchBytes(path));
  try {
    const document = JSON.parse(text);
    if (isSound(document)) return document;
  } catch {
    // Many hosts answer a missing file with their home page.
  }
  throw garbled();
}

/** @type {Index | undefined} */
let lastIndex;

/** @type {Promise<any> | undefined} */
let awaitedIndex;

async function readIndex() {
  awaitedIndex ??= fetchJson("v1/index.json", ({ launch }) => isDate(launch));
  return (lastIndex = await awaitedIndex.finally(() => (awaitedIndex = undefined)));
}

/**
 * The index as this page last saw it.
 * @returns {Promise<Index>}
 */
export const knownIndex = async () => lastIndex ?? readIndex();

/** Whether there are accounts here. A static host is never asked for any. */
export const hasServer = async () => !(await knownIndex()).preview && isServerThere;

/** @type {Map<string, any>} The day that this page has opened, by its file's path. */
export const openedDays = new Map();

/** @returns {Promise<Index & {first: string, last: string}>} */
export async function fetchIndex() {
  const index = await readIndex();
  if (index.last === null) throw notLaunched(index);
  return index;
}

/** @param {Index} index */
export const notLaunched = (index) =>
  new Trouble(say("trouble.not_launched", { date: spell(index.launch) }), [
    { label: say("trouble.play_solo"), href: address("pipfold/?mode=solo") },
  ]);

/**
 * @param {GameName} game
 * @param {string | null} asked A date, or null for today.
 * @param {(day: any) => unknown} isPlayable
 * @returns {Promise<{index: Index, day: any}>}
 */
export async function fetchDay(game, asked, isPlayable) {
  const date = asked ?? today();
  const index = await fetchIndex();
  const latest = asked ? openDates().last : date;
  if (latest < index.launch && !index.preview) throw notLaunched(index);
  const isEarly = date > latest && !index.preview;
  if (!isDate(date) || date < index.first || date > index.last || isEarly) {
    const nearest = [index.first, today(), index.last].sort()[1];
    const label = say("trouble.play_day", { date: spell(nearest, { dateStyle: "long" }) });
    const ways = [{ label, href: address(`${game}/?date=${nearest}`) }];
    if (!isDate(date)) throw new Trouble(say("trouble.no_date"), ways);
    const why = (/** @type {string} */ how) => say(`trouble.${game}_${how}`, { date: spell(date) });
    if (isEarly && date <= index.last) throw new Trouble(why("early"), ways);
    if (isCutOff && !isEarly && date > index.last) throw new Trouble(why("offline"), ways, true);
    // Today's may only be late.
    throw new Trouble(why("missing"), ways, date === today());
  }
  const path = `v1/${game}/${date}.json`;
  const day = await fetchJson(
    path,
    (day) => day.date === date && day.par > 0 && day.difficulty.label && isPlayable(day),
  );
  openedDays.set(path, day);
  return { index, day };
}

/**
 * @param {Index} index
 * @param {string} date
 */
export const hasSolutions = (index, date) => date <= (index.solutions_through ?? "");
