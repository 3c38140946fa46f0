// Help, the settings, and questions.

import { byId, html } from "./dom.js";
import { focusGame } from "./keys.js";

/** @param {HTMLDialogElement} dialog */
function show(dialog) {
  // On closing, the focus goes back to where it was.
  focusGame();
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close();
  };
  dialog.showModal();
}

/** @param {string} id */
export const openDialog = (id) => show(/** @type {HTMLDialogElement} */ (byId(id)));

/** Makes each button with `data-opens` open the dialog that it names. */
export function wireDialogs() {
  for (const opener of document.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", () => openDialog(opener.getAttribute("data-opens") ?? ""));
  }
}

/**
 * Asks before something is lost. Every way out but the button for `yes` says no.
 * @param {{question: string, loss: string, yes: string, no: string}} words
 * @param {() => void} proceed
 */
export function ask({ question, loss, yes, no }, proceed) {
  const agree = html("button", {}, yes);
  const answers = html("p", { class: "row" }, html("button", { class: "primary" }, no), agree);
  const words = [html("h2", { id: "question" }, question), html("p", {}, loss)];
  const form = html("form", { method: "dialog" }, ...words, answers);
  const dialog = html("dialog", { role: "alertdialog", "aria-labelledby": "question" }, form);
  form.addEventListener("submit", ({ submitter }) => {
    dialog.close();
    if (submitter === agree) proceed();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  show(dialog);
}
