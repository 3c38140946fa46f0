// The days so far, a month at a time, with what the player made of each.

import { address, fetchIndex, fetchJson, hasSolutions, notLaunched } from "../common/bundle.js";
import { onNewDay } from "../common/clock.js";
import { pointToCollections } from "../common/collections.js";
import { addDays, isDate, spell, today } from "../common/dates.js";
import { byId, html, set } from "../common/dom.js";
import { say } from "../common/language.js";
import { openPage } from "../common/opening.js";
import { watch } from "../common/storage.js";
import { recallTray } from "../pipfold/progress.js";
import { recallRecord } from "../pipfold/records.js";
import { total } from "../pipfold/rules.js";
import { fetchBoards, markIfHinted, recallDay } from "../pipstep/progress.js";

/** @import { GameName, Index } from "../common/bundle.js" */
/** @typedef {{revision: number, par: number, difficulty: {label: string}}} Brief */
/** @typedef {{date: string, number: number, title?: string} & Record<GameName, Brief>} Entry */

/** The days from a day's own to the export that brings its solutions. */
const SOLUTION_DELAY = 2;

/** @param {string} date */
const monthOf = (date) => date.slice(0, 7);

const drawBegun = () => html("small", { class: "begun" }, " ", say("archive.begun"));

/** @param {ReturnType<typeof recallDay>} found */
function drawStars({ progress, replaced }) {
  const stars = progress.stars || replaced.stars;
  if (progress.stars === 0 && progress.route) return drawBegun();
  if (stars === 0) return "";
  const { label, mark } = markIfHinted(
    say(progress.stars ? "pipstep.stars" : "archive.old_stars", { count: stars }),
    progress,
  );
  const row = html(
    "span",
    { class: "result", role: "img", "aria-label": label },
    "★".repeat(stars),
    mark,
  );
  return progress.stars
    ? row
    : html("span", {}, row, html("small", { class: "begun" }, " ", say("archive.old_board")));
}

/**
 * @param {Index} index
 * @param {Entry} day
 * @param {Record<GameName, Node | string>} results
 */
function drawDay(index, { date, number, title, pipstep, pipfold }, results) {
  const when = spell(date, { weekday: "long", day: "numeric" });

  /**
   * @param {GameName} game
   * @param {Brief} brief
   */
  function drawGame(game, { par, difficulty }) {
    const href = address(`${game}/?date=${date}`);
    const facts = say(`archive.${game}`, {
      par,
      difficulty: say(`difficulty.${difficulty.label}`),
    });
    const label = say(`archive.${game}_solution`, { date: when });
    const solution = { class: "solution", href: `${href}#solution`, "aria-label": label };
    return html(
      "div",
      {},
      html("a", { class: "button", href }, say(`game.${game}`), results[game]),
      html("small", { class: "quiet" }, facts),
      hasSolutions(index, date) ? html("a", solution, say("game.solution")) : "",
    );
  }

  const due = addDays(date, SOLUTION_DELAY);
  const coming = say(due > today() ? "archive.solutions_on" : "archive.solutions_soon", {
    weekday: spell(due, { weekday: "long" }),
  });
  return html(
    "li",
    { class: "panel" },
    html("h3", {}, when, html("span", { class: "quiet" }, " ", say("day.number", { number }))),
    title ? html("p", { class: "title" }, title) : "",
    drawGame("pipstep", pipstep),
    drawGame("pipfold", pipfold),
    hasSolutions(index, date) ? "" : html("p", { class: "coming" }, coming),
  );
}

/**
 * @param {Index} index
 * @param {Entry[]} days
 * @param {import("../pipstep/progress.js").Boards} boards
 */
function showDays(index, days, boards) {
  const drawn = days.map((day) => {
    const { date } = day;
    const played = recallRecord(date)?.card;
    const { match } = recallTray(index, { date, ...day.pipfold }, "daily");
    const begun = match?.moves.length ? drawBegun() : "";
    return drawDay(index, day, {
      pipstep: drawStars(recallDay(index, { date, ...day.pipstep }, boards)),
      pipfold: played ? html("span", { class: "result" }, ` ${total(played)}`) : begun,
    });
  });
  byId("days").replaceChildren(...drawn);
}

pointToCollections();

openPage(async () => {
  const index = await fetchIndex();
  // The bundle runs a few days ahead, for the time zones that do.
  const newest = index.preview ? index.last : [index.last, today()].sort()[0];
  if (newest < index.first) throw notLaunched(index);
  const asked = `${new URLSearchParams(location.search).get("month")}-01`;
  const month = monthOf([index.first, isDate(asked) ? asked : newest, newest].sort()[1]);
  const start = `${month}-01`;

  /** @type {{days: Entry[]}} */
  const { days } = await fetchJson(`v1/archive/${month}.json`, ({ days }) => days.length);
  const past = days.filter(({ date }) => date <= newest).reverse();
  const boards = await fetchBoards(
    index,
    past.map(({ pipstep }) => pipstep),
  );
  byId("month").textContent = spell(start, { month: "long", year: "numeric" });
  showDays(index, past, boards);
  watch(() => showDays(index, past, boards));
  onNewDay(() => location.reload());

  const [earlier, later] = [-1, 31].map((days) => `?month=${monthOf(addDays(start, days))}`);
  for (const link of document.querySelectorAll(".months a")) {
    const [href, end] = link.matches(".earlier") ? [earlier, index.first] : [later, newest];
    set(link, { href, hidden: month === monthOf(end) });
  }
  byId("archive").hidden = false;
});
