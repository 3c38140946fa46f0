// Sending edits, and asking for the reasons that some of them need.

import { Refusal, ask } from "./api.js";
import { inTurn, lastSeen, refresh } from "./desk.js";
import { clearNews, drawTrouble, mention, sentence, tell } from "./news.js";
import { button, byId, html } from "./site/common/dom.js";

/** @import { Change, Finding, Query } from "./api.js" */
/** @typedef {{edit: string} & Record<string, unknown>} Edit */

/** @type {Set<number | null>} The history entries made from this tab. */
const own = new Set();

/**
 * Makes an edit, or applies a sheet, and shows the outcome.
 * @param {Edit | Blob} wanted
 * @param {Query} terms Such as a `reason`.
 * @returns {Promise<Change | undefined>} Nothing if it was not made.
 */
export function edit(wanted, terms = {}) {
  const seen = lastSeen();
  return inTurn(() => attempt(wanted, terms, seen));
}

/**
 * Changes a released day, once the editor has said why.
 * @param {Edit} wanted
 */
export async function correct(wanted) {
  const label = "Why? Players will see this.";
  const reason = await askWhy(`Correct ${wanted.date}?`, [], { label, verb: "Correct it" });
  return reason === undefined ? undefined : edit(wanted, { reason });
}

/**
 * @param {Edit | Blob} wanted
 * @param {Query} terms
 * @param {number} seen
 * @returns {Promise<Change | undefined>}
 */
async function attempt(wanted, terms, seen) {
  while (own.has(seen + 1)) seen += 1;
  try {
    const change = await send(wanted, { ...terms, seen });
    if (!change.dry_run) own.add(change.entry);
    await refresh();
    if (terms.dry_run) clearNews();
    else report(change);
    return change;
  } catch (error) {
    const reason = await explain(error, terms.reason);
    return reason === undefined
      ? undefined
      : attempt(wanted, { ...terms, reason, force: true }, seen);
  }
}

/**
 * @param {Edit | Blob} wanted
 * @param {Query} terms
 * @returns {Promise<Change>}
 */
function send(wanted, terms) {
  const json = { body: JSON.stringify(wanted), headers: { "content-type": "application/json" } };
  const [path, request] = wanted instanceof Blob ? ["sheet", { body: wanted }] : ["edits", json];
  const slow = html("p", {}, "Working… If another job has the calendar, this waits its turn.");
  const timer = setTimeout(() => tell(slow), 600);
  return ask(path, terms, { method: "POST", ...request }).finally(() => clearTimeout(timer));
}

/** @param {Change} change */
function report({ action, entry, notices, dry_run }) {
  const done = dry_run ? `Dry run, so not kept: ${action}.` : `Done: ${action}.`;
  const outcome = entry === null ? "Nothing changed." : done;
  if (notices.length === 0) return mention(outcome);
  tell(...[outcome, ...notices].map((text) => html("p", {}, sentence(text))));
}

/**
 * Says why an edit was refused. Gives a reason if the editor waives what it breaks.
 * @param {unknown} error
 * @param {Query[string]} given The reason that the edit already has.
 */
async function explain(error, given) {
  if (error instanceof Refusal && error.kind === "refused" && error.findings.length > 0) {
    clearNews();
    const waiver = { label: "To do it all the same, say why.", verb: "Waive these rules", given };
    const question = error.waivable ? "That breaks the rules" : "A twin is never allowed";
    return askWhy(question, error.findings, error.waivable ? waiver : undefined);
  }
  const isStale = error instanceof Refusal && error.kind === "stale";
  const reload = button("Reload", () => refresh().then(clearNews), { "aria-keyshortcuts": "R" });
  tell(drawTrouble(error), ...(isStale ? [reload] : []));
}

/**
 * @param {string} question
 * @param {Finding[]} breaches
 * @param {{label: string, verb: string, given?: Query[string]}} [way] How to go on, if one can.
 * @returns {Promise<string | undefined>} The reason, unless the editor backs out.
 */
function askWhy(question, breaches, way) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("asking"));
  const reason = /** @type {HTMLInputElement} */ (byId("reason"));
  byId("question").textContent = question;
  byId("breaches").replaceChildren(
    ...breaches.map(({ date, message }) => html("li", {}, html("b", {}, `${date}: `), message)),
  );
  byId("reason-field").hidden = byId("go-on").hidden = !way;
  byId("reason-label").textContent = way?.label ?? "";
  byId("go-on").textContent = way?.verb ?? "";
  reason.value = `${way?.given ?? ""}`;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const answer = () => resolve(dialog.returnValue ? reason.value : undefined);
    dialog.addEventListener("close", answer, { once: true });
  });
}
