// Saying what has just happened.

import { Refusal } from "./api.js";
import { button, byId, html } from "./site/common/dom.js";

/** @type {number | undefined} */
let fading;

/** @param {string} text The pipeline's words, which begin in lower case. */
export const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase());

export function clearNews() {
  clearTimeout(fading);
  byId("news").replaceChildren();
}

/**
 * News stays until the next, or until it is closed.
 * @param {Node[]} parts
 */
export function tell(...parts) {
  clearNews();
  const close = button("×", clearNews, { class: "close", "aria-label": "Close this message" });
  byId("news").append(html("div", {}, html("div", {}, ...parts), close));
}

/** @param {string} text */
export function mention(text) {
  tell(html("p", {}, text));
  fading = setTimeout(clearNews, 4000);
}

/** @param {unknown} error */
export function drawTrouble(error) {
  if (!(error instanceof Refusal)) console.error(error);
  const message = error instanceof Refusal ? error.message : "something went wrong on this page";
  return html("p", { class: "trouble", role: "alert" }, sentence(message));
}
