// The result of a try, and the best of them all, which is the one that is shared.

import { html } from "../common/dom.js";
import { drawSharing } from "../common/share.js";
import { drawStanding } from "../common/standing.js";
import { starsInWords } from "./progress.js";
import { play, shareLine } from "./rules.js";

/** @import { Puzzle } from "./game.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Outcome } from "./rules.js" */

/** @param {number} stars */
function drawStars(stars) {
  const row = [1, 2, 3].map((star) =>
    html("span", { class: star <= stars && "earned" }, star <= stars ? "★" : "☆"),
  );
  return html("span", { class: "stars", role: "img", "aria-label": starsInWords(stars) }, ...row);
}

/**
 * Version 0.1.0 may have left stars without their route. Three still tell the number of rolls.
 * @param {Puzzle} day
 * @param {Progress} progress
 */
function shareBest(day, { best = "", stars }) {
  const outcome = play(day, day.par, best);
  if (outcome.stars >= stars) return drawSharing(shareLine(day, outcome), best);
  return stars === 3 ? drawSharing(shareLine(day, { stars, route: " ".repeat(day.par) }), "") : "";
}

/**
 * @param {Puzzle} day
 * @param {Outcome} outcome
 * @param {Progress} progress
 */
export function drawResult(day, outcome, progress) {
  const { stars, route } = outcome;
  const verdict = stars === 3 ? "Right on par!" : `${route.length - day.par} over par`;
  const isBest = stars >= progress.stars && route.length <= (progress.best ?? route).length;
  const remark = isBest
    ? `Par is ${day.par}.`
    : `Your best stands: ${starsInWords(progress.stars)}.`;
  const other = progress.wiped ? " Play again and Undo bring back your other try." : "";
  return [
    html("h2", { id: "verdict", tabindex: -1 }, drawStars(stars), verdict),
    html("p", { class: "quiet" }, `You took ${route.length} rolls. ${remark}${other}`),
    (!isBest && shareBest(day, progress)) || drawSharing(shareLine(day, outcome), route),
    drawStanding(`pipstep/${day.date}`, ({ players, stars }) =>
      players > 1 ? `${stars[2]} of ${players} players made par.` : "",
    ),
  ];
}

/**
 * What stays in view during another try.
 * @param {Puzzle} day
 * @param {Progress} progress
 */
export const drawBest = (day, progress) => [
  html("p", {}, "Your best ", drawStars(progress.stars)),
  shareBest(day, progress),
];
