// A day's title and note. What is typed outlasts a refusal, a redraw and a visit to another day.

import { isOpen } from "./calendar.js";
import { field, form } from "./controls.js";
import { correct, edit } from "./edits.js";
import { html } from "./site/common/dom.js";

/** @type {Map<string, string>} */
const unsaved = new Map();
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

/**
 * @param {string} date
 * @param {"title" | "note"} kind
 * @param {string} label
 */
export function drawWords(date, kind, label) {
  const key = `${date} ${kind}`;
  const box = kind === "note" ? html("textarea", { rows: 2 }) : html("input");
  const save = html("button");
  let stored = "";
  let correcting = false;

  function noteTyping() {
    if (box.value === stored) unsaved.delete(key);
    else unsaved.set(key, box.value);
    save.classList.toggle("primary", unsaved.has(key));
  }
  box.addEventListener("input", noteTyping);

  async function submit() {
    const text = box.value;
    const saving = correcting
      ? correct({ edit: "correct_title", date, text })
      : edit({ edit: kind, date, text });
    if (!(await saving)) return;
    if (box.value === text) box.value = stored;
    noteTyping();
  }

  const element = form(submit, field(label, box), save);
  return {
    element,
    /** @param {import("./api.js").Day} day */
    update(day) {
      // Read back, since a one-line box drops line ends.
      box.value = day[kind] ?? "";
      stored = box.value;
      box.value = unsaved.get(key) ?? stored;
      correcting = kind === "title" && day.state === "released";
      save.textContent = `${correcting ? "Correct" : "Save"} ${kind}`;
      box.readOnly = save.hidden = !isOpen(day) && !correcting;
      element.hidden = box.readOnly && !box.value;
      noteTyping();
    },
  };
}
