// A solution cut into its legs, each with the words that explain it.

import { isTranslated } from "../common/catalogue.js";
import { say, sentences, series } from "../common/language.js";
import { play, rollsOf } from "./rules.js";
import { nameRoll } from "./words.js";

/** @import { Board, Die } from "./rules.js" */
/** @typedef {{face: number, slack: number, idea: string}} Facts */
/**
 * Older files have only a route.
 * @typedef {{route: string, legs?: Facts[], walkthrough?: string[]}} Solution
 */

/**
 * @param {Die} die
 * @param {number} face
 */
export function sideOf({ top, front, right }, face) {
  const sides = { top, front, right, bottom: 7 - top, back: 7 - front, left: 7 - right };
  return Object.entries(sides).find(([, shown]) => shown === face)?.[0];
}

/** @param {string} rolls `LLLU` is "left 3 times, up". */
function nameRuns(rolls) {
  const runs = (rolls.match(/(.)\1*/g) ?? []).map((run) => ({
    direction: nameRoll(rollsOf(run)[0]),
    count: run.length,
  }));
  return series(runs.map((run) => (run.count > 1 ? say("leg.run", run) : run.direction)));
}

/**
 * A leg that collects a chip, told from its facts.
 * @param {Facts} facts
 * @param {Die} die As the leg begins.
 * @param {string} rolls The sentence that lists them.
 */
function explain({ face, slack, idea }, die, rolls) {
  const values = { face, count: slack };
  return sentences(
    idea !== "plain" && say(`leg.${idea}`, values),
    say(`leg.face_${sideOf(die, face)}`, values),
    rolls,
    say(slack > 0 ? "leg.slack" : "leg.no_slack", values),
  );
}

/**
 * The route cut after each chip. The last piece runs to the flag, and has no face.
 * @param {Board} board
 * @param {Solution} solution
 */
export function cutIntoLegs(board, { route, legs: facts = [], walkthrough = [] }) {
  const after = (/** @type {number} */ rolls) =>
    play(board, route.length, route.slice(0, rolls)).position;
  /** @type {{from: number, to: number, face?: number, words: string}[]} */
  const legs = [];
  for (let [from, to] = [0, 1]; to <= route.length; to += 1) {
    const face = after(to).done.at(legs.length);
    if (!face && to < route.length) continue;
    const directions = nameRuns(route.slice(from, to));
    const [rolls, known] = [say("leg.rolls", { directions }), facts.at(legs.length)];
    const told = known
      ? explain(known, after(from).die, rolls)
      : sentences(!face && say("leg.flag"), rolls);
    legs.push({ from, to, face, words: isTranslated ? told : (walkthrough[legs.length] ?? told) });
    from = to;
  }
  return legs;
}
