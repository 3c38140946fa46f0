// The result of a try, and the best of them all, which is the one that is shared.

import { html } from "../common/dom.js";
import { say, sayWith, sentences } from "../common/language.js";
import { drawSharing } from "../common/share.js";
import { drawStanding } from "../common/standing.js";
import { isHinted, markIfHinted } from "./progress.js";
import { play } from "./rules.js";
import { shareLine } from "./words.js";

/** @import { Puzzle } from "./game.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Outcome } from "./rules.js" */

/** @param {{stars: number, unaided?: number}} result */
function drawStars(result) {
  const { stars } = result;
  const row = [1, 2, 3].map((star) =>
    html("span", { class: star <= stars && "earned" }, star <= stars ? "★" : "☆"),
  );
  const { label, mark } = markIfHinted(say("pipstep.stars", { count: stars }), result);
  const small = mark && html("small", {}, mark);
  return html("span", { class: "stars", role: "img", "aria-label": label }, ...row, small);
}

/**
 * Only a day is the same for everyone, and so worth sharing.
 * @param {Puzzle} day
 * @param {{stars: number, route: string}} outcome
 * @param {Progress} progress
 */
function share(day, { stars, route }, { unaided }) {
  const line = shareLine(day, { stars, route }, isHinted({ stars, unaided }));
  return day.date ? drawSharing(line, route.trim()) : "";
}

/**
 * Version 0.1.0 may have left stars without their route. Three still tell the number of rolls.
 * @param {Puzzle} day
 * @param {Progress} progress
 */
function shareBest(day, progress) {
  const [{ stars }, outcome] = [progress, play(day, day.par, progress.best ?? "")];
  if (outcome.stars >= stars) return share(day, outcome, progress);
  return stars === 3 ? share(day, { stars, route: " ".repeat(day.par) }, progress) : "";
}

/**
 * @param {Puzzle} day
 * @param {Outcome} outcome
 * @param {Progress} progress
 */
export function drawResult(day, outcome, progress) {
  const { stars, route } = outcome;
  const result = { stars, unaided: progress.unaided };
  const verdict = say(stars === 3 ? "pipstep.on_par" : "pipstep.over_par", {
    count: route.length - day.par,
  });
  const isBest = stars >= progress.stars && route.length <= (progress.best ?? route).length;
  const remarks = sentences(
    say("pipstep.took", { count: route.length }),
    isBest
      ? say("pipstep.par_is", { par: day.par })
      : say("pipstep.best_stands", { count: progress.stars }),
    isHinted(result) && say("hint.used"),
    progress.wiped && say("pipstep.other_try"),
  );
  return [
    html("h2", { id: "verdict", tabindex: -1 }, drawStars(result), verdict),
    html("p", { class: "quiet" }, remarks),
    (!isBest && shareBest(day, progress)) || share(day, outcome, progress),
    day.date
      ? drawStanding(`pipstep/${day.date}`, ({ players, stars }) =>
          players > 1 ? say("pipstep.others_on_par", { made: stars[2], count: players }) : "",
        )
      : "",
  ];
}

/**
 * What stays in view during another try.
 * @param {Puzzle} day
 * @param {Progress} progress
 */
export const drawBest = (day, progress) => [
  html("p", {}, ...sayWith("pipstep.best_stars", { stars: drawStars(progress) })),
  shareBest(day, progress),
];
