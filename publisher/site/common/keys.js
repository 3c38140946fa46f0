// A game's keys, and where the focus rests so that they work.

/** Gives the focus to Roll or to the board, so that no key presses a button that was left behind. */
export function focusGame() {
  const home = /** @type {HTMLElement | null} */ (
    document.querySelector(".over #verdict") ?? document.querySelector("#roll, #board")
  );
  home?.focus({ preventScroll: true });
}

/**
 * The key in lower case. Digits go by their place, since some layouts need Shift for them, and so
 * do the letters of other alphabets.
 * @param {KeyboardEvent} event
 */
function nameKey({ key, code }) {
  const byPlace = code.startsWith("Digit") || (code.startsWith("Key") && key > "~");
  return (byPlace ? code.slice(-1) : key).toLowerCase();
}

/** Whether the player is at the open solution, where keys must not play a game that is out of view. */
function isReading() {
  if (!document.querySelector("#solution[open]")) return false;
  const dice = document.querySelector("#board, #tray")?.getBoundingClientRect();
  return !document.activeElement?.closest("#game") || (dice?.top ?? 0) < 0;
}

/**
 * Listens for a game's keys, except where they belong to a dialog, a field or the browser.
 * @param {Record<string, () => void>} actions By `KeyboardEvent.key`, in lower case.
 */
export function listenForKeys(actions) {
  addEventListener("keydown", (event) => {
    const name = nameKey(event);
    if (!actions[name] || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open], #game[hidden]") || isReading()) return;
    const pressed = { " ": ", button, summary", enter: ", button, summary, a" }[name] ?? "";
    const owners = `input${pressed}`;
    if (event.target instanceof Element && event.target.closest(owners)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (!document.activeElement?.closest("#card, #tray") || name === " ") focusGame();
    actions[name]();
  });
}
