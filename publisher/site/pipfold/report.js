// A first try at a day's tray, as it is reported.

import { reportsOf } from "../common/reports.js";
import { gameOf, tableOf } from "./match.js";
import { BOXES } from "./rules.js";

/** @import { Match } from "./match.js" */

/**
 * Each hold is its dice and a full stop, and each box a letter from a to m.
 * @param {import("./rules.js").Turn} turn
 */
const shortTurn = ({ holds, box }) =>
  holds.map((dice) => `${dice.join("")}.`).join("") + "abcdefghijklm"[BOXES.indexOf(box)];

/**
 * @param {import("../common/bundle.js").Index} index
 * @param {import("../common/bundle.js").Day} day
 * @returns {(before: Match | undefined, after: Match) => void} Is told of each of the player's moves.
 */
export function reportTray(index, day) {
  const { note, withdraw } = reportsOf("pipfold", index, day);
  return (before, after) => {
    if (after.moves.length === 0 || (before && tableOf(before).over)) return;
    if (after.advised) return withdraw();
    const { over, undoable } = tableOf(after);
    // A later report counts only if it goes on from this one, so a box that can be undone is left out.
    const game = gameOf(over ? after : { ...after, moves: after.moves.slice(0, undoable) });
    note({ game }, game.map(shortTurn).join(""), over);
  };
}
