// Asking the editor before going on.

import { choose, keepChoice } from "./kept.js";
import { byId } from "../site/common/dom.js";

/**
 * @typedef {object} Way How to go on.
 * @property {string} verb
 * @property {string} [label] What to ask for first, if anything.
 */

/** @type {Set<string>} The keys of the reasons typed, which are kept until an edit is made. */
const reasons = new Set();

export const forgetReasons = () => reasons.forEach((key) => choose(key, undefined));

/**
 * @param {string} question
 * @param {Node[]} details
 * @param {Way} [way] Without one, the editor can only back out.
 * @returns {Promise<string | undefined>} What was typed, unless the editor backs out.
 */
export function askEditor(question, details, way) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("asking"));
  const reason = /** @type {HTMLInputElement} */ (byId("reason"));
  byId("question").textContent = question;
  byId("details").replaceChildren(...details);
  byId("go-on").hidden = !way;
  byId("go-on").textContent = way?.verb ?? "";
  byId("reason-field").hidden = reason.disabled = !way?.label;
  byId("reason-label").textContent = way?.label ?? "";
  reason.value = "";
  reasons.add(`reason ${question}`);
  keepChoice(`reason ${question}`, reason);
  dialog.returnValue = "";
  dialog.showModal();
  // An Enter that is held down, or pressed twice, must not also answer.
  (way?.label ? reason : byId("back-out")).focus();
  return new Promise((resolve) => {
    const answer = () => resolve(dialog.returnValue ? reason.value : undefined);
    dialog.addEventListener("close", answer, { once: true });
  });
}

/**
 * @param {string} question
 * @param {Node[]} details
 * @param {string} verb
 */
export const agrees = async (question, details, verb) =>
  (await askEditor(question, details, { verb })) !== undefined;
