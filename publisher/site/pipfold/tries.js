// Merging two matches that want one place. The one that has got further takes it, and the other
// waits behind it for Undo.

import { idOf, newMatch, tableOf } from "./match.js";
import { recallRecords } from "./records.js";
import { inOrder } from "./rules.js";

/** @import { Match } from "./match.js" */

/**
 * What happened in a match, wherever its dice lay.
 * @param {Match} match
 */
function trailOf({ moves }) {
  const steps = moves.map((move) =>
    "box" in move ? move.box : inOrder(move.dice.map((die, at) => (move.held[at] ? -die : die))),
  );
  return steps.map((step) => `${step};`).join("");
}

/**
 * Whether `later` is `earlier`, or has gone on from it.
 * @param {Match} later
 * @param {Match} earlier
 */
const continues = (later, earlier) => trailOf(later).startsWith(trailOf(earlier));

/**
 * Whether Stats has this game already, so that no copy of it need be kept.
 * @param {Match} match
 */
const isRecorded = (match) =>
  ["solo", "house"].includes(match.mode) &&
  recallRecords().some(({ id, date }) => date === match.begun && id.startsWith(idOf(match)));

/**
 * A day has one first try, so there a finished game comes before all. Elsewhere one in hand does.
 * @param {Match} match
 */
function reachOf(match) {
  if (tableOf(match).over) return match.mode === "daily" ? Infinity : 0.5;
  return isRecorded(match) ? -1 : match.moves.length;
}

/**
 * @param {Match} first It wins if they are level.
 * @param {Match} second
 */
export function further(first, second) {
  const [ours, theirs] = [reachOf(first), reachOf(second)];
  if (ours >= 0 && continues(first, second)) return first;
  if (theirs >= 0 && continues(second, first)) return second;
  return theirs > ours ? second : first;
}

/**
 * @param {Match} first
 * @param {Match} second
 * @returns {Match}
 */
export function mergeMatches(first, second) {
  const best = further(first, second);
  const winner = reachOf(best) < 0 ? newMatch(best.mode, best.seats) : best;
  const all = [first, second].flatMap((match) => [match, ...(match.others ?? [])]);
  const kept = [winner];
  for (const match of all.sort((one, other) => other.moves.length - one.moves.length)) {
    const isNeedless = kept.some((other) => continues(other, match)) || isRecorded(match);
    if (!isNeedless) kept.push({ ...match, others: undefined });
  }
  return { ...winner, others: kept.length > 1 ? kept.slice(1) : undefined };
}

/**
 * Brings back the first of a match's other tries. The one that gives way is kept in turn, unless
 * it has less to it, so that Undo never costs the further of the two.
 * @param {Match} match
 * @returns {Match}
 */
export function afterSwap({ others: [next, ...others] = [], ...match }) {
  if (tableOf(match).over || match.moves.length > next.moves.length) others.push(match);
  return { ...next, others: others.length > 0 ? others : undefined };
}
