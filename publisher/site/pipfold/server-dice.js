// Solo games for the leaderboard, whose dice the game server rolls.

import { today } from "../common/dates.js";
import { ask } from "../common/dialogs.js";
import { say, sentences } from "../common/language.js";
import { ACCOUNT, Refusal, askServer, owner, signedIn } from "../common/server.js";
import { settings } from "../common/settings.js";
import { forget, remember } from "../common/storage.js";
import { fairRow } from "./fair-dice.js";
import { NONE_HELD, afterRoll, afterScore, choicesOf, tableOf } from "./match.js";
import { placesOf } from "./rules.js";

/** @import { Match } from "./match.js" */
/** @typedef {ReturnType<typeof choicesOf> & {id: string, throws: number[][]}} Solo */

/** How the keys of finished games begin, while their last box waits to be sent. */
export const UNSENT_SOLO = `${ACCOUNT}:solo:`;

const BRIEFLY = { patience: 4000 };

/**
 * Whether the server is to throw this match's next roll.
 * @param {Match} match
 */
export const isForServer = ({ moves, serverId }) =>
  moves.length > 0 ? Boolean(serverId) : Boolean(signedIn()) && settings.joker === "standard";

/**
 * The match as the server has it.
 * @param {Match} match
 * @param {Solo} solo
 */
function replayed(match, { game, holds, throws }) {
  const rows = [...throws];
  match = { ...match, moves: [], held: NONE_HELD };
  for (const turn of [...game, { holds, box: "" }].slice(0, 13)) {
    for (const hold of [[], ...turn.holds]) {
      const held = placesOf(tableOf(match).dice, hold);
      match = afterRoll({ ...match, held }, rows.shift() ?? [], settings.sorted);
    }
    if (turn.box) match = afterScore(match, turn.box);
  }
  return match;
}

/** @param {Match} match */
async function fetchRoll(match) {
  const route = `solos/${match.serverId}`;
  // The choices up to a roll do not depend on how it falls.
  const choices = choicesOf(afterRoll(match, fairRow(), false));
  try {
    /** @type {Solo} */
    const { id, throws } = await (match.serverId
      ? askServer(`PUT ${route}`, choices, BRIEFLY)
      : askServer("POST solos", {}, BRIEFLY));
    return afterRoll({ ...match, serverId: id }, throws[throws.length - 1], settings.sorted);
  } catch (error) {
    // Another choice was sent first: on another device, or here, and its answer was lost.
    if (!(error instanceof Refusal && error.kind === "out_of_step")) throw error;
    return replayed(match, await askServer(`GET ${route}`, undefined, BRIEFLY));
  }
}

/**
 * The match after its next roll. Where the server cannot throw it, the match goes on without, but
 * one that is under way does so only if the player agrees.
 * @param {Match} match
 * @param {(match: Match) => void} playOn Takes up the match as this device's own.
 * @returns {Promise<Match | undefined>}
 */
export async function rollOnServer(match, playOn) {
  match = { ...match, begun: match.begun ?? today() };
  const wasSignedIn = signedIn();
  try {
    return await fetchRoll(match);
  } catch (error) {
    // The page is about to ask who is playing.
    if (wasSignedIn && !signedIn()) return undefined;
    const own = afterRoll({ ...match, serverId: undefined }, fairRow(), settings.sorted);
    if (!match.serverId) return own;
    // A guest has such a game only from an account that is gone.
    const kind = !owner() ? "no_such_game" : error instanceof Refusal ? error.kind : "silence";
    const why = ["signed_out", "no_such_game"].includes(kind) ? kind : "silence";
    const words = {
      question: say("solo.no_roll"),
      loss: sentences(say(`solo.${why}`), say("solo.loss")),
      yes: say("solo.play_on"),
      no: kind === "no_such_game" ? undefined : say("solo.wait"),
    };
    ask(words, () => playOn({ ...own, others: undefined }));
    return undefined;
  }
}

/**
 * Has a finished game's last box sent at the next sync, or takes it back.
 * @param {Match} match
 */
export function fileLastBox(match) {
  if (!match.serverId || !owner()) return;
  if (tableOf(match).over) remember(UNSENT_SOLO + match.serverId, choicesOf(match));
  else forget(UNSENT_SOLO + match.serverId);
}
