// How players did on one day: where they left par, and where they gave up points.

import { ask } from "../common/api.js";
import { axisFor, drawChart } from "./chart.js";
import { count, heading, link, panel, remark } from "../common/controls.js";
import { drawCode, drawFigures } from "../common/figures.js";
import { drawWarnings, percent, sayRating, sayTime, signed } from "./results.js";
import { drawTable } from "./table.js";
import { addDays, isDate, spell } from "../site/common/dates.js";
import { html, svg } from "../site/common/dom.js";
import { STEPS } from "../site/pipstep/rules.js";
import { nameRoll } from "../site/pipstep/words.js";

/** @import { Tick } from "./chart.js" */
/** @import { BoardPlays, PlaysReport, Slip, TrayPlays } from "../common/answers.js" */

const SLIPS_SHOWN = 8;
/** The points in one bar of scores. */
const BIN = 20;

/**
 * @param {string} name A date, or a day's number.
 * @returns {import("../common/desk.js").Page}
 */
export function dayPlaysPage(name) {
  const [element, date] = [html("div", { class: "stack" }), isDate(name) && name];
  return {
    element,
    async refresh({ first, released_through }) {
      /** @type {PlaysReport} */
      const { days, trays, warnings } = await ask(`plays/${date ? "days" : "numbers"}/${name}`);
      const boards = days.flatMap((day) => day.revisions ?? day);
      element.replaceChildren(
        heading(
          date ? spell(date) : `Number ${name}`,
          ["How players did"],
          link("The day", date && date >= first && `#/day/${date}`),
          link("Previous", date && `#/plays/${addDays(date, -1)}`, "P"),
          link("Next", date && date !== released_through && `#/plays/${addDays(date, 1)}`, "N"),
        ),
        ...drawWarnings(warnings),
        boards.length + trays.length === 0 ? remark("This day has no plays.") : "",
        ...boards.map((board) => drawBoardPlays(board, boards.length > 1)),
        ...trays.map(drawTrayPlays),
      );
    },
  };
}

/**
 * @param {BoardPlays} played
 * @param {boolean} isOneOfSeveral
 */
function drawBoardPlays(played, isOneOfSeveral) {
  const { plays, par, par_rate, provisional, surprising, slips = [] } = played;
  /** @type {[string, string][]} */
  const rate = par_rate === null ? [] : [["Par rate", `${par_rate}%`]];
  const figures = [
    drawFigures([
      [provisional ? "Rating, provisional" : "Rating", sayRating(played)],
      [surprising ? "Predicted: a surprise" : "Predicted", signed(played.predicted)],
    ]),
    drawFigures([
      ["Plays", plays],
      ["Median time", sayTime(played.median_seconds)],
      ["Difficulty", played.difficulty.toFixed(1)],
      ...rate,
    ]),
  ];
  const rows = slips
    .slice(0, SLIPS_SHOWN)
    .map(({ after, x, y, roll, players }) => [
      `${roll ? `Rolled ${nameRoll(roll)}` : "Gave up"} at (${x}, ${y})`,
      count(after, "roll"),
      `${players}`,
      percent(players, plays),
    ]);
  const key = remark(
    "A disc has the share of players who left par on that square, and arrows show their wrong rolls. Rare slips are left out.",
  );
  const picture = html("div", { class: "stack" }, drawSlips(played.code, slips, plays), key);
  const table =
    rows.length > 0
      ? drawTable("Where players left par", ["Left par", "After", "Players", "Share"], rows)
      : "";
  const revision = isOneOfSeveral ? `, revision ${played.revision}` : "";
  return panel(
    `Pipstep${revision}, par ${par}`,
    html(
      "div",
      { class: "columns" },
      picture,
      html("div", { class: "stack" }, ...figures, drawStars(played), table),
    ),
  );
}

/**
 * The board, with a disc on each square where par was left and an arrow for each wrong roll.
 * @param {string} code
 * @param {Slip[]} slips
 * @param {number} plays
 */
