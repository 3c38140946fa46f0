// The table's buttons and keys.

import { ask, openDialog } from "../common/dialogs.js";
import { byId, set } from "../common/dom.js";
import { focusGame, listenForKeys } from "../common/keys.js";
import { say } from "../common/language.js";
import { tableOf } from "./match.js";

/**
 * @typedef {object} Actions
 * @property {() => void} roll
 * @property {(place: number) => void} toggle
 * @property {() => void} undo
 * @property {() => void} advise
 */

/** @param {Actions} actions */
export function wireControls(actions) {
  for (const name of /** @type {const} */ (["roll", "undo", "advise"])) {
    byId(name).addEventListener("click", actions[name]);
  }
  /** @type {Record<string, () => void>} */
  const keys = { " ": actions.roll, u: actions.undo, h: actions.advise };
  for (const place of [0, 1, 2, 3, 4]) keys[place + 1] = () => actions.toggle(place);
  listenForKeys({ ...keys, escape: () => openDialog("menu") });

  // Space presses the focused button, so a click must not leave the focus on a die or a name.
  byId("game").addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && !(target instanceof Element && target.closest("#result"))) focusGame();
  });
}

/**
 * Shows the menu's first button.
 * @param {string} label
 * @param {() => void} action
 */
export function offerInMenu(label, action) {
  set(byId("new-game"), { hidden: false }).textContent = label;
  byId("new-game").addEventListener("click", () => {
    /** @type {HTMLDialogElement} */ (byId("menu")).close();
    action();
  });
}

/**
 * Offers to give up a match. It asks first if there is anything to lose.
 * @param {() => import("./match.js").Match | undefined} current
 * @param {() => void} startAfresh
 */
export function offerAbandon(current, startAfresh) {
  const words = {
    question: say("table.abandon_question"),
    loss: say("table.abandon_loss"),
    yes: say("table.abandon_yes"),
    no: say("game.keep_playing"),
  };
  offerInMenu(say("table.abandon"), () => {
    const match = current();
    if (match && match.moves.length > 0 && !tableOf(match).over) ask(words, startAfresh);
    else startAfresh();
  });
}
