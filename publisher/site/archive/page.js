// The days so far, a month at a time, with what the player made of each.

import { address, fetchIndex, fetchJson, hasSolutions, notLaunched } from "../common/bundle.js";
import { addDays, isDate, spell, today } from "../common/dates.js";
import { byId, html, set } from "../common/dom.js";
import { openPage } from "../common/frame.js";
import "../common/settings.js";
import { dayKey } from "../common/storage.js";
import { recallRecords } from "../pipfold/records.js";
import { total } from "../pipfold/rules.js";
import { recallProgress, starsInWords } from "../pipstep/progress.js";

/** @import { GameName, Index } from "../common/bundle.js" */
/** @typedef {{revision: number, par: number, difficulty: {label: string}}} Brief */
/** @typedef {{date: string, number: number, title?: string} & Record<GameName, Brief>} Entry */

const records = recallRecords();

/** @param {string} date */
const monthOf = (date) => date.slice(0, 7);

/**
 * @param {Index} index
 * @param {Entry} day
 */
function drawDay(index, { date, number, title, pipstep, pipfold }) {
  const { stars } = recallProgress(dayKey("pipstep", index, { date, ...pipstep }));
  const tray = records.find(({ id }) => id === date);
  const when = spell(date, { weekday: "long", day: "numeric" });

  /**
   * @param {string} name
   * @param {string} facts
   * @param {Node | string} result
   */
  function drawGame(name, facts, result) {
    const href = address(`${name.toLowerCase()}/?date=${date}`);
    const solution = { href: `${href}#solution`, "aria-label": `Solution to ${name}, ${when}` };
    return html(
      "div",
      {},
      html("a", { class: "button", href }, name, result),
      html("small", { class: "quiet" }, facts),
      hasSolutions(index, date) ? html("a", { class: "solution", ...solution }, "Solution") : "",
    );
  }

  const starred = { class: "result", role: "img", "aria-label": starsInWords(stars) };
  return html(
    "li",
    { class: "panel" },
    html("h3", {}, when, html("span", { class: "quiet" }, ` #${number}`)),
    title ? html("p", { class: "title" }, title) : "",
    drawGame(
      "Pipstep",
      `${pipstep.difficulty.label}, par ${pipstep.par}`,
      stars > 0 ? html("span", starred, "★".repeat(stars)) : "",
    ),
    drawGame(
      "Pipfold",
      `${pipfold.difficulty.label}, Otis ${pipfold.par}`,
      tray ? html("span", { class: "result" }, ` ${total(tray.card)}`) : "",
    ),
  );
}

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
  byId("month").textContent = spell(start, { month: "long", year: "numeric" });
  byId("days").append(...past.map((day) => drawDay(index, day)));

  const [earlier, later] = [-1, 31].map((days) => `?month=${monthOf(addDays(start, days))}`);
  set(byId("earlier"), { href: earlier, hidden: month === monthOf(index.first) });
  set(byId("later"), { href: later, hidden: month === monthOf(newest) });
  byId("archive").hidden = false;
});
