// Asking the server, and the shapes of its answers.

/**
 * @typedef {object} Outline
 * @property {string} today
 * @property {string} launch
 * @property {string} first
 * @property {string | null} last
 * @property {string | null} released_through
 * @property {number} seen The latest history entry.
 * @property {string | null} undoable
 * @property {string | null} undoable_by
 * @property {string | null} redoable
 * @property {string} who
 */
/** @typedef {{name: string, count: number, points: number}} Part */
/**
 * @typedef {object} Puzzle
 * @property {string} code
 * @property {number} par
 * @property {number} routes
 * @property {number} walk
 * @property {{score: number, label: string, parts: Part[]}} difficulty
 * @property {number | null} [par_rate] By the fitted model, if one is in force.
 */
/** @typedef {Puzzle & {route: string, themes: string[]}} Solved */
/** @typedef {{idea: string, slack: number, chip_by_chip: number, walkthrough: string[]}} Explanation */
/** @typedef {{origin: string, sketched: boolean, revision: number, waiver: {reason: string} | null, waived: string[]}} Past */
/** @typedef {{ceiling: number, house: Record<string, number>, difficulty: {score: number, label: string}}} Tray */
/**
 * @typedef {object} Day
 * @property {string} date
 * @property {number | null} number
 * @property {"draft" | "released"} state
 * @property {string} tier
 * @property {string | null} title
 * @property {string | null} note
 * @property {boolean} locked
 * @property {boolean} approved
 * @property {string | null} approved_by
 * @property {(Puzzle & Past) | null} pipstep
 * @property {Tray | null} pipfold
 */
/** @typedef {{date: string | null, game: string | null, severity: string, message: string}} Finding */
/** @typedef {string | number | boolean | null | Record<string, string | number | null>} Content */
/** @typedef {{date: string | null, field: string, before: Content, after: Content}} DayChange */
/**
 * @typedef {object} Change
 * @property {string} action
 * @property {number | null} entry
 * @property {boolean} dry_run
 * @property {DayChange[]} changes
 * @property {string[]} notices
 */
/**
 * @typedef {object} Entry
 * @property {number} id
 * @property {string} at
 * @property {string} who
 * @property {string} action
 * @property {string | null} reason
 * @property {boolean} undone
 * @property {boolean} undoable
 * @property {DayChange[]} changes
 */
/** @typedef {Puzzle & {id: number, idea: string, author: string, note: string | null, fits: string[]}} Banked */
/** @typedef {Record<string, string | number | boolean | undefined>} Query */

/** What the server would not do, and why. */
export class Refusal extends Error {
  /** @param {{message: string, kind?: string, grouped?: Finding[], waivable?: boolean}} error */
  constructor({ message, kind, grouped = [], waivable = false }) {
    super(message);
    this.kind = kind;
    this.findings = grouped;
    this.waivable = waivable;
  }
}

/**
 * @param {string} path
 * @param {Query} query Empty values are left out.
 */
export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return `api/${path}?${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}

/**
 * @param {string} path
 * @param {Query} query
 * @param {RequestInit} request
 * @returns {Promise<any>}
 */
export async function ask(path, query = {}, request = {}) {
  const reply = await fetch(address(path, query), request).catch(() => {
    throw new Refusal({
      message: "The desk has closed. Start pipmill desk, and open its address.",
    });
  });
  if (reply.ok) return reply.json();
  const isJson = reply.headers.get("content-type") === "application/json";
  throw new Refusal(isJson ? (await reply.json()).error : { message: await reply.text() });
}
