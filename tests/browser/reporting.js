// A site whose pages report first tries.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { TODAY } from "./bundle.js";

/** Turns reporting on, with any `more` settings, and gives today's best route and Otis's game. */
export function startReporting(bundle, more = "") {
  bundle.addSettings(`[plays]\nreport = true\n${more}`);
  bundle.pipmill(["export", "--out", bundle.folder]);
  const { pipstep, pipfold } = bundle.pipmill(["calendar", "show", TODAY, "--solution"]);
  return { route: pipstep.route, game: pipfold.games.otis };
}

/** Has the page hidden, as when the player turns to something else. */
export const leave = (page) => page.evaluate(() => dispatchEvent(new Event("pagehide")));

/** Waits until the page has no report left to send. */
export async function delivered(page) {
  const waits = () => Object.values(localStorage).some((value) => value.includes('"token"'));
  for (let tries = 0; await page.evaluate(waits); await sleep(50)) assert.ok(tries++ < 400);
}

/** Each game's plays, how many finished, and at Pipstep how many made par. */
export function playsOf(bundle) {
  const { days, trays } = bundle.pipmill(["plays", "report"]);
  return {
    pipstep: days.flatMap((day) => [day.plays, day.finished, day.at_par]),
    pipfold: trays.flatMap((day) => [day.plays, day.finished]),
  };
}
