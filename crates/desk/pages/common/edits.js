// Sending edits, and asking for what some of them need first.

import { Refusal, ask } from "./api.js";
import { agrees, askEditor, forgetReasons } from "./asking.js";
import { drawChanges } from "./changes.js";
import { count, drawName, remark } from "./controls.js";
import { inTurn, lastSeen, refresh } from "./desk.js";
import { sayAction } from "./actions.js";
import { isOpen, nameDate } from "./calendar.js";
import { settle, workPassedBy } from "./unsaved.js";
import { chosenName, isTester } from "./you.js";
import { clearNews, drawTrouble, mention, sentence, showNews } from "./news.js";
import { button, html } from "../site/common/dom.js";

/** @import { Change, DayView, HistoryEntry } from "./answers.js" */
/** @typedef {{edit: string} & Record<string, unknown>} Edit */
/** @typedef {{route: string, file: Blob}} Upload */
/** @typedef {{reason?: string, force?: boolean, dry_run?: boolean}} Terms */
/** @typedef {Change & {dry_run: boolean}} Done */
/** @typedef {Promise<(Done & {terms: Terms}) | undefined>} Made Nothing if it was not made. */

/** The edits whose reason is for players to read. */
const CORRECTIONS = ["correct", "recompute", "correct_title"];

/** @type {Set<number | null>} The history entries made from this tab. */
const own = new Set();
/** @type {Set<unknown>} The edits on their way. The same again is the same press. */
const pending = new Set();

/**
 * Makes an edit, or sends a file, and shows the outcome.
 * @param {Edit | Upload} wanted
 * @param {Terms} terms
 * @param {number} seen The latest history entry that the editor had seen on deciding.
 * @returns {Made}
 */
export async function edit(wanted, terms = {}, seen = lastSeen()) {
  const passed = "edit" in wanted && !terms.dry_run ? workPassedBy(wanted) : [];
  if (passed.length > 0 && !(await settle(passed))) return undefined;
  const press = "edit" in wanted ? JSON.stringify(wanted) : wanted.file;
  if (pending.has(press)) return undefined;
  pending.add(press);
  return inTurn(() => attempt(wanted, terms, seen)).finally(() => pending.delete(press));
}

/**
 * Saves typed text. If that is refused, the page catches up, so that any other version shows.
 * @param {Edit} wanted
 */
export async function editTyped(wanted) {
  return (await edit(wanted)) ?? inTurn(refresh).then(() => undefined);
}

/**
 * Changes the board of a day that is not on show, after a question if that day is approved.
 * @param {string} date
 * @param {Edit} wanted
 */
export async function editElsewhere(date, wanted) {
  const seen = lastSeen();
  /** @type {DayView | undefined} If there is no such day, the edit's refusal says so. */
  const day = await ask(`days/${date}`).catch(() => undefined);
  if (day?.approved && isOpen(day)) {
    const cost = remark(
      "It is approved by ",
      drawName(day.approved_by ?? "someone", day.approval_claimed),
      ", and would need approving again.",
    );
    if (!(await agrees(`Replace the board of ${nameDate(date)}?`, [cost], "Replace it"))) return;
  }
  await edit(wanted, {}, seen);
}

/**
 * Makes a change to many days, once the editor has seen what it will replace.
 * @param {Edit | Upload} wanted
 * @param {string} question
 * @returns {Made}
 */
export async function editInBulk(wanted, question) {
  const seen = lastSeen();
  const trial = await edit(wanted, { dry_run: true }, seen);
  if (!trial) return undefined;
  if (trial.entry === null) return void report(trial);
  const verb = `Make ${count(trial.changes.length, "change")}`;
  const agreed = await agrees(question, drawTrial(trial), verb);
  return agreed ? edit(wanted, trial.terms, seen) : undefined;
}

/** @param {Change} trial */
const drawTrial = ({ changes, notices }) => [
  ...notices.map((notice) => html("p", { class: "words" }, html("b", {}, sentence(notice)))),
  drawChanges(changes, 400),
];

/**
 * Changes a released day, once the editor has said why.
 * @param {Edit} wanted
 */
