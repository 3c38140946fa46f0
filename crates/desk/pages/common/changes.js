// What edits changed, or would change.

import { linkToDay } from "./controls.js";
import { html } from "../site/common/dom.js";

/** @import { Content, DayChange } from "./answers.js" */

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
        date ? linkToDay(date) : "",
        ` ${field.replace("_", " ")}: `,
        ...(isOnlyRevised(before, after)
          ? ["the same, in a new revision"]
          : [html("bdi", { class: "quiet" }, say(before)), " → ", html("bdi", {}, say(after))]),
      ),
    );
  const more = changes.length > most ? html("li", {}, `and ${changes.length - most} more`) : "";
  return html("ul", { class: "changes words" }, ...items, more);
}

/** @param {(Content | null)[]} sides A corrected title gives the board and the tray new revisions too. */
function isOnlyRevised(...sides) {
  const [was, is] = sides.map((side) =>
    JSON.stringify(side, (key, value) => (key === "revision" ? 0 : value)),
  );
  return was === is;
}

/** @param {Content | null} content */
function say(content) {
  if (typeof content === "boolean") return content ? "yes" : "no";
  if (content === null || typeof content !== "object") return `${content ?? "none"}`;
  const { code, revision, id, ...figures } = { code: "", revision: 1, id: null, ...content };
  const all = Object.entries({ board: id, ...figures, revision: revision === 1 ? null : revision });
  const named = all.filter(([, value]) => value !== null && value !== undefined);
  const said = named.map((figure) => figure.join(" ")).join(", ");
  return code ? `${code} (${said})` : said;
}
