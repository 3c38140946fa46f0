// One press does one thing. A key presses whichever control names it in `aria-keyshortcuts`, and
// most go on working in a playtest.

import { inTurn } from "./desk.js";
import { byId } from "../site/common/dom.js";

/** A player's fingers take these for undo, or for up and left. */
const NOT_IN_A_PLAYTEST = ["U", "L"];
/** Here, quick clicks are meant one by one. */
const REPEATABLE = ".easel, .palette, .walkthrough, #back";

/**
 * The key as a shortcut names it, unless it belongs to a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function shortcut(event) {
  const target = /** @type {Element} */ (event.target);
  const typing = target.closest("textarea, select, input:not([type=range], [type=checkbox])");
  const asking = [document, target.ownerDocument].some((page) =>
    page.querySelector("dialog[open]"),
  );
  if (typing || asking || event.ctrlKey || event.metaKey || event.altKey) return undefined;
  return event.key.length === 1 ? event.key.toUpperCase() : event.key;
}

/** @param {string} key */
const controlFor = (key) => document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);

/** @param {string} key */
function press(key) {
  const control = controlFor(key);
  if (control instanceof HTMLElement && !control.ariaDisabled) control.click();
}

/** @param {Window} view The desk's window, or a playtest's. */
export function listenForShortcuts(view) {
  view.addEventListener("keydown", (event) => {
    const key = shortcut(event);
    if (event.key === "Escape" && !key && !document.querySelector("dialog[open]")) {
      // Out of a field, and back to where the keys work.
      /** @type {HTMLElement} */ (document.querySelector("[data-first]") ?? byId("page")).focus();
    }
    if (!key || event.repeat || event.defaultPrevented) return;
    if (view !== window && NOT_IN_A_PLAYTEST.includes(key)) return;
    if (controlFor(key)) event.preventDefault();
    inTurn(() => press(key));
  });
}

/** The second click would land on whatever the first had put there, such as Unapprove. */
export function ignoreDoubleClicks() {
  /** @param {MouseEvent} event */
  function ignore(event) {
    const control = /** @type {Element} */ (event.target).closest("button");
    if (event.detail < 2 || !control || control.closest(REPEATABLE)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", ignore, { capture: true });
  // A held Enter clicks again and again.
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLTextAreaElement;
    if (event.key === "Enter" && event.repeat && !isTyping) event.preventDefault();
  });
}
