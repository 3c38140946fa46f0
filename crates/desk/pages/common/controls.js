// The headings, buttons and fields that the pages share.

import { nameDate } from "./calendar.js";
import { keepChoice } from "./kept.js";
import { button, html, offer } from "../site/common/dom.js";

/** @import { Attributes, Child } from "../site/common/dom.js" */

/**
 * A button that can be unavailable and still keep the focus.
 * @param {string} id By this it gets the focus back when the page is drawn again.
 * @param {string} label
 * @param {() => unknown} act
 * @param {{key?: string, available?: boolean, primary?: boolean}} options
 */
export function action(id, label, act, { key, available = true, primary = false } = {}) {
  const attributes = { id, class: primary && "primary", "aria-keyshortcuts": key };
  const control = button(label, () => control.ariaDisabled || act(), attributes);
  offer(control, available);
  return control;
}

/**
 * @param {string} label
 * @param {string | false} href False where there is nowhere to go.
 * @param {string} [key]
 */
export const link = (label, href, key) =>
  html("a", { class: "button", href, "aria-keyshortcuts": href && key, hidden: !href }, label);

/** @param {string} date */
export const linkToDay = (date) => html("a", { href: `#/day/${date}` }, nameDate(date));

/**
 * @param {string} name
 * @param {boolean | null} isClaimed Whether nobody was signed in under it.
 */
export const drawName = (name, isClaimed) =>
  html(
    "span",
    {},
    html("bdi", {}, name),
    isClaimed ? html("i", { title: "Not signed in" }, " (claimed)") : "",
  );

/** @param {Child[]} controls */
export const actions = (...controls) => html("div", { class: "actions" }, ...controls);

/**
 * @param {string} title
 * @param {Child[]} facts
 * @param {Child[]} controls
 */
export const heading = (title, facts, ...controls) =>
  html(
    "header",
    { class: "heading" },
    html("div", {}, html("h1", {}, title), html("p", { class: "facts" }, ...facts)),
    actions(...controls),
  );

/**
 * @param {string} title
 * @param {Child[]} parts
 */
export const panel = (title, ...parts) =>
  html("section", { class: "panel" }, html("h2", {}, title), ...parts);

/** @param {Child[]} words */
export const remark = (...words) => html("p", { class: "quiet" }, ...words);

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) =>
  html("label", { class: "field" }, html("span", {}, label), control);

/**
 * @param {[string | number, string][]} options Each one's value and its words.
 * @param {Attributes} attributes
 */
export const choice = (options, attributes = {}) =>
  html("select", attributes, ...options.map(([value, words]) => html("option", { value }, words)));

/**
 * @param {() => unknown} submit
 * @param {Child[]} parts
 */
export function form(submit, ...parts) {
  const element = html("form", { class: "actions" }, ...parts);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 */
export const check = (label, box) => html("label", { class: "check" }, box, label);

export const checkbox = (checked = false) => html("input", { type: "checkbox", checked });

/**
 * The choice of what becomes of a board that is replaced.
 * @param {string} subject A date or a page. Wherever one subject is changed, the choice is the same.
 */
export function chooseToBank(subject) {
  const box = keepChoice(`${subject} keep`, checkbox());
  return {
    element: check("Put the board that I replace in the bank", box),
    keep: () => box.checked,
  };
}

/**
 * A field that hands over each file chosen. It is a copy, so that what is sent is what was chosen,
 * even if the file is saved again.
 * @param {string} label
 * @param {(file: Blob, name: string) => unknown} chosen
 */
export function fileField(label, chosen) {
  const input = html("input", { type: "file", accept: ".xlsx,.ods,.csv,.tsv,.txt,.json,.jsonl" });
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    const copy = new Blob([await file.arrayBuffer()]);
    input.value = "";
    chosen(copy, file.name);
  });
  return field(label, input);
}
