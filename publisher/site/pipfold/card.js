// The scorecard, with a column for each player, and their totals.

import { button, byId, html, set } from "../common/dom.js";
import { say } from "../common/language.js";
import {
  BOTTOM,
  PIPFOLD_BONUS,
  TOP,
  TOP_BONUS,
  TOP_TARGET,
  topBonus,
  topPoints,
  total,
} from "./rules.js";
import { nameBox } from "./words.js";

/** @import { Seat, Table } from "./match.js" */
/** @import { Card, Entry } from "./rules.js" */

/**
 * Where there is room for only one column, it is this seat's.
 * @param {number} seat
 */
export function turnTo(seat) {
  for (const cell of byId("card").querySelectorAll("tr > :not(:first-child)")) {
    cell.classList.toggle(
      "aside",
      /** @type {HTMLTableCellElement} */ (cell).cellIndex !== seat + 1,
    );
  }
  for (const [place, tab] of byId("totals").querySelectorAll("button").entries()) {
    set(tab, { "aria-pressed": `${place === seat}` });
  }
}

/**
 * Among several players, each total also turns to that player's column.
 * @param {Seat[]} seats
 * @param {Table} table
 */
export function drawTotals(seats, { cards, seat, over }) {
  return seats.map(({ name }, place) => {
    const score = html("b", {}, `${total(cards[place])}`);
    if (seats.length === 1) return html("li", {}, html("span", {}, say("card.score")), " ", score);
    const tab = button("", () => turnTo(place));
    tab.append(html("span", {}, name), " ", score);
    return html("li", { "aria-current": place === seat && !over && "true" }, tab);
  });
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
    // The offer is out of sight while another player's column is shown.
    const isInSight = () => Boolean(line.querySelector("button")?.offsetParent);
    if (entry) line.addEventListener("click", () => isInSight() && score(box));
    return line;
  }

  /**
   * @param {"top" | "bottom"} name
   * @param {string[]} boxes
   * @param {HTMLElement[]} sums
   */
  const section = (name, boxes, ...sums) =>
    html(
      "table",
      { "aria-label": say(`card.${name}_section`) },
      html("thead", {}, html("tr", {}, html("th", {}, say(`card.${name}`)), ...drawNames(seats))),
      html("tbody", {}, ...boxes.map(boxRow)),
      html("tfoot", {}, ...sums),
    );

  const topDone = (/** @type {Card} */ card) => TOP.every((box) => box in card.boxes);
  return [
    section(
      "top",
      TOP,
      row(say("card.sum"), (card) => `${topPoints(card)}`),
      row(
        say("card.bonus", { bonus: TOP_BONUS, target: TOP_TARGET }),
        (card) => `${topBonus(card) || (topDone(card) ? 0 : "")}`,
      ),
    ),
    section(
      "bottom",
      BOTTOM,
      row(say("card.extra_pipfolds"), (card) => `${PIPFOLD_BONUS * card.bonuses || ""}`),
    ),
  ];
}

/**
 * Three letters of each name fit a column. Where those are alike, the seat's number is added.
 * @param {Seat[]} seats
 */
function drawNames(seats) {
  const letters = seats.map(({ name }) =>
    Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment),
  );
  const starts = letters.map((all) => all.slice(0, 3).join(""));
  const isRoom = seats.some(({ afar }) => afar);
  return starts.map((start, place) => {
    const isShared = starts.filter((other) => other === start).length > 1;
    const short = isShared ? `${letters[place].slice(0, 2).join("")}${place + 1}` : start;
    const { name, afar } = seats[place];
    const heading = afar ? say("card.them") : isRoom ? name : short;
    return html("th", { scope: "col", "aria-label": name, title: name }, heading);
  });
}

/**
 * The click is handled by the whole row, which is an easier target.
 * @param {Entry} entry
 * @param {boolean} starred
 */
function drawOffer({ box, points }, starred) {
  const label = say(starred ? "card.advised_offer" : "card.offer", {
    count: points,
    box: nameBox(box),
  });
  const kinds = ["offer", points === 0 && "zero", starred && "starred"].filter(Boolean).join(" ");
  return html("button", { type: "button", class: kinds, "aria-label": label }, `${points}`);
}
