// A day's title and note.

import { isOpen, nameDay } from "../common/calendar.js";
import { field, form } from "../common/controls.js";
import { correct, editTyped } from "../common/edits.js";
import { html } from "../site/common/dom.js";
import { keepTyping } from "../common/typing.js";

/**
 * @param {string} date
 * @param {"title" | "note"} kind
 * @param {string} label
 */
export function drawWords(date, kind, label) {
  const box = kind === "note" ? html("textarea", { rows: 2 }) : html("input");
  const [name, address] = [`the ${kind} of ${nameDay(date)}`, `#/day/${date}`];
  const button = html("button");
  let correcting = false;
  const typing = keepTyping(box, { key: `${date} ${kind}`, name, address }, (text) =>
    correcting
      ? correct({ edit: "correct_title", date, text })
      : editTyped({ edit: kind, date, text }),
  );
  const element = html("div", {}, form(typing.save, field(label, box), button), typing.status);
  return {
    element,
    /** @param {import("../common/answers.js").DayView} day */
    update(day) {
      typing.update(day[kind] ?? "");
      correcting = kind === "title" && day.state === "released";
      button.textContent = `${correcting ? "Correct" : "Save"} ${kind}`;
      box.readOnly = button.hidden = day.state === "draft" && !isOpen(day);
      element.hidden = box.readOnly && !box.value && !typing.isUnsaved();
    },
  };
}