function drawSlips(code, slips, plays) {
  const square = (/** @type {Slip} */ { x, y }) => `${x} ${y}`;
  /** @param {(slip: Slip) => string} key */
  const totals = (key) =>
    [...new Set(slips.map(key))].map((each) => {
      const alike = slips.filter((slip) => key(slip) === each);
      return { ...alike[0], players: alike.reduce((sum, slip) => sum + slip.players, 0) };
    });
  const most = Math.max(...totals(square).map(({ players }) => players));
  const isCommon = (/** @type {Slip} */ { players }) => players >= most / 10;
  const squares = totals(square).filter(isCommon);
  const arrows = totals((slip) => `${square(slip)} ${slip.roll}`)
    .filter(isCommon)
    .flatMap(({ x, y, roll, players }) => {
      if (!roll) return [];
      const step = STEPS[roll];
      const turn = (Math.atan2(step.y, step.x) * 180) / Math.PI;
      const place = `translate(${(x + step.x / 2) * 100} ${(y + step.y / 2) * 100})`;
      const transform = `${place} rotate(${turn}) scale(${0.4 + 0.8 * Math.sqrt(players / most)})`;
      return svg("path", { class: "wrong-way", d: "M-12-15L14 0-12 15z", transform });
    });
  // In a corner of the square, so that what stands there can still be seen.
  const discs = squares.map(({ x, y, players }) =>
    svg(
      "g",
      {
        class: "slip",
        transform: `translate(${x * 100 - 26} ${y * 100 - 26}) scale(${0.65 + 0.5 * Math.sqrt(players / most)})`,
      },
      svg("circle", { r: 24 }),
      svg("text", { y: 6 }, percent(players, plays).replace(/^0/, "<1")),
    ),
  );
  const board = drawCode(code);
  board.append(...arrows, ...discs);
  return html("div", { class: "slips" }, board);
}

/** @param {BoardPlays} played */
function drawStars({ plays, gave_up, stars }) {
  const counts = [gave_up, ...stars];
  const names = ["Gave up", "One star", "Two stars", "Three stars"];
  const said = names.map((name, place) => `${name} ${percent(counts[place], plays)}`);
  const ticks = said.map((words, place) => /** @type {Tick} */ ([place, words]));
  const chart = drawChart(
    said.join(", "),
    { from: -0.5, to: 3.5, ticks },
    axisFor([0, ...counts], "Players"),
    480,
    170,
  );
  counts.forEach((players, place) =>
    chart.bar(
      [place - 0.3, place + 0.3],
      players,
      count(players, "player"),
      place === 0 ? "lesser" : "",
    ),
  );
  return chart.element;
}

/** @param {TrayPlays} tray */
function drawTrayPlays({
  plays,
  finished,
  otis,
  beat_otis,
  median,
  best,
  scores = [],
  decisions = [],
}) {
  const figures = drawFigures([
    ["Plays", plays],
    ["Gave up", percent(plays - finished, plays)],
    ["Median", median ?? "–"],
    ["Best", best ?? "–"],
    ["Otis", otis],
    ["Beat him", percent(beat_otis, finished)],
  ]);
  const rows = decisions.map(({ turn, rolls_left, dice, chosen, best, players, loss }) => [
    `Turn ${turn}, roll ${3 - rolls_left}`,
    dice.join(""),
    ...[chosen, best].map((choice) => choice.replaceAll("_", " ")),
    `${players}`,
    loss.toFixed(1),
  ]);
  const headings = ["Costliest choices", "Dice", "They chose", "Best", "Players", "Each lost"];
  return panel(
    "Daily Tray",
    figures,
    html(
      "div",
      { class: "columns" },
      scores.length > 0 ? drawScores(scores, otis) : "",
      rows.length > 0 ? drawTable("The choices that gave up most", headings, rows) : "",
    ),
  );
}

/**
 * @param {[number, number][]} scores
 * @param {number} otis
 */
function drawScores(scores, otis) {
  /** @type {Map<number, number>} */
  const bins = new Map();
  for (const [score, players] of scores) {
    const from = score - (score % BIN);
    bins.set(from, players + (bins.get(from) ?? 0));
  }
  const across = axisFor(
    [otis - 1, otis + 1, ...[...bins.keys()].flatMap((from) => [from, from + BIN])],
    "Score",
  );
  const chart = drawChart(
    `Players' scores, against Otis's ${otis}`,
    across,
    axisFor([0, ...bins.values()], "Players"),
  );
  for (const [from, players] of bins) {
    chart.bar(
      [from, from + BIN],
      players,
      `${from} to ${from + BIN - 1}: ${count(players, "player")}`,
    );
  }
  chart.marker(otis, "Otis");
  return chart.element;
}
