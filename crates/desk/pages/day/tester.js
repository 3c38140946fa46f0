// One day as a tester has it: play it, and say how it was.

import { ask } from "../common/api.js";
import { nameDay } from "../common/calendar.js";
import { field, form, panel, remark } from "../common/controls.js";
import { editTyped } from "../common/edits.js";
import { drawPlaytest } from "../common/playtest.js";
import { drawTesterNote } from "../common/tester-notes.js";
import { keepTyping } from "../common/typing.js";
import { drawHeading } from "./heading.js";
import { html } from "../site/common/dom.js";

/**
 * @param {string} date
 * @returns {import("../common/desk.js").Page}
 */
export function testersDayPage(date) {
  const [head, left, playtest] = [html("div"), html("div", { class: "stack" }), drawPlaytest()];
  const box = html("textarea", { rows: 4, required: true, maxlength: 2000 });
  const what = {
    key: `${date} note`,
    name: `your note on ${nameDay(date)}`,
    address: `#/day/${date}`,
  };
  const typing = keepTyping(box, what, (text) => editTyped({ edit: "note", date, text }));
  typing.update("");
  const notes = panel(
    "Your notes",
    remark("How did it play? The editors read this. Players and other testers do not."),
    html(
      "div",
      {},
      form(typing.save, field("Note", box), html("button", {}, "Leave note")),
      typing.status,
    ),
    left,
  );
  const columns = html(
    "div",
    { class: "columns" },
    html("div", { class: "panel" }, playtest.frame),
    notes,
  );
  return {
    element: html("div", { class: "stack" }, head, columns),
    async refresh(outline) {
      /** @type {import("../common/answers.js").DayView} */
      const day = await ask(`days/${date}`);
      const code = day.pipstep?.code;
      if (code) playtest.play(date, code);
      playtest.frame.hidden = !code;
      head.replaceChildren(drawHeading(day, outline));
      left.replaceChildren(...day.tester_notes.map((note) => drawTesterNote(note, code)));
    },
  };
}
