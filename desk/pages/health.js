// The calendar's health, and the audit.

import { ask } from "./api.js";
import { action, actions, choice, count, field, heading, panel, remark } from "./controls.js";
import { drawFigures } from "./figures.js";
import { drawTrouble, sentence } from "./news.js";
import { addDays } from "./site/common/dates.js";
import { html, offer } from "./site/common/dom.js";

/** @import { Finding } from "./api.js" */
/**
 * @typedef {object} Status
 * @property {string | null} released_through
 * @property {number} drafts_left
 * @property {number} corrections_waiting
 * @property {{today: string, failure: string | null} | null} last_run
 * @property {string[]} problems
 */

const FINDINGS_SHOWN = 500;

/** An audit takes seconds, so its panel stays while the editor visits the days that it names. */
const audit = drawAudit();

/** @returns {import("./desk.js").Page} */
export function healthPage() {
  const [head, status] = [html("div"), html("div", { class: "stack" })];
  return {
    element: html("div", { class: "stack" }, head, panel("Calendar", status), audit.element),
    async refresh({ today }) {
      status.replaceChildren(...drawStatus(await ask("status")));
      head.replaceChildren(heading("Health", [`Today is ${today}.`]));
      audit.today = today;
    },
  };
}

/** @param {Status} status */
function drawStatus({ released_through, drafts_left, corrections_waiting, last_run, problems }) {
  const figures = drawFigures([
    ["Released through", released_through ?? "None"],
    ["Drafts left", drafts_left],
    [last_run?.failure ? "Last night, failed" : "Last night", last_run?.today ?? "Never"],
    ["Corrections waiting", corrections_waiting],
  ]);
  const troubles = problems.map((problem) => html("p", { class: "trouble" }, sentence(problem)));
  return [
    figures,
    ...(problems.length > 0 ? troubles : [html("p", { class: "fine" }, "All is well.")]),
  ];
}

function drawAudit() {
  const scope = choice([
    ["", "Every day"],
    [30, "The next 30 days"],
  ]);
  const start = action("audit", "Run the audit", run, { primary: true });
  const about = remark(
    "It proves every claim again, with code that shares nothing with the solver.",
  );
  const results = html("div", { class: "stack", role: "status" }, about);
  const drawn = {
    element: panel("Audit", actions(field("Days", scope), start), results),
    today: "",
  };

  async function run() {
    offer(start, false);
    const wait = remark("Proving… A year takes some seconds, and the other pages work meanwhile.");
    results.replaceChildren(html("progress", { "aria-label": "Proving" }), wait);
    const days = scope.value
      ? { from: drawn.today, through: addDays(drawn.today, Number(scope.value)) }
      : {};
    const shown = ask("audit", days).then(drawFindings);
    results.replaceChildren(...(await shown.catch((error) => [drawTrouble(error)])));
    offer(start, true);
  }
  return drawn;
}

/** @param {{checked: number, findings: Finding[]}} audit */
function drawFindings({ checked, findings }) {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const items = findings.slice(0, FINDINGS_SHOWN).map(({ date, game, severity, message }) => {
    const day = date ? html("a", { href: `#/day/${date}` }, date) : "";
    const badge = html("span", { class: `badge ${severity}` }, severity);
    const said = html("p", { class: "words" }, sentence(message));
    return html("li", {}, html("p", { class: "facts" }, badge, day, game ?? ""), said);
  });
  const summary = `Checked ${count(checked, "day")} at ${new Date().toLocaleTimeString()}: ${count(errors, "error")}.`;
  return [
    html("p", { class: errors > 0 ? "trouble" : "fine" }, summary),
    html("ul", { class: "lines" }, ...items),
    findings.length > FINDINGS_SHOWN ? remark("There are more, which pipmill audit lists.") : "",
  ];
}
