// Searching the calendar, its imported history and the bank.

import { ask } from "../common/api.js";
import { firstDraft } from "../common/calendar.js";
import {
  action,
  check,
  checkbox,
  choice,
  count,
  field,
  form,
  heading,
  panel,
  remark,
} from "../common/controls.js";
import { drawCard, inWords } from "../common/figures.js";
import { drawTrouble } from "../common/news.js";
import { anyOf, chooseIdea, chooseTheme } from "../common/order.js";
import { tryOut } from "../common/playtest.js";
import { sayDay, signed } from "../plays/results.js";
import { html } from "../site/common/dom.js";

/** @import { FoundBoard } from "../common/answers.js" */

const BOARDS_SHOWN = 60;
const STATES = ["draft", "approved", "unapproved", "locked", "released", "history", "bank"];
const SORTS = ["date", "size", "par", "difficulty", "idea", "rating"];

/** @param {string} example */
const range = (example) => html("input", { size: 8, placeholder: example });

/** The search stays as it is while the editor visits the days that it found. */
const filters = {
  idea: chooseIdea(),
  theme: chooseTheme(),
  state: anyOf(STATES),
  size: anyOf(["3", "4", "5", "6", "7"]),
  par: range("20..25"),
  difficulty: range("..40"),
  rating: range("0.5.."),
  from: html("input", { type: "date" }),
  through: html("input", { type: "date" }),
  text: html("input", { size: 12 }),
  sort: choice(SORTS.map((key) => [key, inWords(key)])),
};
const reverse = checkbox();

/** @returns {import("../common/desk.js").Page} */
export function findPage() {
  const [tally, cards] = [html("div", { role: "status" }), html("ul", { class: "candidates" })];
  let [turns, playedAs] = [0, ""];

  async function search() {
    const turn = ++turns;
    const given = Object.entries(filters).map(([name, { value }]) => [name, value]);
    try {
      /** @type {FoundBoard[]} */
      const found = await ask("find", { ...Object.fromEntries(given), reverse: reverse.checked });
      if (turn !== turns) return;
      const more =
        found.length > BOARDS_SHOWN ? `, of which these are the first ${BOARDS_SHOWN}` : "";
      tally.replaceChildren(remark(`${count(found.length, "board")}${more}.`));
      cards.replaceChildren(
        ...found.slice(0, BOARDS_SHOWN).map((it, at) => drawFound(it, at, playedAs)),
      );
    } catch (error) {
      if (turn !== turns) return;
      tally.replaceChildren(drawTrouble(error));
      cards.replaceChildren();
    }
  }

  const fields = Object.entries(filters).map(([name, control]) => field(inWords(name), control));
  const asking = form(
    search,
    ...fields,
    check("Highest first", reverse),
    html("button", {}, "Find"),
  );
  asking.addEventListener("change", search);
  return {
    element: html(
      "div",
      { class: "stack" },
      heading("Find", ["Among the calendar, its imported history and the bank."]),
      panel("Search", asking),
      panel("Boards", tally, cards),
    ),
    refresh(outline) {
      playedAs = firstDraft(outline);
      return search();
    },
  };
}

/**
 * @param {FoundBoard} board
 * @param {number} place
 * @param {string} playedAs A day of the calendar, as which a board that has none can be played.
 */
function drawFound(board, place, playedAs) {
  const { date, number, id, state, code, idea, rating, title } = board;
  const name = id ? `Board ${id}` : date || number !== null ? sayDay(board) : "Undated";
  const href = id ? "#/bank" : state !== "history" && `#/day/${date}`;
  const facts = [state, idea, ...(rating === undefined ? [] : [`rating ${signed(rating)}`])];
  return drawCard(
    board,
    html(href ? "a" : "b", { href }, name),
    remark(facts.join(" · ")),
    title ? html("p", { class: "words" }, title) : "",
    state === "history" ? action(`play-${place}`, "Play", () => tryOut(playedAs, code)) : "",
  );
}
