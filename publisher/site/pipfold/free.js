// Games with random dice: solo, against the house, and pass and play.

import { today } from "../common/dates.js";
import { button, byId } from "../common/dom.js";
import { focusGame } from "../common/keys.js";
import { say } from "../common/language.js";
import { signedIn } from "../common/server.js";
import { holdGame, remember, watch } from "../common/storage.js";
import { offerAbandon } from "./controls.js";
import { startGame } from "./game.js";
import { idOf, newMatch } from "./match.js";
import { recallMatch } from "./progress.js";
import { dropRecord } from "./records.js";
import { drawMatchResult, record } from "./result.js";
import { total } from "./rules.js";
import { fileLastBox, isForServer, rollOnServer } from "./server-dice.js";
import { askForSeats } from "./setup.js";
import { mergeMatches } from "./tries.js";

/** @import { Match, Seat, Table } from "./match.js" */

/**
 * @param {Match} match
 * @param {Table} table
 * @returns {import("./records.js").Played}
 */
function asPlayed(match, { cards }) {
  const scores = match.seats.flatMap(({ house }, seat) =>
    house ? [[house, total(cards[seat])]] : [],
  );
  const rivals = Object.fromEntries(scores);
  return { id: idOf(match), date: match.begun ?? today(), card: cards[0], rivals };
}

/** @param {Match} match */
function sayWhoRolls(match) {
  if (match.mode !== "solo") return;
  const words = say(isForServer(match) ? "solo.ranked" : "solo.unranked");
  byId("heading").textContent = signedIn() ? words : "";
}

/** @param {"solo" | "house" | "pass"} mode */
export function playFreely(mode) {
  const key = `pipfold:${mode}`;
  const stored = () => recallMatch(key, mode);
  const held = holdGame(stored, (match) => remember(key, match), mergeMatches);
  // On a shared device there is no telling whose records these are.
  const counts = mode !== "pass";
  /** @type {((match: Match) => void) | undefined} */
  let resume;

  /** @type {import("./play.js").Venue} */
  const venue = {
    rollAfar: (match) =>
      mode === "solo" && isForServer(match) ? rollOnServer(match, goOnWith) : undefined,
    save,
    conclude(match, table) {
      fileLastBox(match);
      const awards = counts ? record(asPlayed(match, table)) : [];
      const next = [button(say("game.play_again"), () => begin(match.seats), { class: "primary" })];
      if (mode !== "solo") next.push(button(say("result.change_players"), startAfresh));
      return { summary: drawMatchResult(match, table), awards, next };
    },
    reopen(match) {
      fileLastBox(match);
      if (counts) dropRecord(idOf(match));
    },
  };

  /** @param {Match} match */
  function save(match) {
    held.save(match);
    sayWhoRolls(match);
  }

  /** @param {Match} match */
  function sitDown(match) {
    document.getElementById("setup")?.remove();
    if (resume) resume(match);
    else resume = startGame(match, venue);
    byId("game").hidden = false;
    sayWhoRolls(match);
  }

  /** @param {Match} match */
  function goOnWith(match) {
    save(match);
    sitDown(match);
  }

  /** @param {Seat[]} [seats] */
  function begin(seats) {
    goOnWith(newMatch(mode, seats));
    focusGame();
  }

  function startAfresh() {
    if (mode === "solo") return begin();
    const seats = stored()?.seats;
    remember(key, null);
    // This stops a house player who is in the middle of a turn.
    resume?.(newMatch(mode, seats));
    byId("game").hidden = true;
    if (!document.getElementById("setup")) askForSeats(mode, seats, begin);
  }

  function takeUp() {
    const match = held.takeUp();
    if (match) sitDown(match);
    return match;
  }

  offerAbandon(stored, startAfresh);
  const follow = () => takeUp() || startAfresh();
  watch(follow);
  follow();
}
