// Who changed what.

import { ask } from "./api.js";
import { heading, remark } from "./controls.js";
import { html } from "./site/common/dom.js";

/** @import { DayChange } from "./api.js" */
/**
 * @typedef {object} Entry
 * @property {number} id
 * @property {string} at
 * @property {string} who
 * @property {string} action
 * @property {string | null} reason
 * @property {boolean} undone
 * @property {DayChange[]} changes
 */

const ENTRIES_SHOWN = 100;

/** @returns {import("./desk.js").Page} */
export function historyPage() {
  const element = html("div");
  return {
    element,
    async refresh() {
      const entries = await ask("history", { count: ENTRIES_SHOWN });
      element.replaceChildren(
        heading("History", [`The latest ${ENTRIES_SHOWN} changes. Undo takes back one at a time.`]),
        html("div", { class: "panel" }, drawHistory(entries)),
      );
    },
  };
}

/** @param {Entry[]} entries */
export function drawHistory(entries) {
  if (entries.length === 0) return remark("No change has been made.");
  const items = entries.map(({ id, at, who, action, reason, undone, changes }) =>
    html(
      "li",
      {},
      html(
        "p",
        { class: "facts" },
        html("b", {}, `${id}. ${action}`),
        html("bdi", {}, who),
        `${at.slice(0, 16).replace("T", " ")} UTC`,
        undone ? html("span", { class: "badge" }, "undone") : "",
      ),
      reason ? html("q", { class: "words" }, reason) : "",
      drawChanges(changes, 8),
    ),
  );
  return html("ol", { class: "lines" }, ...items);
}

/**
 * @param {DayChange[]} changes
 * @param {number} most How many to list before only counting them.
 */
export function drawChanges(changes, most) {
  const items = changes
    .slice(0, most)
    .map(({ date, field, before, after }) =>
      html(
        "li",
        {},
        date ? html("a", { href: `#/day/${date}` }, date) : "",
        ` ${field}: `,
        html("bdi", { class: "quiet" }, say(before)),
        " → ",
        html("bdi", {}, say(after)),
      ),
    );
  const more = changes.length > most ? html("li", {}, `and ${changes.length - most} more`) : "";
  return html("ul", { class: "changes words" }, ...items, more);
}

/** @param {import("./api.js").Content} content */
function say(content) {
  if (typeof content === "boolean") return content ? "yes" : "no";
  if (content === null || typeof content !== "object") return `${content ?? "none"}`;
  const { code, revision, ...figures } = content;
  const named = Object.entries(revision === 1 ? figures : { ...figures, revision });
  const said = named.map((figure) => figure.join(" ")).join(", ");
  return code ? `${code} (${said})` : said;
}
