// A key presses whichever control names it in `aria-keyshortcuts`. None of the keys is the game's,
// so they go on working in a playtest.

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

/** @param {Window} view The desk's window, or a playtest's. */
export function listenForShortcuts(view) {
  view.addEventListener("keydown", (event) => {
    const key = shortcut(event);
    if (!key || event.repeat || event.defaultPrevented) return;
    const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (!(control instanceof HTMLElement) || control.ariaDisabled) return;
    event.preventDefault();
    control.click();
  });
}
