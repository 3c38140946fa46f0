// A table of figures, which sorts by any column.

import { choose, chosen } from "../common/kept.js";
import { button, html, set } from "../site/common/dom.js";

/** @import { Child } from "../site/common/dom.js" */

/**
 * The figure that a cell begins with. A time such as 1:05 sorts rightly as 1.05, and a dash comes last.
 * @param {Child} cell
 */
function figureIn(cell) {
  const text = typeof cell === "string" ? cell : (cell.textContent ?? "");
  return parseFloat(text.replace("−", "-").replace(":", "."));
}

/**
 * It scrolls sideways by itself where it is too wide. Each row's first cell heads it, and that column
 * sorts in the order that the rows are given in.
 * @param {string} label
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function drawTable(label, headings, rows) {
  const [key, body] = [`sort ${label}`, html("tbody")];
  const lines = rows.map(([first, ...rest], place) => ({
    figures: [-place, ...rest.map(figureIn)],
    element: html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      ...rest.map((cell) => html("td", {}, cell)),
    ),
  }));
  const heads = headings.map((words, column) => {
    function turn() {
      const isDown = heads[column].ariaSort === "descending";
      choose(key, `${column} ${isDown ? "ascending" : "descending"}`);
      sort();
    }
    return html("th", { scope: "col" }, button(words, turn));
  });

  function sort() {
    const [chosenColumn, order] = `${chosen(key) ?? "0 descending"}`.split(" ");
    const [column, sign] = [Number(chosenColumn), order === "ascending" ? 1 : -1];
    const rank = (/** @type {{figures: number[]}} */ { figures }) =>
      Number.isNaN(figures[column]) ? Number.MAX_VALUE : sign * figures[column];
    heads.forEach((head, at) => set(head, { "aria-sort": at === column && order }));
    const sorted = [...lines].sort((one, other) => rank(one) - rank(other));
    body.replaceChildren(...sorted.map(({ element }) => element));
  }

  sort();
  const table = html("table", {}, html("thead", {}, html("tr", {}, ...heads)), body);
  return html("div", { class: "rows", role: "group", "aria-label": label, tabindex: 0 }, table);
}
