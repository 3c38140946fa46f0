// Above the first page's month: what needs the editor now.

import { ask } from "../common/api.js";
import { nameDate } from "../common/calendar.js";
import { count, linkToDay, panel } from "../common/controls.js";
import { drawCorrections } from "../common/corrections.js";
import { sentence } from "../common/news.js";
import { drawTesterNote, markAsRead } from "../common/tester-notes.js";
import { linkTo, percent } from "../plays/results.js";
import { addDays } from "../site/common/dates.js";
import { html } from "../site/common/dom.js";

/** @import { Inbox, PlaysReport } from "../common/answers.js" */

/** How many days, and days with notes, are named before they are only counted. */
const NAMED = 8;

export function drawInbox() {
  const [needs, corrections] = [html("div", { class: "stack" }), drawCorrections()];
  const week = html("p", { class: "quiet" }, "Last week: …");
  const element = panel("What needs you", needs, corrections.element, week);
  element.id = "inbox";
  let shown = "";
  /** @type {string | undefined} */
  let reported;

  return {
    element,
    /** @param {string} today */
    async update(today) {
      /** @type {Inbox} */
      const inbox = await ask("inbox");
      if (shown !== JSON.stringify(inbox)) {
        shown = JSON.stringify(inbox);
        const lines = [...drawTroubles(inbox), ...drawDue(inbox), ...drawNotes(inbox)];
        const isCalm =
          lines.length === 0 && inbox.corrections.every(({ stage }) => stage !== "waiting");
        needs.replaceChildren(
          ...(isCalm ? [html("p", {}, "No day or note is waiting for you.")] : lines),
        );
        needs.hidden = !needs.hasChildNodes();
        corrections.update(inbox);
      }
      if (reported === today) return;
      reported = today;
      // Rating the plays takes a while, and the month does not wait for it.
      ask("plays", { from: addDays(today, -7), through: addDays(today, -1) }).then(
        (report) => week.replaceChildren("Last week: ", ...sayWeek(report)),
        (error) => week.replaceChildren(`Last week: ${error.message}.`),
      );
    },
  };
}

/** @param {Inbox} inbox */
const drawTroubles = ({ trouble }) =>
  trouble.map((why) =>
    html("p", { class: "trouble" }, html("b", {}, "Tell whoever runs pipmill. "), sentence(why)),
  );

/** @param {Inbox} inbox */
function drawDue({ unapproved, due_on, requires_approval }) {
  if (!due_on) return [];
  const days = unapproved.slice(0, NAMED).flatMap((date, at) => [at ? ", " : "", linkToDay(date)]);
  const more = unapproved.length > NAMED ? ` and ${unapproved.length - NAMED} more` : "";
  const then = requires_approval
    ? `Unless the first is approved before ${nameDate(due_on)}, no more days go out.`
    : `Approved or not, the first goes out on ${nameDate(due_on)}.`;
  const lead = html("b", {}, `${count(unapproved.length, "day")} due without approval: `);
  return [html("p", {}, lead, ...days, `${more}. ${then}`)];
}

/** @param {Inbox} inbox */
function drawNotes({ notes, seen }) {
  const dates = [...new Set(notes.map(({ date }) => date))];
  const days = dates.slice(0, NAMED).map((date) => {
    const said = notes.filter((note) => note.date === date).map((note) => drawTesterNote(note));
    const lead = html("b", {}, "From testers, on ", linkToDay(date));
    return html("div", {}, html("p", { class: "facts" }, lead, markAsRead(date, seen)), ...said);
  });
  const more = `${count(dates.length - NAMED, "later day")} with notes will show once these are read.`;
  return [...days, ...(dates.length > NAMED ? [html("p", {}, more)] : [])];
}

/** @param {PlaysReport} report */
function sayWeek({ days, trays }) {
  if (days.length + trays.length === 0) return ["no plays have come in."];
  const total = (/** @type {number[]} */ counts) => counts.reduce((sum, each) => sum + each, 0);
  const plays = total(days.map((day) => day.plays));
  const [atPar, gaveUp] = [days.map((day) => day.at_par), days.map((day) => day.gave_up)].map(
    (counts) => percent(total(counts), plays),
  );
  const boards = plays > 0 ? ` (${atPar} made par and ${gaveUp} gave up)` : "";
  const surprises = days
    .filter(({ surprising }) => surprising)
    .flatMap((day) => [
      linkTo(day),
      ` was ${day.rating > day.predicted ? "harder" : "easier"} than predicted. `,
    ]);
  return [
    `${count(plays, "play")} of Pipstep${boards}, and ${total(trays.map((it) => it.plays))} of Pipfold. `,
    ...surprises,
    html("a", { href: "#/plays/week" }, "See the week"),
  ];
}
