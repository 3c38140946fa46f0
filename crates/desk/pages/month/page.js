// A month of boards, in whole weeks.

import { ask } from "../common/api.js";
import { agrees } from "../common/asking.js";
import {
  WEEKDAYS,
  firstDraft,
  isOpen,
  monday,
  monthEnd,
  monthStart,
  nameDay,
  nameMonth,
  nearest,
  standing,
} from "../common/calendar.js";
import { action, heading, link, remark } from "../common/controls.js";
import { hasArrived, inTurn } from "../common/desk.js";
import { edit } from "../common/edits.js";
import { drawBadges, drawBrief, drawCode } from "../common/figures.js";
import { shortcut } from "../common/keys.js";
import { clearNews, showNews } from "../common/news.js";
import { isTester } from "../common/you.js";
import { drawInbox } from "./inbox.js";
import { addDays, spell } from "../site/common/dates.js";
import { html, set } from "../site/common/dom.js";

/** @import { DayView, FoundBoard, Outline } from "../common/answers.js" */

/** @type {Record<string, number | undefined>} */
const STRIDES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
const KEYS = [
  ["Arrows", "move"],
  ["Enter", "opens"],
  ["Y", "approves"],
  ["K", "approves the week"],
  ["L", "locks"],
  ["X", "on one day and then another swaps them, as dragging does"],
];

/** @type {string | undefined} The day lifted for a swap. It may be put down in another month. */
let lifted;
addEventListener("hashchange", () => {
  if (lifted && !location.hash.startsWith("#/month")) putDown(lifted);
});

/** @type {WeakMap<Element, [DayView, Outline]>} What each cell was drawn from. */
const cells = new WeakMap();

/**
 * @param {string} [asked] A day in the month, which takes the focus. Without one, this is the first page.
 * @returns {import("../common/desk.js").Page}
 */
export function monthPage(asked) {
  const [month, inbox] = [html("div"), asked || isTester ? undefined : drawInbox()];
  let [cursor, today] = ["", ""];

  /** @param {Outline} outline */
  async function refresh(outline) {
    const first = (!isTester && outline.history_from) || outline.first;
    asked = nearest({ ...outline, first }, asked ?? firstDraft(outline));
    [cursor, today] = [cursor || nearest(outline, asked), outline.today];
    const [start, end] = [monthStart(asked), monthEnd(asked)];
    const weeks = { from: monday(start), through: addDays(monday(end), 6) };
    /** @type {[DayView[], FoundBoard[], unknown]} */
    const [days, past] = await Promise.all([
      ask("days", weeks),
      first < outline.first && weeks.from < outline.first
        ? ask("find", { ...weeks, state: "history" })
        : [],
      inbox?.update(today),
    ]);
    const own = days.filter(({ date }) => date >= start && date <= end);

    /** @param {DayView} day */
    function drawCell(day) {
      const cell = drawDay(day, outline, own.includes(day));
      const isFirst = day.date === cursor;
      set(cell, {
        tabindex: isFirst ? 0 : -1,
        "data-first": isFirst && (inbox ? true : "in view"),
      });
      cell.addEventListener("focus", () => {
        cursor = day.date;
        for (const other of month.querySelectorAll(".day[id]")) {
          set(other, { tabindex: other === cell ? 0 : -1 });
        }
      });
      cell.addEventListener("keydown", hear);
      cells.set(cell, [day, outline]);
      if (!isTester) wireDragging(cell, day);
      return cell;
    }

    const dates = [...past, ...days].map(({ date }) => `${date}`);
    const rows = [...new Set(dates.map(monday))].map((first) => {
      const week = days.filter(({ date }) => monday(date) === first);
      const row = WEEKDAYS.map((_, place) => {
        const isThen = (/** @type {{date: string | null}} */ it) =>
          it.date === addDays(first, place);
        const [day, played] = [week.find(isThen), past.find(isThen)];
        return day ? drawCell(day) : played ? drawPast(played) : html("span", { class: "gap" });
      });
      return html(
        "div",
        { class: "week" },
        ...row,
        week.length > 0 && !isTester ? drawSignOff(week, outline) : "",
      );
    });
    const tally = ["released", "approved", "waiting"].map(
      (word) => `${own.filter((day) => standing(day) === word).length} ${word}`,
    );
    const keys = KEYS.slice(0, isTester ? 2 : undefined).flatMap(([key, does]) =>
      html("span", {}, html("kbd", {}, key), ` ${does}`),
    );
    month.replaceChildren(
      heading(
        nameMonth(start),
        [isTester ? "Open a day to play it and leave a note." : tally.join(" · ")],
        link("Previous", start > first && `#/month/${monthStart(start, -1)}`, "P"),
        link("Next", end < (outline.last ?? "") && `#/month/${monthStart(start, 1)}`, "N"),
      ),
      ...rows,
      outline.last ? "" : remark("There are no days yet. The Health page can make them."),
      html("p", { class: "keys quiet" }, ...keys),
    );
  }
  const catchUp = async () => inbox?.update(today);
  return { element: html("div", {}, inbox?.element ?? "", month), refresh, catchUp };
}

