// The bank: boards that have no date yet.

import { ask } from "../common/api.js";
import { firstDraft } from "../common/calendar.js";
import {
  action,
  actions,
  chooseToBank,
  count,
  field,
  fileField,
  form,
  heading,
  linkToDay,
  panel,
  remark,
} from "../common/controls.js";
import { edit, editElsewhere, editInBulk, editTyped } from "../common/edits.js";
import { drawCard } from "../common/figures.js";
import { keepChoice } from "../common/kept.js";
import { drawOrder } from "../common/order.js";
import { tryOut } from "../common/playtest.js";
import { html } from "../site/common/dom.js";
import { keepTyping } from "../common/typing.js";

/** @import { BankedView, Outline } from "../common/answers.js" */
/** @typedef {ReturnType<typeof drawNote>} Note */

const ADDRESS = "#/bank";
/** How many of the days that a board fits are named. */
const DAYS_NAMED = 3;

/** @returns {import("../common/desk.js").Page} */
export function bankPage() {
  const [head, cards] = [html("div"), html("ul", { class: "candidates banked" })];
  const [keeping, making] = [chooseToBank("bank"), drawMaking()];
  /** @type {Map<number, Note>} Each outlasts its card being drawn again, so that typing goes on. */
  const notes = new Map();
  const boards = panel("Boards", keeping.element, cards);
  const adding = html("div", { class: "columns" }, drawAdding(), making.element);
  return {
    element: html("div", { class: "stack" }, head, adding, boards),
    async refresh(outline) {
      /** @type {[BankedView[], string[]]} */
      const [bank, tiers] = await Promise.all([ask("bank"), ask("tiers")]);
      head.replaceChildren(
        heading("Bank", [`${count(bank.length, "proved board")} with no date.`]),
      );
      making.update(tiers);
      boards.hidden = bank.length === 0;
      const drawn = bank.reverse().map((board) => {
        const note = notes.get(board.id) ?? drawNote(board.id);
        notes.set(board.id, note);
        return drawBanked(board, outline, note, keeping.keep);
      });
      cards.replaceChildren(...drawn);
    },
  };
}

function drawAdding() {
  const boxes = ["code", "note", "author"].map((part) => {
    const box =
      part === "note"
        ? html("textarea", { rows: 1 })
        : html("input", { required: part === "code", class: part === "code" && "code" });
    const what = { key: `bank ${part}`, name: `a new board's ${part}`, address: ADDRESS };
    const typing = keepTyping(box, what);
    typing.update("");
    return { box, typing };
  });
  const [code, note, author] = boxes.map(({ box }) => box);
  async function add() {
    const typed = { code: code.value, note: note.value, author: author.value };
    const change = await edit({ edit: "bank_add", ...typed });
    if (change?.dry_run === false) for (const { typing } of boxes) typing.discard();
  }
  const said = [field("Note", note), field("Author, if not you", author)];
  return panel(
    "Add",
    form(add, field("Board code", code), ...said, html("button", {}, "Add it")),
    fileField("Or a file: codes, grids, or a table with code, note and author", (file, name) =>
      editInBulk({ route: "bank", file }, `Add the boards in ${name}?`),
    ),
  );
}

function drawMaking() {
  const [tier, order] = [html("select"), drawOrder("bank")];
  const number = html("input", { type: "number", min: 1, max: 100, value: 1, required: true });
  keepChoice("bank count", number);
  const make = () =>
    edit({
      edit: "bank_make",
      tiers: tier.value ? [tier.value] : [],
      count: Number(number.value),
      order: order.read(),
    });
  const asked = [field("Tier", tier), field("How many", number), ...order.fields];
  return {
    element: panel("Make", form(make, ...asked, html("button", { id: "make" }, "Make them"))),
    /** @param {string[]} names */
    update(names) {
      tier.replaceChildren(
        new Option("Each weekday's", ""),
        ...names.map((name) => new Option(name)),
      );
      keepChoice("bank tier", tier);
    },
  };
}

/** @param {number} id */
function drawNote(id) {
  const box = html("textarea", { id: `words-${id}`, rows: 2 });
  const what = { key: `bank ${id} note`, name: `the note on board ${id}`, address: ADDRESS };
  const typing = keepTyping(box, what, (text) => editTyped({ edit: "bank_note", id, text }));
  const parts = [field("Note", box), html("button", { id: `note-${id}` }, "Save")];
  return {
    element: html("div", {}, form(typing.save, ...parts), typing.status),
    update: typing.update,
  };
}

/**
 * @param {BankedView} board
 * @param {Outline} outline
 * @param {Note} note
 * @param {() => boolean} keep
 */
function drawBanked(board, outline, note, keep) {
  const { id, code, idea, author, fits } = board;
  const day = html("input", { id: `day-for-${id}`, type: "date", required: true, value: fits[0] });
  keepChoice(`bank ${id} day`, day);
  const use = () =>
    editElsewhere(day.value, { edit: "bank_use", id, date: day.value, keep: keep() });
  const days = fits.slice(0, DAYS_NAMED).map(linkToDay);
  note.update(board.note ?? "");
  return drawCard(
    board,
    remark(html("b", {}, `Board ${id}`), `, ${idea}, by `, html("bdi", {}, author)),
    html("p", { class: "facts" }, `Fits ${count(fits.length, "day")}`, ...days),
    note.element,
    form(use, field("Day", day), html("button", { id: `use-${id}` }, "Use")),
    actions(
      action(`play-${id}`, "Play", () => tryOut(fits[0] ?? firstDraft(outline), code)),
      action(`remove-${id}`, "Remove", () => edit({ edit: "bank_remove", id })),
    ),
  );
}
