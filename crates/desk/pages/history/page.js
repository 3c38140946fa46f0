// Who changed what.

import { sayAction } from "../common/actions.js";
import { nameTime } from "../common/calendar.js";
import { sentence } from "../common/news.js";
import { ask } from "../common/api.js";
import { drawChanges } from "../common/changes.js";
import { action, drawName, heading, remark } from "../common/controls.js";
import { html, set } from "../site/common/dom.js";
import { undo } from "../common/undo.js";

/** @import { HistoryEntry } from "../common/answers.js" */

const ENTRIES_SHOWN = 100;

/** @returns {import("../common/desk.js").Page} */
export function historyPage() {
  const element = html("div");
  return {
    element,
    async refresh() {
      const entries = await ask("history", { count: ENTRIES_SHOWN });
      element.replaceChildren(
        heading("History", [
          `The latest ${ENTRIES_SHOWN} changes. Each that can still be undone has a button.`,
        ]),
        html("div", { class: "panel" }, drawHistory(entries)),
      );
    },
  };
}

/** @param {HistoryEntry[]} entries */
export function drawHistory(entries) {
  if (entries.length === 0) return remark("No change has been made.");
  const items = entries.map(
    ({ id, at, who, claimed, action: done, reason, undone, undoable, changes }) =>
      html(
        "li",
        {},
        html(
          "p",
          { class: "facts" },
          html("b", {}, sentence(sayAction(done))),
          drawName(who, claimed),
          nameTime(at),
          undone ? html("span", { class: "badge" }, "undone") : "",
          undoable
            ? set(
                action(`undo-${id}`, "Undo", () => undo(done, who, id)),
                { "aria-label": `Undo “${sayAction(done)}”` },
              )
            : "",
        ),
        reason ? html("q", { class: "words" }, reason) : "",
        drawChanges(changes, 8),
      ),
  );
  return html("ol", { class: "lines" }, ...items);
}
