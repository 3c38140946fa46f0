// Starts a match, shows its result, and follows play that went on elsewhere.

import { announce, button, byId, html } from "../common/dom.js";
import { focusGame } from "../common/keys.js";
import { say } from "../common/language.js";
import { pack } from "../common/packing.js";
import { shield } from "../common/presses.js";
import { roll, score, toggle, undo } from "./actions.js";
import { wireControls } from "./controls.js";
import { advise, goOn } from "./engine-steps.js";
import { tableOf } from "./match.js";
import { Play } from "./play.js";
import { isUndone, roomNews } from "./words.js";

/** @import { Match } from "./match.js" */
/** @import { Venue } from "./play.js" */

/** How much longer a tab waits while another is playing the house's turn. */
const DEFERENCE = 1500;

/**
 * @param {Match} match
 * @param {Venue} venue
 * @returns {(match: Match) => void} Takes up another match, or play that went on elsewhere.
 */
export function startGame(match, venue) {
  /** @type {Play} */
  const play = new Play(match, venue, {
    toggle: (place) => toggle(play, place),
    score: (box) => score(play, box),
    settled(delay) {
      result.show();
      goOn(play, delay);
    },
  });
  const result = drawResult(play);
  wireControls({
    roll: () => roll(play),
    toggle: (place) => toggle(play, place),
    undo: () => undo(play),
    advise: () => advise(play),
  });
  addEventListener("settings", () => play.settle());
  for (const event of ["blur", "pagehide", "sending"]) addEventListener(event, result.letStand);
  byId("game").hidden = false;
  play.settle();
  return (newer) =>
    venue.send ? followRoom(play, newer, result.letStand) : followTab(play, newer);
}

/** @param {Play} play */
function drawResult(play) {
  const panel = byId("result");
  const undoLast = button("", () => undo(play));
  return {
    /** Fills the panel as the match ends, and hides it until then. */
    show() {
      const { match, table } = play;
      if (table.over && panel.hidden) {
        const { summary, awards, next } = play.venue.conclude(match, table);
        undoLast.textContent = say(match.others ? "result.other_try" : "result.undo_last_box");
        const steps = html(
          "p",
          { class: "row steps" },
          ...next,
          ...(play.mayUndo ? [undoLast] : []),
        );
        panel.replaceChildren(...summary, steps, ...awards);
        if (play.isOwnMove) {
          shield(panel);
          scrollTo(0, 0);
        }
      }
      panel.hidden = !play.table.over;
    },
    /** A result stands once it is sent, or the player has left it and may have practised the tray. */
    letStand() {
      if (!play.table.over || !play.isOwnMove) return;
      play.isOwnMove = false;
      if (document.activeElement === undoLast) focusGame();
      undoLast.remove();
      play.show();
    },
  };
}

/**
 * @param {Play} play
 * @param {Match} newer As another tab has stored it.
 */
function followTab(play, newer) {
  if (pack(newer) === pack(play.match)) return;
  play.tray.skip();
  [play.match, play.table, play.advice, play.isOwnMove] = [newer, tableOf(newer), [], false];
  byId("result").hidden = true;
  // If the other tab is still there, it plays the house's turns and fetches the advice.
  play.settle(DEFERENCE);
}

/**
 * @param {Play} play
 * @param {Match} newer As the room has it, with every wish answered.
 * @param {() => void} letStand Makes the result final.
 */
function followRoom(play, newer, letStand) {
  const [earlier, wasOver] = [play.match, play.table.over];
  newer = { ...newer, advised: earlier.advised };
  if (!play.awaitsServer && JSON.stringify(newer) === JSON.stringify(earlier)) return;
  play.awaitsServer = false;
  if (newer.moves.length === earlier.moves.length + 1) return play.move(newer);
  play.tray.skip();
  if (newer.isFinal) letStand();
  if (newer.moves !== play.match.moves) byId("result").hidden = true;
  play.take(newer);
  const words = roomNews(earlier, play.match, play.table);
  if (words) announce(words);
  play.settle();
  const { match, table } = play;
  const { name, afar } = match.seats[table.seat];
  if (afar && isUndone(earlier, match))
    byId("prompt").textContent = say("table.took_back", { name });
  if (table.over !== wasOver) focusGame();
}
