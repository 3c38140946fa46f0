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
 * @typedef {object} Question
 * @property {string} question
 * @property {string} loss What hangs on it.
 * @property {string} yes
 * @property {string} [no]
 * @property {import("./bundle.js").Way} [way] Somewhere to go instead.
 */

/**
 * Asks before something is lost. Every way out but the button for `yes` says no.
 * @param {Question} words
 * @param {() => unknown} proceed
 * @returns {Promise<unknown>} It settles once the question has gone.
 */
export function ask({ question, loss, yes, no, way }, proceed) {
  const agree = html("button", { class: !no && "primary" }, yes);
  const refuse = no ? html("button", { class: "primary" }, no) : "";
  const leave = way ? html("a", { class: "button", href: way.href }, way.label) : "";
  const words = [html("h2", { id: "question" }, question), html("p", {}, loss)];
  const answers = html("p", { class: "row" }, refuse, agree, leave);
  const form = html("form", { method: "dialog" }, ...words, answers);
  const dialog = html("dialog", { role: "alertdialog", "aria-labelledby": "question" }, form);
  form.addEventListener("submit", ({ submitter }) => {
    dialog.close();
    if (submitter === agree) proceed();
  });
  document.body.append(dialog);
  show(dialog);
  return new Promise((gone) => dialog.addEventListener("close", () => gone(dialog.remove())));
}
