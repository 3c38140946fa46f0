// Changing a range of days at once. Each change is shown before it is made.

import { ask, fetchReply } from "../common/api.js";
import { firstDraft, nameDate, nearest } from "../common/calendar.js";
import { action, actions, field, panel } from "../common/controls.js";
import { editInBulk } from "../common/edits.js";
import { keepChoice } from "../common/kept.js";
import { drawTrouble, showNews } from "../common/news.js";
import { drawOrder } from "../common/order.js";
import { addDays } from "../site/common/dates.js";
import { html } from "../site/common/dom.js";
import { keepTyping } from "../common/typing.js";

const SPECIAL_DAYS = /^[ \t]*\[days\].*/m;

export function drawRange() {
  const [from, through] = ["from", "through"].map((end) =>
    keepChoice(`range ${end}`, html("input", { type: "date", required: true })),
  );
  const [title, order] = [html("input"), drawOrder("range")];
  const what = { key: "range title", name: "the title for a range", address: "#/settings" };
  const typing = keepTyping(title, what, (text) => change("Title", { edit: "title", text }));
  typing.update("");

  /**
   * A button that acts only on a range that is one.
   * @param {string} id
   * @param {string} label
   * @param {() => unknown} act
   */
  const onRange = (id, label, act) =>
    action(id, label, () => {
      through.setCustomValidity(from.value > through.value ? "This is before the first day." : "");
      if (from.reportValidity() && through.reportValidity()) act();
    });

  /** @param {string} verb @param {import("../common/edits.js").Edit} wanted */
  function change(verb, wanted) {
    const first = { [wanted.edit === "approve" ? "from" : "date"]: from.value };
    const question = `${verb} ${nameDate(from.value)} to ${nameDate(through.value)}?`;
    return editInBulk({ ...wanted, ...first, through: through.value }, question);
  }

  /** Adds the range to the schedule's special days, which also titles its drafts. */
  async function titleEveryYear() {
    if (!title.value.trim()) return title.focus();
    const days = [...new Set([from, through].map(({ value }) => value.slice(5)))].join("..");
    const entry = `"${days}" = { title = ${JSON.stringify(title.value)} }`;
    /** @type {{toml: string} | void} */
    const inForce = await ask("schedule").catch((error) => showNews(drawTrouble(error)));
    if (!inForce) return;
    const toml = SPECIAL_DAYS.test(inForce.toml)
      ? inForce.toml.replace(SPECIAL_DAYS, (heading) => `${heading}\n${entry}`)
      : `${inForce.toml.trimEnd()}\n\n[days]\n${entry}\n`;
    const made = await editInBulk({ edit: "schedule", toml }, "Give them this title every year?");
    if (made?.dry_run === false) typing.discard();
  }

  /** @param {string} route @param {string} name */
  async function download(route, name) {
    try {
      const reply = await fetchReply(route, { from: from.value, through: through.value });
      html("a", { href: URL.createObjectURL(await reply.blob()), download: name }).click();
    } catch (error) {
      showNews(drawTrouble(error));
    }
  }

  return {
    element: panel(
      "A range of days",
      actions(field("From", from), field("Through", through)),
      actions(
        onRange("approve", "Approve them", () =>
          change("Approve", { edit: "approve", approved: true }),
        ),
        onRange("lock", "Lock them", () => change("Lock", { edit: "lock", locked: true })),
        onRange("unlock", "Unlock them", () => change("Unlock", { edit: "lock", locked: false })),
      ),
      html(
        "div",
        {},
        actions(
          field("One title for all", title),
          onRange("title", "Title them", typing.save),
          onRange("yearly", "Title them every year", titleEveryYear),
        ),
        typing.status,
      ),
      actions(
        ...order.fields,
        onRange("reroll", "Reroll them", () =>
          change("Reroll", { edit: "reroll", order: order.read() }),
        ),
      ),
      actions(
        onRange("workbook", "Download a workbook", () => download("workbook", "calendar.xlsx")),
        onRange("download", "Download as CSV", () => download("sheet", "calendar.csv")),
      ),
    ),
    /** @param {import("../common/answers.js").Outline} outline */
    update(outline) {
      from.value ||= firstDraft(outline);
      through.value ||= nearest(outline, addDays(from.value, 27));
    },
  };
}
