// The page on show, and how much of the history it reflects.

import { ask } from "./api.js";
import { drawTrouble } from "./news.js";
import { button, byId, html } from "../site/common/dom.js";

/** @import { Outline } from "./answers.js" */
/**
 * @typedef {object} Page
 * @property {HTMLElement} element
 * @property {string} [address]
 * @property {(outline: Outline) => Promise<void>} refresh Fetches what it shows, and draws it.
 * @property {() => Promise<void>} [catchUp] Redraws what changes by itself, such as plays. It leaves
 *   boards alone, since an edit is taken to be of those that the editor has seen.
 */

/** @type {Page | undefined} */
let shown;
let seen = 0;
let turns = 0;
/** The address of the page that is drawn, which lags behind the browser's while the next loads. */
let drawnAt = location.hash;
let focused = "";
addEventListener("focusin", () => (focused = document.activeElement?.id ?? ""));

/** The latest history entry when the page on show was fetched. */
export const lastSeen = () => seen;

/** Whether the page that the address names is the one on the screen. */
export const hasArrived = () => drawnAt === location.hash;

async function arrival() {
  while (!hasArrived()) {
    await new Promise((drawn) => addEventListener("drawn", drawn, { once: true }));
  }
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Keys and edits act one at a time, in order, and never on a page that is being left.
 * @template T
 * @param {() => T | Promise<T>} act
 */
export function inTurn(act) {
  const done = queue.then(arrival).then(act);
  queue = done.catch(reportError);
  return done;
}

/** @param {Page} page */
export async function show(page) {
  const [turn, main, arriving] = [++turns, byId("page"), !page.element.isConnected];
  const wasFocused = shown ? document.activeElement : document.body;
  shown = page;
  page.address ??= location.hash;
  main.ariaBusy = "true";
  try {
    // The outline comes first, so that a change made meanwhile counts as unseen.
    const outline = await ask("outline");
    await page.refresh(outline);
    if (turn !== turns) return;
    seen = outline.seen;
    dispatchEvent(new CustomEvent("outlined", { detail: outline }));
    if (arriving) main.replaceChildren(page.element);
  } catch (error) {
    if (turn !== turns) return;
    const again = button("Try again", refresh);
    main.replaceChildren(html("h1", {}, "Nothing to show"), drawTrouble(error), again);
  }
  main.ariaBusy = null;
  drawnAt = page.address;
  dispatchEvent(new Event("drawn"));
  document.title = `${main.querySelector("h1")?.textContent} · Desk`;
  const first = /** @type {HTMLElement} */ (main.querySelector("[data-first]") ?? main);
  if (arriving) {
    scrollTo(0, 0);
    // Someone who has gone on to a link while the page was coming is about to press it.
    const hasGoneOn =
      document.activeElement !== wasFocused && document.activeElement?.matches(".top a");
    if (!hasGoneOn) first.focus({ preventScroll: first.dataset.first !== "in view" });
  } else if (document.activeElement === document.body) {
    const again = document.getElementById(focused);
    (again ?? first).focus({ preventScroll: again !== null });
  }
}

export async function refresh() {
  if (shown) await show(shown);
}

function catchUp() {
  if (document.visibilityState === "visible" && hasArrived()) shown?.catchUp?.().catch(() => {});
}
document.addEventListener("visibilitychange", catchUp);
setInterval(catchUp, 60_000);
