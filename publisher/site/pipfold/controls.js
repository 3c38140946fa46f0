// The table's buttons and keys.

import { byId } from "../common/dom.js";
import { listenForKeys, openDialog } from "../common/frame.js";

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
  // From the button, the card is a few Tabs away.
  const rollByKey = () => {
    byId("roll").focus({ preventScroll: true });
    actions.roll();
  };
  /** @type {Record<string, () => void>} */
  const keys = { " ": rollByKey, u: actions.undo, h: actions.advise };
  for (const place of [0, 1, 2, 3, 4]) keys[place + 1] = () => actions.toggle(place);
  listenForKeys({ ...keys, escape: () => openDialog("menu") });

  // Space presses the focused button, so a click must not leave the focus on a die.
  byId("table").addEventListener("click", (event) => {
    if (event.detail > 0) byId("roll").focus({ preventScroll: true });
  });
}
