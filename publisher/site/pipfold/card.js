// The scorecard, with a column for each player, and their totals.

import { html } from "../common/dom.js";
import {
  BOTTOM,
  PIPFOLD_BONUS,
  TOP,
  TOP_BONUS,
  TOP_TARGET,
  nameBox,
  topBonus,
  topPoints,
  total,
} from "./rules.js";

/** @import { Seat, Table } from "./match.js" */
/** @import { Card, Entry } from "./rules.js" */

/**
 * @param {Seat[]} seats
 * @param {Table} table
 */
export function drawTotals(seats, { cards, seat, over }) {
  return seats.map(({ name }, place) =>
    html(
      "li",
      { "aria-current": seats.length > 1 && place === seat && !over && "true" },
      html("span", {}, seats.length > 1 ? name : "Score"),
      " ",
      html("b", {}, `${total(cards[place])}`),
    ),
  );
}

/**
 * @param {Seat[]} seats
 * @param {Table} table
 * @param {{open: Entry[], starred?: string, score: (box: string) => void}} offers
 */
export function drawCard(seats, { cards, seat, latest, over }, { open, starred, score }) {
  /**
   * @param {string} label
   * @param {(card: Card, place: number) => Node | string} content
   */
  const row = (label, content) => {
    const cell = (/** @type {Card} */ card, /** @type {number} */ place) =>
      html("td", { class: place === seat && !over && "playing" }, content(card, place));
    return html("tr", {}, html("th", { scope: "row" }, label), ...cards.map(cell));
  };

  /** @param {string} box */
  function boxRow(box) {
    const entry = open.find((entry) => entry.box === box);
    const line = row(nameBox(box), ({ boxes }, place) => {
      if (entry && place === seat) return drawOffer(entry, box === starred);
      if (!(box in boxes)) return "";
      return html("b", { class: latest[place]?.box === box && "latest" }, `${boxes[box]}`);
    });
    line.dataset.box = box;
    if (entry) line.addEventListener("click", () => score(box));
    return line;
  }

  /**
   * @param {string} name
   * @param {string[]} boxes
   * @param {HTMLElement[]} sums
   */
  const section = (name, boxes, ...sums) =>
    html(
      "table",
      { "aria-label": `${name} section` },
      html("thead", {}, html("tr", {}, html("th", {}, name), ...seats.map(drawName))),
      html("tbody", {}, ...boxes.map(boxRow)),
      html("tfoot", {}, ...sums),
    );

  const topDone = (/** @type {Card} */ card) => TOP.every((box) => box in card.boxes);
  return [
    section(
      "Top",
      TOP,
      row("Sum", (card) => `${topPoints(card)}`),
      row(
        `+${TOP_BONUS} at ${TOP_TARGET}`,
        (card) => `${topBonus(card) || (topDone(card) ? 0 : "")}`,
      ),
    ),
    section(
      "Bottom",
      BOTTOM,
      row("Extra Pipfolds", (card) => `${PIPFOLD_BONUS * card.bonuses || ""}`),
    ),
  ];
}

/**
 * A narrow column has room only for the initial.
 * @param {Seat} seat
 */
function drawName({ name }) {
  const [initial, ...rest] = name;
  return html("th", { scope: "col" }, initial ?? "", html("span", {}, rest.join("")));
}

/**
 * The click is handled by the whole row, which is an easier target.
 * @param {Entry} entry
 * @param {boolean} starred
 */
function drawOffer({ box, points }, starred) {
  const label = `Score ${points} in ${nameBox(box)}${starred ? ", advised" : ""}`;
  const kinds = ["offer", points === 0 && "zero", starred && "starred"].filter(Boolean).join(" ");
  return html("button", { type: "button", class: kinds, "aria-label": label }, `${points}`);
}