/** @param {FoundBoard} past A day of the imported history, which cannot be changed. */
const drawPast = (past) =>
  html(
    "a",
    { class: "day released", href: `#/plays/${past.date}` },
    html("p", { class: "date" }, html("b", {}, nameDay(`${past.date}`))),
    set(drawCode(past.code), { "aria-hidden": "true" }),
    drawBrief(past),
    html("p", { class: "badges" }, html("span", { class: "badge" }, "history")),
    past.title ? html("p", { class: "title" }, past.title) : "",
  );

/**
 * @param {DayView} day
 * @param {Outline} outline
 * @param {boolean} inMonth
 */
function drawDay(day, { today }, inMonth) {
  const { date, pipstep, title } = day;
  const kinds = ["day", standing(day), inMonth ? "" : "outside", date === lifted ? "lifted" : ""];
  const name = inMonth ? spell(date, { weekday: "short", day: "numeric" }) : nameDay(date);
  const board = pipstep
    ? [set(drawCode(pipstep.code), { "aria-hidden": "true" }), drawBrief(pipstep)]
    : [html("p", { class: "trouble" }, "Damaged")];
  return html(
    "a",
    { id: `day-${date}`, class: kinds.join(" "), href: `#/day/${date}` },
    html("p", { class: "date" }, html("b", {}, name), date === today ? html("i", {}, "today") : ""),
    ...board,
    html("p", { class: "badges" }, ...drawBadges(day)),
    title ? html("p", { class: "title" }, title) : "",
  );
}

/**
 * @param {string} date
 * @param {Outline} outline
 */
function approveWeek(date, outline) {
  const [from, through] = [0, 6].map((days) => nearest(outline, addDays(monday(date), days)));
  edit({ edit: "approve", from, through, approved: true });
}

/**
 * @param {DayView[]} week
 * @param {Outline} outline
 */
function drawSignOff(week, outline) {
  const { date } = week[0];
  const available = week.some((day) => standing(day) === "waiting");
  const control = action(`week-${date}`, "Approve week", () => approveWeek(date, outline), {
    available,
  });
  return set(control, { "aria-label": `Approve week of ${nameDay(date)}` });
}

/** @param {KeyboardEvent} event */
function hear(event) {
  const key = shortcut(event) ?? "";
  const others = isTester ? ["Enter"] : ["Enter", "Y", "K", "L", "X", "Escape"];
  if (!STRIDES[key] && !others.includes(key)) return;
  event.preventDefault();
  // Only an arrow repeats, and it does not run on through the months once it is let go.
  if (event.repeat && !(STRIDES[key] && hasArrived())) return;
  inTurn(() => {
    const focused = cells.get(document.activeElement ?? document.body);
    if (focused) obey(key, ...focused);
  });
}

/**
 * @param {string} key
 * @param {DayView} day
 * @param {Outline} outline
 */
function obey(key, { date, locked }, outline) {
  const stride = STRIDES[key];
  if (lifted && !stride && key !== "X") putDown(lifted);
  if (stride) {
    const next = nearest(outline, addDays(date, stride));
    const cell = document.getElementById(`day-${next}`);
    if (cell) cell.focus();
    else location.hash = `#/month/${next}`;
  } else if (key === "Enter") location.hash = `#/day/${date}`;
  else if (key === "Y") edit({ edit: "approve", from: date, through: date, approved: true });
  else if (key === "K") approveWeek(date, outline);
  else if (key === "L") edit({ edit: "lock", date, locked: !locked });
  else if (key === "X" && lifted) putDown(date);
  else if (key === "X") {
    lift(date);
    showNews(html("p", {}, `Press X on the day to swap with ${nameDay(date)}, or Escape.`));
  }
}

/** @param {string | undefined} date */
function lift(date) {
  lifted = date;
  for (const cell of document.querySelectorAll(".day")) {
    cell.classList.toggle("lifted", cell.id === `day-${date}`);
    cell.classList.remove("target");
  }
}

/** @param {string} other */
async function putDown(other) {
  const date = lifted;
  lift(undefined);
  clearNews();
  if (!date || date === other) return;
  // A day that is out of sight may have been lifted long ago.
  const question = `Swap ${nameDay(date)} with ${nameDay(other)}?`;
  if (document.getElementById(`day-${date}`) || (await agrees(question, [], "Swap them"))) {
    edit({ edit: "swap", date, other });
  }
}

/**
 * @param {HTMLElement} cell
 * @param {DayView} day
 */
function wireDragging(cell, day) {
  cell.draggable = isOpen(day);
  // Any day takes a drop, so that a refusal can say why.
  cell.addEventListener("dragstart", () => lift(day.date));
  cell.addEventListener("dragend", () => lift(undefined));
  cell.addEventListener("dragleave", () => cell.classList.remove("target"));
  cell.addEventListener("dragover", (event) => {
    if (!lifted) return;
    event.preventDefault();
    cell.classList.add("target");
  });
  cell.addEventListener("drop", (event) => {
    event.preventDefault();
    putDown(day.date);
  });
}
