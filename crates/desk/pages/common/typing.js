// A box whose text is stored somewhere. What is typed in it is never lost, never looks saved when it
// is not, and never goes over what someone else has stored meanwhile unless the editor says so.

import { action, actions, remark } from "./controls.js";
import { html } from "../site/common/dom.js";
import { hold, unsaved } from "./unsaved.js";

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {{key: string, name: string, address: string}} what
 */
export function keepTyping(box, { key, name, address }) {
  const status = html("div", { class: "typing" });
  const id = key.replaceAll(" ", "-");
  let stored = "";
  let isSaving = false;
  const hasConflict = () => !isSaving && (unsaved(key)?.base ?? stored) !== stored;

  /** @param {string} base */
  function note(base = unsaved(key)?.base ?? stored) {
    hold(key, box.value === stored ? undefined : { name, address, base, text: box.value });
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
        html("b", {}, "Someone has changed this since you began. Yours is in the box. Theirs is:"),
        stored ? html("pre", { tabindex: 0 }, stored) : remark("Nothing at all."),
        actions(
          action(`mine-${id}`, "Keep mine", () => note(stored)),
          action(`theirs-${id}`, "Take theirs", discard),
        ),
      ),
    ];
  }

  box.addEventListener("input", () => note());
  return {
    status,
    isUnsaved: () => unsaved(key) !== undefined,
    discard,

    /** @param {string} text What is stored now. */
    update(text) {
      // Read back, since a one-line box drops line ends.
      const probe = /** @type {typeof box} */ (box.cloneNode());
      probe.value = text;
      stored = probe.value;
      const shown = unsaved(key)?.text ?? stored;
      if (box.value !== shown) box.value = shown;
      note();
    },

    /**
     * Sends the text, unless a conflict waits to be settled. Says whether it was saved.
     * @param {(text: string) => Promise<{dry_run: boolean} | undefined>} send
     */
    async save(send) {
      if (isSaving) return false;
      if (hasConflict()) return (status.querySelector("button")?.focus(), false);
      const text = box.value;
      isSaving = true;
      const change = await send(text).finally(() => (isSaving = false));
      const isSaved = change !== undefined && !change.dry_run;
      if (isSaved && box.value === text) box.value = stored;
      note(isSaved ? stored : undefined);
      return isSaved;
    },
  };
}
