// Handing a result or a link to the clipboard.

import { announce, button, html } from "./dom.js";
import { say, sayWith } from "./language.js";

/**
 * @param {HTMLElement} outcome Where to say how it went.
 * @param {string} text
 */
export async function copyTo(outcome, text) {
  try {
    await navigator.clipboard.writeText(text);
    outcome.replaceChildren(say("share.copied"));
    announce(say("share.copied"));
  } catch {
    // There is no clipboard over plain HTTP, or without permission.
    const field = html("input", { readonly: true, value: text, "aria-label": say("share.field") });
    outcome.replaceChildren(...sayWith("share.copy_by_hand", { field }));
    field.focus();
    field.select();
  }
}

/**
 * The share line, and buttons that copy it or the moves behind it.
 * @param {string} line
 * @param {string} moves As the `check` commands read them, or empty to offer none.
 */
export function drawSharing(line, moves) {
  const outcome = html("p", { class: "copied" });
  return html(
    "div",
    { class: "sharing" },
    html("p", { id: "share-line", dir: "auto" }, line),
    html(
      "p",
      { class: "row" },
      button(say("share.copy_result"), () => copyTo(outcome, line), { class: "primary" }),
      moves && button(say("share.copy_moves"), () => copyTo(outcome, moves)),
    ),
    outcome,
  );
}
