// A room's game, on the same table as every other.

import { button, html, offer } from "../../common/dom.js";
import { say } from "../../common/language.js";
import { settings } from "../../common/settings.js";
import { startGame } from "../game.js";
import { drawMatchResult } from "../result.js";
import { newAwards } from "./record.js";
import { asMatch, heldOnServer } from "./view.js";

/** @import { Room } from "./view.js" */

/**
 * @param {Room} room It has both its players.
 * @param {(move: object) => void} send
 * @returns {(room: Room) => void} Shows the room as it now is.
 */
export function sitAtTable(room, send) {
  let { sorted } = settings;
  let match = asMatch(room, sorted);
  const rematch = button("", askForRematch, { id: "rematch", class: "primary" });
  const elsewhere = html(
    "a",
    { class: "button primary", href: "?mode=friend" },
    say("room.another"),
  );

  function askForRematch() {
    if (!room.seats[room.you].rematch) send({ type: "rematch", step: room.step });
  }

  function offerRematch() {
    const [own, friend] = [room.seats[room.you], room.seats[1 - room.you]];
    const label = friend.rematch ? "room.rematch_accept" : "room.rematch";
    rematch.textContent = say(own.rematch ? "room.rematch_asked" : label);
    offer(rematch, !own.rematch);
    [rematch.hidden, elsewhere.hidden] = [friend.left, !friend.left];
  }

  const follow = startGame(match, {
    send({ held, ...move }) {
      send({ ...move, step: room.step, held: held && heldOnServer(held, room, sorted) });
    },
    conclude(match, table) {
      return {
        summary: drawMatchResult(match, table),
        awards: newAwards(),
        next: [rematch, elsewhere],
      };
    },
  });

  /** @param {Room} newer */
  function show(newer) {
    const isSameStep = newer.step === room.step;
    if (!isSameStep) sorted = settings.sorted;
    // Advice lasts for as long as the moves are the very same.
    match = { ...asMatch(newer, sorted), ...(isSameStep && { moves: match.moves }) };
    room = newer;
    offerRematch();
    follow(match);
  }

  offerRematch();
  return show;
}
