// Work that is not saved: the list of it below every page, and the question before an edit that would
// pass it by.

import { agrees } from "./asking.js";
import { remark } from "./controls.js";
import { allUnsaved, discardWork } from "./kept.js";
import { sentence } from "./news.js";
import { saverOnPage } from "./typing.js";
import { button, byId, html } from "../site/common/dom.js";

/** @import { Work } from "./kept.js" */

/**
 * @param {string} key
 * @param {Work} work
 */
function drawItem(key, { name, address, text }) {
  // Its own page may have no place for it any more, so here its text can still be copied.
  async function discard() {
    const shown = key.endsWith(" board") ? [] : [html("p", { class: "words" }, text)];
    if (await agrees(`Discard ${name}?`, shown, "Discard it")) discardWork(key);
  }
  const cross = button("×", discard, { class: "close", "aria-label": `Discard ${name}` });
  return html("span", {}, html("a", { href: address }, name), cross);
}

export function listUnsaved() {
  const items = allUnsaved().map(([key, work]) => drawItem(key, work));
  byId("unsaved").replaceChildren(html("b", {}, "Not saved:"), ...items);
  byId("unsaved").hidden = items.length === 0;
}

/**
 * The work that `wanted` would leave behind: an approval or a lock is of the day as it is stored, and a
 * board that leaves the bank takes its note along.
 * @param {Record<string, unknown>} wanted
 */
export function workPassedBy(wanted) {
  const [first, last] = [`${wanted.from ?? wanted.date}`, `${wanted.through ?? wanted.date}`];
  const parts = wanted.locked
    ? ["title", "board", "note"]
    : wanted.approved
      ? ["title", "board"]
      : [];
  const banked = ["bank_use", "bank_remove"].includes(`${wanted.edit}`) ? wanted.id : wanted.bank;
  return allUnsaved().filter(([key]) => {
    const [date, part] = key.split(" ");
    return key === `bank ${banked} note` || (parts.includes(part) && date >= first && date <= last);
  });
}

/**
 * Has the editor save each piece of work that is on this page, and knowingly leave each that is not.
 * @param {[string, Work][]} passed
 */
export async function settle(passed) {
  for (const [key, { name, address }] of passed) {
    const [question, save] = [`${sentence(name)} is not saved`, saverOnPage(key)];
    const way = html("a", { href: address }, "Go and save it");
    way.addEventListener("click", () => way.closest("dialog")?.close());
    const isSettled = save
      ? (await agrees(question, [], "Save it and go on")) && (await save())
      : await agrees(question, [remark(way, ", or go on with what is saved.")], "Go on without it");
    if (!isSettled) return false;
  }
  return true;
}
