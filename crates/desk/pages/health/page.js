// The calendar's health, and the audit.

import { ask } from "../common/api.js";
import {
  action,
  actions,
  choice,
  count,
  field,
  heading,
  linkToDay,
  panel,
  remark,
} from "../common/controls.js";
import { refresh } from "../common/desk.js";
import { drawFigures } from "../common/figures.js";
import { keepChoice } from "../common/kept.js";
import { drawTrouble, mention, sentence, showNews } from "../common/news.js";
import { addDays } from "../site/common/dates.js";
import { html, offer } from "../site/common/dom.js";

/** @import { Audit, Finding, Status } from "../common/answers.js" */

const FINDINGS_SHOWN = 500;

/** An audit takes seconds, so its panel stays while the editor visits the days that it names. */
const audit = drawAudit();

/** @returns {import("../common/desk.js").Page} */
export function healthPage() {
  const [head, status] = [html("div"), html("div", { class: "stack" })];
  const fill = action("generate", "Make the missing days", generate);
  return {
    element: html("div", { class: "stack" }, head, panel("Calendar", status), audit.element),
    async refresh(outline) {
      audit.update(outline);
      status.replaceChildren(...drawStatus(await ask("status")));
      head.replaceChildren(heading("Health", [`Today is ${outline.today}.`], fill));
    },
  };
}

async function generate() {
  showNews(html("p", {}, "Making days…"));
  try {
    const { boards, through } = await ask("generate", {}, { method: "POST" });
    mention(`Made ${count(boards, "board")}. The calendar runs through ${through}.`);
  } catch (error) {
    showNews(drawTrouble(error));
  }
  await refresh();
}

/** @param {Status} status */
function drawStatus(status) {
  const { released_through, drafts_left, corrections_waiting, last_run, misfits, problems } =
    status;
  const figures = drawFigures([
    ["Released through", released_through ?? "None"],
    ["Drafts left", drafts_left],
    [last_run?.failure ? "Last night, failed" : "Last night", last_run?.today ?? "Never"],
    ["Corrections waiting", corrections_waiting],
  ]);
  const all = [...problems, ...audit.problems()];
  const troubles = all.map((problem) => html("p", { class: "trouble" }, sentence(problem)));
  const unfit = misfits
    .slice(0, 1)
    .map((first) =>
      remark(
        `Drafts that no longer fit their tier: ${misfits.length}, from `,
        linkToDay(first),
        ". “Remake”, in Settings, remakes those that are not locked or edited.",
      ),
    );
  const verdict = all.length > 0 ? troubles : [html("p", { class: "fine" }, "All is well.")];
  return [figures, ...verdict, ...unfit];
}

function drawAudit() {
  const scope = choice([
    ["", "Every day"],
    [30, "The next 30 days"],
  ]);
  keepChoice("audit scope", scope);
  const start = action("audit", "Run the audit", run, { primary: true });
  const about = remark(
    "It proves every claim again, with code that shares nothing with the solver.",
  );
  const results = html("div", { class: "stack", role: "status" }, about);
  const outdated = remark("The calendar has changed since this audit. Run it again.");
  let now = { today: "", seen: 0 };
  /** @type {{seen: number, errors: number} | undefined} */
  let last;

  async function run() {
    offer(start, false);
    const wait = remark("Proving… A year takes some seconds, and the other pages work meanwhile.");
    results.replaceChildren(html("progress", { "aria-label": "Proving" }), wait);
    const { today, seen } = now;
    const days = scope.value
      ? { from: today, through: addDays(today, Number(scope.value) - 1) }
      : {};
    try {
      /** @type {Audit} */
      const { checked, findings } = await ask("audit", days);
      last = { seen, errors: findings.filter(({ severity }) => severity === "error").length };
      results.replaceChildren(...drawFindings(checked, last.errors, findings));
    } catch (error) {
      results.replaceChildren(drawTrouble(error));
    }
    offer(start, true);
    if (results.isConnected) await refresh();
  }

  return {
    element: panel("Audit", actions(field("Days", scope), start), outdated, results),
    /** Its errors stand until another audit finds none. */
    problems: () => (last?.errors ? [`the last audit found ${count(last.errors, "error")}`] : []),
    /** @param {typeof now} outline */
    update(outline) {
      now = outline;
      outdated.hidden = (last?.seen ?? now.seen) === now.seen;
    },
  };
}

/**
 * Errors come first, and all that a day's waiver excuses is folded into one line.
 * @param {number} checked
 * @param {number} errors
 * @param {Finding[]} findings
 */
function drawFindings(checked, errors, findings) {
  /** @type {Map<unknown, Finding[]>} */
  const groups = new Map();
  for (const found of findings) {
    const key = found.severity === "waived" ? found.date : found;
    groups.set(key, [...(groups.get(key) ?? []), found]);
  }
  const rank = (/** @type {Finding[]} */ [{ severity }]) => Number(severity !== "error");
  const sorted = [...groups.values()].sort((one, other) => rank(one) - rank(other));
  const items = sorted.slice(0, FINDINGS_SHOWN).map((group) => {
    const [{ date, game, severity }] = group;
    const day = date ? html("a", { href: `#/day/${date}` }, date) : "";
    const badge = html("span", { class: `badge ${severity}` }, severity);
    const said = group.map(({ message }) => html("p", { class: "words" }, sentence(message)));
    const folded = html("summary", {}, `${count(group.length, "rule")} waived`);
    const body = group.length > 1 ? html("details", {}, folded, ...said) : said[0];
    return html("li", {}, html("p", { class: "facts" }, badge, day, game ?? ""), body);
  });
  const summary = `Checked ${count(checked, "day")} at ${new Date().toLocaleTimeString()}: ${count(errors, "error")}.`;
  return [
    html("p", { class: errors > 0 ? "trouble" : "fine" }, summary),
    html("ul", { class: "lines" }, ...items),
    sorted.length > FINDINGS_SHOWN ? remark(`These are the first ${FINDINGS_SHOWN}.`) : "",
  ];
}
