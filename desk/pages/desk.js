// The page on show, and how much of the history it reflects.

import { ask } from "./api.js";
import { drawTrouble } from "./news.js";
import { byId, html, offer } from "./site/common/dom.js";

/** @import { Outline } from "./api.js" */
/**
 * @typedef {object} Page
 * @property {HTMLElement} element
 * @property {(outline: Outline) => Promise<void>} refresh Fetches what it shows, and draws it.
 */

/** @type {Page | undefined} */
let shown;
let seen = 0;
let turns = 0;
let focused = "";
addEventListener("focusin", () => (focused = document.activeElement?.id ?? ""));

/** The latest history entry when the page on show was fetched. */
export const lastSeen = () => seen;

/** @param {Page} page */
export async function show(page) {
  const [turn, main, arriving] = [++turns, byId("page"), !page.element.isConnected];
  shown = page;
  main.ariaBusy = "true";
  try {
    // The outline comes first, so that a change made meanwhile counts as unseen.
    const outline = await ask("outline");
    await page.refresh(outline);
    if (turn !== turns) return;
    seen = outline.seen;
    showUndo(outline);
    if (arriving) main.replaceChildren(page.element);
  } catch (error) {
    if (turn !== turns) return;
    main.replaceChildren(html("h1", {}, "Nothing to show"), drawTrouble(error));
  }
  main.ariaBusy = null;
  document.title = `${main.querySelector("h1")?.textContent} · Desk`;
  const first = /** @type {HTMLElement} */ (main.querySelector("[data-first]") ?? main);
  if (arriving) {
    scrollTo(0, 0);
    first.focus();
  } else if (document.activeElement === document.body) {
    const again = document.getElementById(focused);
    (again ?? first).focus({ preventScroll: again !== null });
  }
}

export const refresh = async () => shown && show(shown);

/** @param {Outline} outline */
function showUndo({ undoable }) {
  byId("undo").replaceChildren(html("span", {}, `Undo ${undoable ?? ""}`));
  offer(byId("undo"), undoable !== null);
}
