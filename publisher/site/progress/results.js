// Handing results to the game server. They are worked out from what is stored, so those that the
// player has claimed go too, and one that cannot be sent waits without a queue.

import { fetchJson, knownIndex, openedDays } from "../common/bundle.js";
import { addDays, today } from "../common/dates.js";
import { staysUnlogged } from "../common/reports.js";
import { ANSWERED, Refusal, askServer, signedIn } from "../common/server.js";
import { forget, recall, remember, storedKeys } from "../common/storage.js";
import { gameOf, tableOf } from "../pipfold/match.js";
import { recallTray } from "../pipfold/progress.js";
import { UNSENT_SOLO } from "../pipfold/server-dice.js";
import { fetchBoards, recallDay } from "../pipstep/progress.js";
import { firstTry } from "../pipstep/report.js";
import { DAY_KEY } from "./merge.js";
import { hashOf, recallLedger } from "./sync.js";

/** @import { Index } from "../common/bundle.js" */
/** @typedef {[request: string, content: unknown]} Result */

/** Refusals after which a result is still worth sending. */
const PASSING = ["early", "too_many", "signed_out", "cross_site"];

/**
 * @param {Index} index
 * @param {any} day
 * @returns {Result | undefined}
 */
function trayResult(index, day) {
  const { match } = recallTray(index, day, "daily");
  if (!match?.moves.length) return undefined;
  const request = `POST daily/${day.date}/pipfold`;
  if (!tableOf(match).over) return [`${request}/begun`, {}];
  return [request, { game: gameOf(match), tray: day.turns.flat(2).join("") }];
}

/**
 * @param {Index} index
 * @param {any} day
 * @param {import("../pipstep/progress.js").Boards} boards
 * @returns {Result | undefined}
 */
function boardResult(index, day, boards) {
  const route = firstTry(day, recallDay(index, day, boards).progress);
  return route ? [`POST daily/${day.date}/pipstep`, { route, code: day.code }] : undefined;
}

/**
 * Throws unless the server has taken it, or never will.
 * @param {Result} result
 */
const send = (result) =>
  askServer(...result).catch((error) => {
    if (!(error instanceof Refusal) || PASSING.includes(error.kind)) throw error;
  });

/**
 * What is stored of each game on each day that may be open.
 * @param {Index} index
 */
function recentDays(index) {
  /** @type {Record<string, unknown[]>} */
  const days = {};
  const todays = [today(), recallLedger().today ?? today()];
  const dates = todays.flatMap((date) => [-1, 0, 1].map((days) => addDays(date, days)));
  for (const key of storedKeys("pip")) {
    const [, game, calendar, date] = key.match(DAY_KEY) ?? [];
    if (calendar !== index.calendar || !dates.includes(date)) continue;
    // Of a tray in hand, the server is told only that it is begun.
    const stored = recall(key, (stored) =>
      stored.mode && !tableOf(stored).over ? stored.begun : stored,
    );
    if (!key.endsWith(":practice")) (days[`${game}/${date}`] ??= []).push(stored);
  }
  return Object.entries(days).map(([name, stored]) => [name, hashOf(stored)]);
}

/**
 * Sends them all at once, since the page may be closing. Says whether there were any.
 * @param {string} player
 */
export async function sendResults(player) {
  const index = await knownIndex();
  // After any wait, another owner's shelf may be open.
  const hasLeft = () => signedIn()?.player !== player;
  if (hasLeft()) return false;
  dispatchEvent(new Event("sending"));
  const answered = recall(ANSWERED, (kept) => ({ ...kept })) ?? {};
  const days = recentDays(index);
  const sendDay = async (/** @type {string[]} */ [name, hash]) => {
    const path = `v1/${name}.json`;
    const day = openedDays.get(path) ?? (await fetchJson(path, ({ par }) => par));
    const boards = name.startsWith("pipstep") && (await fetchBoards(index, [day]));
    if (hasLeft()) return;
    const result = boards ? boardResult(index, day, boards) : trayResult(index, day);
    if (result) await send([result[0] + (staysUnlogged(name) ? "?logged=false" : ""), result[1]]);
    if (hasLeft()) return;
    answered[name] = hash;
    remember(ANSWERED, Object.fromEntries(days.map(([name]) => [name, answered[name]])));
  };
  const sendSolo = async (/** @type {string} */ key) => {
    await send([`PUT solos/${key.slice(UNSENT_SOLO.length)}`, recall(key, (moves) => moves)]);
    if (!hasLeft()) forget(key);
  };
  const outcomes = await Promise.allSettled([
    ...days.filter(([name, hash]) => answered[name] !== hash).map(sendDay),
    ...storedKeys(UNSENT_SOLO).map(sendSolo),
  ]);
  for (const outcome of outcomes) {
    if (outcome.status === "rejected" && outcome.reason.kind !== "early") throw outcome.reason;
  }
  return outcomes.length > 0;
}
