// Every way to move the die: swipes, taps, buttons and keys.

import { button, byId } from "../common/dom.js";
import { listenForKeys } from "../common/keys.js";
import { say } from "../common/language.js";
import { isSecondTap } from "../common/presses.js";
import { ROLLS } from "./rules.js";

/** @import { Roll } from "./rules.js" */
/**
 * @typedef {object} Actions
 * @property {(roll: Roll) => void} roll
 * @property {() => void} undo
 * @property {() => void} restart
 * @property {() => void} preview
 * @property {() => void} hint
 * @property {() => void} finish
 */

const KEYS = {
  U: ["arrowup", "w"],
  D: ["arrowdown", "s"],
  L: ["arrowleft", "a"],
  R: ["arrowright", "d"],
};

/** A finger that travels less than this, in pixels, has tapped. */
const SWIPE = 24;

/**
 * @param {ReturnType<typeof import("./board.js").drawBoard>} picture
 * @param {boolean} hasHints
 * @param {Actions} actions
 */
export function wireControls(picture, hasHints, actions) {
  /** @type {Record<string, () => void>} */
  const keys = {
    z: actions.undo,
    backspace: actions.undo,
    f: actions.preview,
    h: actions.hint,
    enter: actions.finish,
  };
  for (const roll of ROLLS) {
    byId(`roll-${roll}`).addEventListener("click", () => actions.roll(roll));
    for (const key of KEYS[roll]) keys[key] = () => actions.roll(roll);
  }
  listenForKeys(keys);
  byId("board").tabIndex = -1;
  for (const name of /** @type {const} */ (["undo", "restart", "preview", "finish"])) {
    byId(name).addEventListener("click", actions[name]);
  }
  if (hasHints) {
    const attributes = { id: "hint", "aria-keyshortcuts": "H" };
    byId("restart").before(button(say("hint.button"), actions.hint, attributes));
  }

  /** @type {PointerEvent | undefined} */
  let pressed;
  picture.element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    pressed = event;
    picture.element.setPointerCapture(event.pointerId);
  });
  picture.element.addEventListener("pointerup", (event) => {
    if (event.pointerId !== pressed?.pointerId) return;
    const [x, y] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
    const target = Math.hypot(x, y) < SWIPE ? picture.targetOf(pressed) : swipe(x, y);
    pressed = undefined;
    // The second tap on a square finds the die there.
    if (target === "die" && !isSecondTap(event)) actions.preview();
    else if (target && target !== "die") actions.roll(target);
  });
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {Roll}
 */
function swipe(x, y) {
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? "R" : "L";
  return y > 0 ? "D" : "U";
}