export async function correct(wanted) {
  const way = { label: "Why? Players will see this.", verb: "Correct it" };
  const reason = await askEditor(`Correct ${nameDate(`${wanted.date}`)}?`, [], way);
  return reason === undefined ? undefined : edit(wanted, { reason });
}

/**
 * @param {Edit | Upload} wanted
 * @param {Terms} terms
 * @param {number} seen
 * @returns {Made}
 */
async function attempt(wanted, terms, seen) {
  while (own.has(seen + 1)) seen += 1;
  try {
    const change = await send(wanted, { ...terms, seen, by: chosenName() });
    if (terms.dry_run) {
      clearNews();
    } else {
      if (!change.dry_run) own.add(change.entry);
      forgetReasons();
      await refresh();
      report(change);
    }
    return { ...change, terms: { ...terms, dry_run: undefined } };
  } catch (error) {
    if (error instanceof Refusal && error.kind === "refused" && error.findings.length > 0) {
      const forced = await askForWaiver(error, wanted, terms);
      return forced && attempt(...forced, seen);
    }
    const isStale = error instanceof Refusal && error.kind === "stale";
    showNews(drawTrouble(error), ...(isStale ? await drawUnseen(seen) : []));
    return undefined;
  }
}

/**
 * @param {Edit | Upload} wanted
 * @param {import("./api.js").Query} terms
 * @returns {Promise<Done>}
 */
function send(wanted, terms) {
  const json = { body: JSON.stringify(wanted), headers: { "content-type": "application/json" } };
  const [route, request] =
    "edit" in wanted ? ["edits", json] : [wanted.route, { body: wanted.file }];
  const slow = html("p", {}, "Working… If another job has the calendar, this waits its turn.");
  const timer = setTimeout(() => showNews(slow), 600);
  return ask(route, terms, { method: "POST", ...request }).finally(() => clearTimeout(timer));
}

/** @param {Done} change */
function report({ action, entry, notices, dry_run }) {
  const done = `${dry_run ? "Dry run, so not kept" : "Done"}: ${sayAction(action)}.`;
  const outcome = entry === null ? "Nothing changed." : done;
  if (notices.length === 0) return mention(outcome);
  showNews(...[outcome, ...notices].map((text) => html("p", {}, sentence(text))));
}

/**
 * What others have done since `seen`, and the way to catch up.
 * @param {number} seen
 */
async function drawUnseen(seen) {
  /** @type {HistoryEntry[]} */
  const entries = isTester ? [] : await ask("history", { count: 5 }).catch(() => []);
  const theirs = entries.filter(({ id }) => id > seen && !own.has(id));
  return [
    ...theirs.flatMap(({ who, claimed, action, changes }) => [
      remark(drawName(who, claimed), `: ${sayAction(action)}`),
      drawChanges(changes, 3),
    ]),
    button("Reload", () => refresh().then(clearNews), { "aria-keyshortcuts": "R" }),
  ];
}

/**
 * Says what an edit breaks, and gives it again with force if the editor waives that.
 * @param {Refusal} refusal
 * @param {Edit | Upload} wanted
 * @param {Terms} terms
 * @returns {Promise<[Edit | Upload, Terms] | undefined>}
 */
async function askForWaiver({ findings, waivable }, wanted, terms) {
  clearNews();
  const items = findings.map(({ date, message }) =>
    html("li", {}, html("b", {}, date ? `${nameDate(date)}: ` : ""), message),
  );
  const details = [html("ul", {}, ...items)];
  if (!waivable) return void (await askEditor("A twin is never allowed", details));

  // A correction's own reason goes to players, so the answer here must never take its place.
  const kind = "edit" in wanted ? wanted.edit : "";
  const isPublic = CORRECTIONS.includes(kind);
  const label = "To do it all the same, say why. Players never see this.";
  const way = { verb: "Waive these rules", label: isPublic && kind !== "correct" ? "" : label };
  const why = await askEditor("That breaks the rules", details, way);
  if (why === undefined) return undefined;
  const forced = { ...terms, force: true, reason: isPublic ? terms.reason : why };
  return [kind === "correct" ? { ...wanted, waiver: why } : wanted, forced];
}
