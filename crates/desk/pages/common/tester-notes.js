// What testers have said of a day.

import { nameTime } from "./calendar.js";
import { action } from "./controls.js";
import { edit } from "./edits.js";
import { html } from "../site/common/dom.js";

/**
 * @param {import("./answers.js").TesterNote} note
 * @param {string} [code] The board that the day has now, if that is known.
 */
export function drawTesterNote({ by, at, board, text }, code = board) {
  const about = `, ${nameTime(at)}${board === code ? "" : ", about an earlier board"}: `;
  return html(
    "p",
    { class: "words" },
    html("b", {}, html("bdi", {}, by)),
    about,
    html("q", {}, text),
  );
}

/**
 * @param {string} date
 * @param {number} [seen] The latest history entry that the notes on show reflect.
 */
export const markAsRead = (date, seen) =>
  action(`read-${date}`, "Mark as read", () => edit({ edit: "read_notes", date }, {}, seen));
