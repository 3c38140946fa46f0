// The top of a day's page.

import { drawName, heading, link } from "../common/controls.js";
import { drawBadges } from "../common/figures.js";
import { isTester } from "../common/you.js";
import { addDays, spell } from "../site/common/dates.js";
import { html } from "../site/common/dom.js";

/**
 * @param {import("../common/answers.js").DayView} day
 * @param {import("../common/answers.js").Outline} outline
 */
export const drawHeading = (day, { first, last }) =>
  heading(
    spell(day.date),
    [
      day.number === null ? "" : `Number ${day.number}`,
      ...drawBadges(day),
      day.approved_by
        ? html("span", {}, "Approved by ", drawName(day.approved_by, day.approval_claimed))
        : "",
    ],
    link("Plays", day.state === "released" && !isTester && `#/plays/${day.date}`),
    link("Month", `#/month/${day.date}`, "M"),
    link("Previous", day.date !== first && `#/day/${addDays(day.date, -1)}`, "P"),
    link("Next", day.date !== last && `#/day/${addDays(day.date, 1)}`, "N"),
  );
