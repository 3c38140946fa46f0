// One day: play it, judge it, change it.

import { ask } from "../common/api.js";
import { isOpen } from "../common/calendar.js";
import { drawCandidates } from "./candidates.js";
import {
  action,
  actions,
  chooseToBank,
  field,
  form,
  link,
  panel,
  remark,
} from "../common/controls.js";
import { correct, edit, editElsewhere } from "../common/edits.js";
import { describeTier, drawFigures, drawMeasures } from "../common/figures.js";
import { drawCorrections } from "../common/corrections.js";
import { keepChoice } from "../common/kept.js";
import { drawTesterNote, markAsRead } from "../common/tester-notes.js";
import { drawHeading } from "./heading.js";
import { drawHistory } from "../history/page.js";
import { drawPlaytest } from "../common/playtest.js";
import { addDays } from "../site/common/dates.js";
import { html } from "../site/common/dom.js";
import { nameHouse } from "../site/pipfold/house.js";
import { drawHouseGames, drawRoute } from "./spoilers.js";
import { drawWords } from "./words.js";

/** @import { DayView, HistoryEntry, Inbox, Outline, Tier, TrayView } from "../common/answers.js" */

/**
 * @param {string} date
 * @returns {import("../common/desk.js").Page}
 */
export function dayPage(date) {
  const [head, review, said, board, tray, past] = [0, 1, 2, 3, 4, 5].map(() =>
    html("div", { class: "stack" }),
  );
  const [keeping, corrections] = [chooseToBank(date), drawCorrections(date)];
  const testers = panel("From testers", said);
  const [playtest, candidates] = [drawPlaytest(), drawCandidates(date, keeping.keep)];
  const [route, games] = [drawRoute(date), drawHouseGames(date)];
  const words = [
    drawWords(date, "title", "Title, which players see"),
    drawWords(date, "note", "Private note"),
  ];
  const side = [
    panel("Review", corrections.element, review, ...words.map(({ element }) => element)),
    testers,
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
    /** @type {[DayView, Tier, HistoryEntry[], Inbox | false]} */
    const [day, tier, entries, inbox] = await Promise.all([
      ask(`days/${date}`),
      ask(`days/${date}/tier`),
      ask("history", { date, count: 20 }),
      date <= (outline.released_through ?? "") && ask("inbox"),
    ]);
    if (inbox) corrections.update(inbox);
    else corrections.element.hidden = true;
    if (code !== day.pipstep?.code) route.open = false;
    code = day.pipstep?.code;
    if (code) playtest.play(date, code);
    playtest.frame.hidden = route.hidden = !code;
    games.hidden = !day.pipfold;

    head.replaceChildren(drawHeading(day, outline));
    review.replaceChildren(
      ...(day.state === "draft" ? drawEdits(day, outline, keeping) : drawFixes(date)),
    );
    testers.hidden = day.tester_notes.length === 0;
    said.replaceChildren(
      ...day.tester_notes.map((note) => drawTesterNote(note, code)),
      day.tester_notes.every(({ read }) => read) ? "" : actions(markAsRead(date)),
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
 * @param {ReturnType<typeof chooseToBank>} keeping
 */
function drawEdits(day, { first, last }, keeping) {
  const [{ date, approved, locked }, available] = [day, isOpen(day)];
  const approve = () => edit({ edit: "approve", from: date, through: date, approved: !approved });
  const lock = () => edit({ edit: "lock", date, locked: !locked });
  const reroll = () => edit({ edit: "reroll", date, keep: keeping.keep() });
  const days = { min: first, max: last ?? first, value: addDays(date, 7) };
  const other = keepChoice(
    `${date} swap`,
    html("input", { id: "other", type: "date", required: true, ...days }),
  );
  const swap = () => editElsewhere(other.value, { edit: "swap", date, other: other.value });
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
    available ? keeping.element : "",
    available
      ? form(swap, field("Swap boards with", other), html("button", { id: "swap" }, "Swap"))
      : "",
  ];
}

/** @param {string} date */
function drawFixes(date) {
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
