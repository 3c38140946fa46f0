// Searching the calendar, its imported history and the bank.

import { ask } from "../common/api.js";
import { firstDraft } from "../common/calendar.js";
import {
  action,
  actions,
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
import { choose, chosen, keepChoice } from "../common/kept.js";
import { drawTrouble } from "../common/news.js";
import { IDEAS, THEMES, anyOf, chooseTheme } from "../common/order.js";
import { tryOut } from "../common/playtest.js";
import { sayDay, signed } from "../plays/results.js";
import { html } from "../site/common/dom.js";

/** @import { FoundBoard } from "../common/answers.js" */

/** How many are drawn at first, and at each request for more. */
const BOARDS_SHOWN = 60;
const STATES = ["draft", "approved", "unapproved", "locked", "released", "history", "bank"];
const SORTS = ["date", "size", "par", "difficulty", "idea", "rating"];

/** @param {string} example */
const range = (example) => html("input", { size: 8, placeholder: example });

const filters = {
  idea: anyOf(IDEAS),
  theme: chooseTheme("find theme"),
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
for (const [name, control] of Object.entries(filters)) keepChoice(`find ${name}`, control);
const reverse = keepChoice("find reverse", checkbox());

/** @returns {import("../common/desk.js").Page} */
export function findPage() {
  const [tally, cards] = [html("div", { role: "status" }), html("ul", { class: "candidates" })];
  const more = action("more", "Show more", () => draw(cards.childElementCount + BOARDS_SHOWN));
  let [turns, playedAs] = [0, ""];
  /** @type {FoundBoard[]} */
  let found = [];

  /** @param {number} most */
  function draw(most) {
    choose("find shown", `${most}`);
    const part = found.length > most ? `, of which these are the first ${most}` : "";
    tally.replaceChildren(remark(`${count(found.length, "board")}${part}.`));
    const from = cards.childElementCount;
    cards.append(...found.slice(from, most).map((it, at) => drawFound(it, from + at, playedAs)));
    more.hidden = found.length <= most;
  }

  async function search(most = BOARDS_SHOWN) {
    const turn = ++turns;
    const given = Object.entries(filters).map(([name, { value }]) => [name, value]);
    try {
      const boards = await ask("find", { ...Object.fromEntries(given), reverse: reverse.checked });
      if (turn !== turns) return;
      found = boards;
      cards.replaceChildren();
      draw(most);
    } catch (error) {
      if (turn !== turns) return;
      tally.replaceChildren(drawTrouble(error));
      cards.replaceChildren();
      more.hidden = true;
    }
  }

  const fields = Object.entries(filters).map(([name, control]) => field(inWords(name), control));
  const asking = form(
    search,
    ...fields,
    check("Highest first", reverse),
    html("button", {}, "Find"),
  );
  asking.addEventListener("change", () => search());
  return {
    element: html(
      "div",
      { class: "stack" },
      heading("Find", ["Among the calendar, its imported history and the bank."]),
      panel("Search", asking),
      panel("Boards", tally, cards, actions(more)),
    ),
    async refresh(outline) {
      playedAs = firstDraft(outline);
      await THEMES;
      await search(Number(chosen("find shown") ?? BOARDS_SHOWN));
    },
  };
}

/**
 * @param {FoundBoard} board
 * @param {number} place
 * @param {string} playedAs A day of the calendar, as which a board that has none can be played.
 */
function drawFound(board, place, playedAs) {
  const { date, number, id, state, code, idea, rating, title, note, author } = board;
  const name = id ? `Board ${id}` : date || number !== null ? sayDay(board) : "Undated";
  const href = id ? "#/bank" : state !== "history" && `#/day/${date}`;
  const facts = [state, idea, ...(rating === undefined ? [] : [`rating ${signed(rating)}`])];
  return drawCard(
    board,
    html(href ? "a" : "b", { href }, name),
    remark(facts.join(" · ")),
    title ? html("p", { class: "words" }, title) : "",
    note ? html("p", { class: "words" }, html("q", {}, note)) : "",
    id && author ? remark("By ", html("bdi", {}, author)) : "",
    state === "history" ? action(`play-${place}`, "Play", () => tryOut(playedAs, code)) : "",
  );
}
