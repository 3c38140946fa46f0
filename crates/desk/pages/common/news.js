// Saying what has just happened.

import { sayAction } from "./actions.js";
import { Refusal } from "./api.js";
import { button, byId, html } from "../site/common/dom.js";

/** @type {number | undefined} */
let fading;
/** @type {string | undefined} The page that the news is about, once any move that came with it is made. */
let about;

/** @type {[RegExp, string][]} The commands that messages name, and what does the same here. */
const ON_THE_DESK = [
  [/run `pipmill generate[^`]*`/g, "press “Make the missing days” on the Health page"],
  [/run `pipmill calendar approve[^`]*`/g, "approve it"],
  [/`pipmill calendar publish`/g, "“Publish”"],
  [/^\S+ is not a candidate for/, "that board is no longer on offer for"],
  [/`pipmill calendar remake`/g, "“Remake”, in Settings,"],
  [/`pipmill calendar correct \S+ --recompute[^`]*`/g, "“Recompute board” on its day"],
  [/`pipmill calendar correct`/g, "a correction"],
  [/`pipmill calendar candidates[^`]*`/g, "“Find candidates”"],
  [/`pipmill calendar undo`/g, "Undo"],
  [/`pipmill calendar redo`/g, "Redo"],
  [/by its number in `pipmill calendar history`/g, "on the History page"],
  [/`pipmill bank list`/g, "the Bank page"],
  [/`pipmill plays fit --apply`/g, "“Fit a model”, on the Players page,"],
  [/Try a change with `pipmill schedule check`[^`]*`[^`]*`/g, "Change it in Settings"],
  [/: give one with --reason|, or allow longer with --wait/g, ""],
];

/** How the pipeline's words cite a change. */
const CITATION = /(entry \d+|the last change) \((.+?), by /g;

/** @param {string} text The pipeline's words, which begin in lower case. */
export const sentence = (text) =>
  ON_THE_DESK.reduce((said, [command, words]) => said.replace(command, words), text)
    .replace(
      CITATION,
      (_, which, action) => `${which.replace(/entry \d+/, "a change")} (${sayAction(action)}, by `,
    )
    .replace(/^./, (first) => first.toUpperCase());

export function clearNews() {
  clearTimeout(fading);
  byId("news").replaceChildren();
}

/**
 * News stays until the next, or until it is closed or its page is left.
 * @param {Node[]} parts
 */
export function showNews(...parts) {
  clearNews();
  const close = button("×", clearNews, { class: "close", "aria-label": "Close this message" });
  byId("news").append(html("div", {}, html("div", {}, ...parts), close));
  about = undefined;
  setTimeout(() => (about = location.hash));
}

/** Trouble stays a moment longer, since a quick hand may have moved on without reading it. */
export function leaveNewsBehind() {
  if (about === undefined || about === location.hash) return;
  clearTimeout(fading);
  if (byId("news").querySelector(".trouble")) fading = setTimeout(clearNews, 4000);
  else clearNews();
}

/** @param {string} text */
export function mention(text) {
  showNews(html("p", {}, text));
  fading = setTimeout(clearNews, 4000);
}

/** @param {unknown} error */
export function drawTrouble(error) {
  if (!(error instanceof Refusal)) console.error(error);
  const message = error instanceof Refusal ? error.message : "something went wrong on this page";
  return html("p", { class: "trouble", role: "alert" }, sentence(message));
}
