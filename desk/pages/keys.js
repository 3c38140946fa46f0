// A key presses whichever control names it in `aria-keyshortcuts`. None of the keys is the game's,
// so they go on working in a playtest.

import { inTurn } from "./desk.js";
import { byId } from "./site/common/dom.js";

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
    if (controlFor(key)) event.preventDefault();
    inTurn(() => press(key));
  });
}
