// How far a player has got with a collection. A board's progress is stored under its code, so it stays
// with the board wherever a new revision puts that.

import { COLLECTED } from "../common/collections.js";
import { recall, remember, storedKeys } from "../common/storage.js";
import { UNTRIED, soundProgress } from "../pipstep/progress.js";

/** @import { Index } from "../common/bundle.js" */
/** @import { Progress } from "../pipstep/progress.js" */
/** @import { Collected } from "./collection.js" */

/** How the key of the board that was last played ends. No code does. */
export const LAST = "last";

/**
 * What was stored there, if it is sound.
 * @param {{code: unknown}} stored
 */
export const soundLast = ({ code }) => (typeof code === "string" ? { code } : undefined);

/**
 * An account takes only letters, digits, `_`, `-` and `:` in a key.
 * @param {string} code
 */
const spell = (code) => code.replaceAll(".", "_").replaceAll("#", "x").replace(/[/:]/g, "-");

/**
 * @param {Index} index
 * @param {string} name The collection's.
 */
export function progressIn(index, name) {
  const stem = `${COLLECTED}${index.preview ? "preview" : index.calendar}:${name}:`;
  const of = (/** @type {Collected} */ { code }) =>
    recall(stem + spell(code), soundProgress) ?? UNTRIED;

  return {
    of,

    isBegun: () => storedKeys(stem).length > 0,

    /**
     * @param {Collected} board
     * @param {Progress} progress
     */
    store({ code }, progress) {
      remember(stem + spell(code), progress);
      remember(stem + LAST, { code });
    },

    /**
     * The first board without a star, from the one last played on and then from the beginning.
     * @param {Collected[]} boards
     */
    next(boards) {
      const last = recall(stem + LAST, soundLast);
      const from = boards.findIndex(({ code }) => code === last?.code);
      return [...boards.slice(Math.max(from, 0)), ...boards].find((it) => of(it).stars === 0);
    },
  };
}
