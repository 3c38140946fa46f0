// A box whose text is stored somewhere. What is typed in it is never lost, never looks saved when it
// is not, and never goes over what someone else has stored meanwhile unless the editor says so.

import { action, actions, remark } from "./controls.js";
import { html } from "../site/common/dom.js";
import { hold, unsaved, watchWork } from "./kept.js";

/** @type {Map<string, {box: Element, save: () => Promise<boolean>}>} The latest box for each key. */
const boxes = new Map();

/** @param {string} key @returns How to save that work, if its box is on the page and takes it. */
export function saverOnPage(key) {
  const { box, save } = boxes.get(key) ?? {};
  return box?.isConnected && !box.matches("[readonly]") ? save : undefined;
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {{key: string, name: string, address: string}} what
 * @param {(text: string) => Promise<{dry_run: boolean} | undefined>} [send] Stores the text.
 */
export function keepTyping(box, { key, name, address }, send) {
  const status = html("div", { class: "typing" });
  const id = key.replaceAll(" ", "-");
  let stored = "";
  let isSaving = false;
  const hasConflict = () => !isSaving && (unsaved(key)?.base ?? stored) !== stored;

  /** @param {string} base */
  function note(base = unsaved(key)?.base ?? stored) {
    hold(key, box.value === stored ? undefined : { name, address, base, text: box.value });
    mark();
  }

  function mark() {
    box.classList.toggle("unsaved", unsaved(key) !== undefined);
    status.replaceChildren(...(unsaved(key) ? drawStatus() : []));
  }

  function discard() {
    box.value = stored;
    note();
  }

  function drawStatus() {
    if (!hasConflict()) {
      const badge = html("span", { class: "badge warning" }, "Not saved");
      return [actions(badge, action(`discard-${id}`, "Discard", discard))];
    }
    return [
      html(
        "div",
        { class: "conflict", role: "alert" },
        html("b", {}, "This has been changed since you began. Yours is in the box. The other is:"),
        stored ? html("pre", { tabindex: 0 }, stored) : remark("Nothing at all."),
        actions(
          action(`mine-${id}`, "Keep mine", () => note(stored)),
          action(`theirs-${id}`, "Take theirs", discard),
        ),
      ),
    ];
  }

  /** @param {string} text What is stored now. */
  function update(text) {
    // Read back, since a one-line box drops line ends.
    const probe = /** @type {typeof box} */ (box.cloneNode());
    probe.value = text;
    stored = probe.value;
    const shown = unsaved(key)?.text ?? stored;
    if (box.value !== shown) box.value = shown;
    note();
  }

  /** Sends the text, unless a conflict waits to be settled. Says whether it was saved. */
  async function save() {
    if (isSaving || !send) return false;
    if (hasConflict()) return (status.querySelector("button")?.focus(), false);
    const text = box.value;
    isSaving = true;
    const change = await send(text).finally(() => (isSaving = false));
    const isSaved = change !== undefined && !change.dry_run;
    if (isSaved && box.value === text) box.value = stored;
    note(isSaved ? stored : undefined);
    return isSaved;
  }

  box.addEventListener("input", () => note());
  watchWork(key, () => {
    box.value = unsaved(key)?.text ?? stored;
    mark();
  });
  boxes.set(key, { box, save });
  return { status, isUnsaved: () => unsaved(key) !== undefined, discard, update, save };
}
