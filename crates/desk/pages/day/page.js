// One day: play it, judge it, change it.

import { ask } from "../common/api.js";
import { agrees } from "../common/asking.js";
import { isOpen } from "../common/calendar.js";
import { drawCandidates } from "./candidates.js";
import {
  action,
  actions,
  check,
  checkbox,
  field,
  form,
  heading,
  link,
  panel,
  remark,
} from "../common/controls.js";
import { correct, edit } from "../common/edits.js";
import { describeTier, drawBadges, drawFigures, drawMeasures } from "../common/figures.js";
import { drawHistory } from "../history/page.js";
import { drawPlaytest } from "../common/playtest.js";
import { addDays, spell } from "../site/common/dates.js";
import { html } from "../site/common/dom.js";
import { nameHouse } from "../site/pipfold/house.js";
import { drawHouseGames, drawRoute } from "./spoilers.js";
import { drawWords } from "./words.js";

/** @import { DayView, HistoryEntry, Outline, Tier, TrayView } from "../common/answers.js" */
/** @typedef {ReturnType<typeof drawWords>} Words */

/**
 * @param {string} date
 * @returns {import("../common/desk.js").Page}
 */
export function dayPage(date) {
  const [head, review, board, tray, past] = [0, 1, 2, 3, 4].map(() =>
    html("div", { class: "stack" }),
  );
  const keeping = checkbox();
  const [playtest, candidates] = [drawPlaytest(), drawCandidates(date, keeping)];
  const [route, games] = [drawRoute(date), drawHouseGames(date)];
  const words = [
    drawWords(date, "title", "Title, which players see"),
    drawWords(date, "note", "Private note"),
  ];
  const side = [
    panel("Review", review, ...words.map(({ element }) => element)),
    panel("Board", board, route),
  ];
  const element = html(
    "div",
    { class: "stack" },
    head,
    html(
      "div",
      { class: "columns" },
      html("div", { class: "panel" }, playtest.frame),
      html("div", { class: "stack" }, ...side),
    ),
    candidates.element,
    panel("Daily Tray", tray, games),
    panel("History", past),
  );
  /** @type {string | undefined} */
  let code;

  /** @param {Outline} outline */
  async function refresh(outline) {
    /** @type {[DayView, import("../common/answers.js").Tier, import("../common/answers.js").HistoryEntry[]]} */
    const [day, tier, entries] = await Promise.all([
      ask(`days/${date}`),
      ask(`days/${date}/tier`),
      ask("history", { date, count: 20 }),
    ]);
    if (code !== day.pipstep?.code) route.open = false;
    code = day.pipstep?.code;
    if (code) playtest.play(date, code);
    playtest.frame.hidden = route.hidden = !code;
    games.hidden = !day.pipfold;

    head.replaceChildren(drawHeading(day, outline));
    review.replaceChildren(
      ...(day.state === "draft" ? drawEdits(day, outline, words, keeping) : drawCorrections(date)),
    );
    board.replaceChildren(...drawBoardFacts(day), remark(describeTier(day.tier, tier)));
    tray.replaceChildren(...(day.pipfold ? drawTray(day.pipfold) : [damaged("tray")]));
    past.replaceChildren(drawHistory(entries));
    candidates.update(day.pipstep, isOpen(day));
    for (const box of words) box.update(day);
  }
  return { element, refresh };
}

/** @param {string} what */
const damaged = (what) =>
  html("p", { class: "trouble" }, `The ${what} is missing or damaged. The Health page says more.`);

/**
 * @param {DayView} day
 * @param {Outline} outline
 */
const drawHeading = (day, { first, last }) =>
  heading(
    spell(day.date),
    [
      day.number === null ? "" : `Number ${day.number}`,
      ...drawBadges(day),
      ...(day.approved_by
        ? [html("span", {}, "Approved by ", html("bdi", {}, day.approved_by))]
        : []),
    ],
    link("Plays", day.state === "released" && `#/plays/${day.date}`),
    link("Month", `#/month/${day.date}`, "M"),
    link("Previous", day.date !== first && `#/day/${addDays(day.date, -1)}`, "P"),
    link("Next", day.date !== last && `#/day/${addDays(day.date, 1)}`, "N"),
  );

/**
 * Has the editor save what is typed in `boxes`, which an approval or a lock would otherwise miss.
 * @param {Words[]} boxes
 */
async function areSaved(boxes) {
  for (const { kind, save } of boxes.filter((box) => box.isUnsaved())) {
    if (!(await agrees(`The ${kind} is not saved`, [], "Save it and go on")) || !(await save())) {
      return false;
    }
  }
  return true;
}

/**
 * @param {DayView} day
 * @param {Outline} outline
 * @param {Words[]} words The title, and then the note.
 * @param {HTMLInputElement} keeping
 */
function drawEdits(day, { first, last }, words, keeping) {
  const [{ date, approved, locked }, available] = [day, isOpen(day)];
  /** @param {Words[]} boxes @param {import("../common/edits.js").Edit} wanted */
  const editOnceSaved = (boxes, wanted) =>
    available && boxes.some((box) => box.isUnsaved())
      ? areSaved(boxes).then((saved) => (saved ? edit(wanted) : undefined))
      : edit(wanted);
  const approval = { edit: "approve", from: date, through: date, approved: !approved };
  const approve = () => editOnceSaved(approved ? [] : words.slice(0, 1), approval);
  const lock = () => editOnceSaved(words, { edit: "lock", date, locked: !locked });
  const reroll = () => edit({ edit: "reroll", date, keep: keeping.checked });
  const other = html("input", {
    type: "date",
    required: true,
    min: first,
    max: last ?? first,
    value: addDays(date, 7),
  });
  const swap = () => edit({ edit: "swap", date, other: other.value });
  return [
    actions(
      action("approve", approved ? "Unapprove" : "Approve", approve, {
        key: approved ? undefined : "Y",
        primary: !approved,
      }),
      action("lock", locked ? "Unlock" : "Lock", lock, { key: "L" }),
      action("reroll", "Reroll", reroll, { available }),
      link("Edit board", `#/editor/${date}`, "E"),
    ),
    available ? check("Put the board that I replace in the bank", keeping) : "",
    available
      ? form(swap, field("Swap boards with", other), html("button", { id: "swap" }, "Swap"))
      : "",
  ];
}

/** @param {string} date */
function drawCorrections(date) {
  /** @param {string} game @param {string} label */
  const recompute = (game, label) =>
    action(game, label, () => correct({ edit: "recompute", date, game }));
  return [
    remark("Players may have this day, so only a correction can change it."),
    actions(
      link("Correct board", `#/editor/${date}`, "E"),
      recompute("pipstep", "Recompute board"),
      recompute("pipfold", "Recompute tray"),
    ),
  ];
}

/** @param {DayView} day */
function drawBoardFacts({ pipstep }) {
  if (!pipstep) return [damaged("board")];
  const { code, waiver, waived } = pipstep;
  return [
    ...drawMeasures(pipstep),
    html("code", {}, code),
    waiver ? html("p", { class: "words" }, `Waived (${waived.join(", ")}): ${waiver.reason}`) : "",
  ];
}

/** @param {TrayView} tray */
function drawTray({ house, ceiling, difficulty }) {
  /** @type {[string, number][]} */
  const scores = Object.entries(house).map(([player, score]) => [nameHouse(player), score]);
  return [
    drawFigures([...scores, ["Ceiling", ceiling]]),
    remark(
      `Difficulty ${difficulty.score.toFixed(1)}, ${difficulty.label}. A tray is never chosen, since that would weight the dice.`,
    ),
  ];
}
