// A board's picture and figures, and a day's state.

import { standing } from "./calendar.js";
import { remark } from "./controls.js";
import { sentence } from "./news.js";
import { html } from "../site/common/dom.js";
import { drawBoard } from "../site/pipstep/board.js";
import { parseBoard } from "../site/pipstep/rules.js";

/** @import { BoardView, DayView, Explanation, Tier } from "./answers.js" */

/** @param {string} name Such as `near_trap`. */
export const inWords = (name) => sentence(name.replaceAll("_", " "));

/** @param {string[]} themes */
export const drawThemes = (themes) => remark(`Themes: ${themes.map(inWords).join(", ") || "none"}`);

/** @param {string} code */
export const drawCode = (code) => drawBoard(parseBoard(code)).element;

/**
 * Colours `element` for a difficulty.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {number} score
 */
export function heated(element, score) {
  element.classList.add("heat");
  element.style.setProperty("--heat", `${score / 100}`);
  return element;
}

/** @param {{par: number, par_rate?: number | null, difficulty: {score: number}}} puzzle */
export function drawBrief({ par, par_rate, difficulty: { score } }) {
  const said = html("span", { class: "unseen" }, "difficulty ");
  const heat = heated(html("b", { title: "Difficulty" }, said, score.toFixed(1)), score);
  const rate = typeof par_rate === "number" ? html("small", {}, `par rate ${par_rate}%`) : "";
  return html("p", { class: "brief" }, html("span", {}, `par ${par}`), heat, rate);
}

/**
 * @param {Parameters<typeof drawBrief>[0] & {code: string}} puzzle
 * @param {(Node | string)[]} foot
 */
export const drawCard = (puzzle, ...foot) =>
  html("li", {}, drawCode(puzzle.code), drawBrief(puzzle), ...foot);

/** @param {[string, string | number][]} figures */
export const drawFigures = (figures) =>
  html(
    "dl",
    { class: "figures" },
    ...figures.map(([name, value]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, `${value}`)),
    ),
  );

/** @param {Pick<BoardView, "par" | "routes" | "walk" | "difficulty" | "par_rate">} puzzle */
export function drawMeasures({ par, par_rate, routes, walk, difficulty: { score, label, parts } }) {
  const rows = parts.map(({ name, count, points }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, inWords(name)),
      html("td", {}, `${count}`),
      html("td", {}, html("meter", { max: score, value: points, "aria-hidden": "true" })),
      html("td", {}, `+${points.toFixed(1)}`),
    ),
  );
  const caption = html("caption", { class: "unseen" }, "Each part's count and points");
  /** @type {[string, string][]} */
  const rate = typeof par_rate === "number" ? [["Par rate", `${par_rate}%`]] : [];
  return [
    drawFigures([
      ["Par", par],
      ["Routes", routes],
      ["Walk", walk],
      ["Difficulty", `${score.toFixed(1)} ${label}`],
      ...rate,
    ]),
    html("table", { class: "parts" }, caption, ...rows),
  ];
}

/** @param {Explanation} explanation */
export const drawExplanation = ({ idea, slack, chip_by_chip, walkthrough }) => [
  drawFigures([
    ["Idea", idea],
    ["Slack", slack],
    ["Chip by chip", chip_by_chip],
  ]),
  html("ol", { class: "paragraphs" }, ...walkthrough.map((words) => html("li", {}, words))),
];

/** @param {DayView} day */
export function drawBadges(day) {
  const origin = day.pipstep?.origin;
  const words = [
    standing(day),
    day.locked && "locked",
    day.pipstep?.sketched ? "sketched" : origin !== "generated" && origin,
    day.pipstep?.waiver && "waived",
    (day.pipstep?.revision ?? 1) > 1 && "corrected",
    day.note && "note",
    day.tester_notes.some(({ read }) => !read) && "feedback",
  ];
  return words.flatMap((word) => (word ? html("span", { class: `badge ${word}` }, word) : []));
}

/**
 * @param {string} name
 * @param {Tier} tier
 */
export function describeTier(name, tier) {
  const { size, chips, walls, par, difficulty, idea, max_slack, max_leg } = tier;
  const band = (/** @type {unknown[]} */ ends) => [...new Set(ends)].join("–");
  const asked = [
    `${size}×${size}, ${band(chips)} chips, ${band(walls)} walls`,
    idea && `the idea ${band(idea)}`,
    max_slack !== undefined && `slack up to ${max_slack}`,
    max_leg && `legs of up to ${max_leg} rolls`,
    tier.chip_by_chip && "two stars for chip-by-chip play",
    tier.themes && `the themes ${tier.themes.join(" and ").replaceAll("_", " ")}`,
    tier.numbers && `the numbers ${tier.numbers.join(" and ")}`,
    tier.symmetric && "symmetric walls",
    tier.sketch && "the pieces of its sketch",
    tier.par_rate && `a par rate of ${band(tier.par_rate)}%`,
    `par ${band(par)} and difficulty ${band(difficulty)}`,
  ];
  return `The tier “${name}” asks for ${asked.filter(Boolean).join(", ")}.`;
}
