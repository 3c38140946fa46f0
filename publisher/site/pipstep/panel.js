// Everything around the board: the counter, the small die, the chips, the buttons and the result.

import { drawFace } from "../common/cube.js";
import { byId, html, offer, set, svg } from "../common/dom.js";
import { say } from "../common/language.js";
import { drawChip, drawSmallDie } from "./board.js";
import { drawBest, drawResult } from "./result.js";
import { ROLLS, advance, isFlagOpen, sameSquare } from "./rules.js";
import { nameRoll } from "./words.js";

/** @import { Puzzle } from "./game.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Outcome } from "./rules.js" */
/** @typedef {{over: boolean, withPreviews: boolean, mayUndo: boolean, advice: string}} State */

/**
 * @param {Puzzle} day
 * @param {Outcome} outcome
 */
function sayGoal(day, { position, finished }) {
  const { face } = day.chips.find((chip) => sameSquare(chip, position)) ?? {};
  if (face && !position.done.includes(face)) {
    return say("pipstep.goal_passed", { face, top: position.die.top });
  }
  return say(`pipstep.goal_${finished ? "over" : isFlagOpen(day, position) ? "flag" : "chips"}`);
}

/**
 * @param {Puzzle} day
 * @param {() => (Node | string)[]} drawOnward What ends a result.
 * @returns {(outcome: Outcome, progress: Progress, state: State) => void} Updates it.
 */
export function drawPanel(day, drawOnward) {
  const smallDie = drawSmallDie();
  byId("small-die").replaceChildren(smallDie.element);

  const chips = day.chips.map(({ face }) => {
    const chip = drawChip(face);
    return { face, chip, frame: svg("svg", { viewBox: "-40 -40 80 80", role: "img" }, chip) };
  });
  byId("chips").replaceChildren(...chips.map(({ frame }) => html("li", {}, frame)));
  const par = say("pipstep.par", { par: day.par });
  const best = html("section", { id: "best", "aria-label": say("pipstep.best") });
  const hint = html("p", { id: "advice" });
  byId("goal").before(hint, best);

  return (outcome, progress, { over, withPreviews, mayUndo, advice }) => {
    const { route, position, finished } = outcome;
    byId("rolls").textContent = `${route.length}`;
    const rolled = say("pipstep.rolled", { count: route.length });
    byId("rolls").nextElementSibling?.replaceChildren(rolled, html("br"), par);
    smallDie.show(position.die);
    for (const { face, chip, frame } of chips) {
      const done = chip.classList.toggle("done", position.done.includes(face));
      set(frame, { "aria-label": say(done ? "board.chip_done" : "board.chip_to_do", { face }) });
    }
    for (const roll of ROLLS) {
      const next = advance(day, position, roll);
      const face = withPreviews && next?.die.top;
      const label = face
        ? say("pipstep.brings_up", { direction: nameRoll(roll), face })
        : say(`pipstep.roll_${roll}`);
      const arrow = set(byId(`roll-${roll}`), { "aria-label": label });
      arrow.replaceChildren(...(face ? [drawFace(face)] : []));
      offer(arrow, Boolean(next));
    }
    offer(byId("undo"), mayUndo);
    offer(byId("restart"), route !== "");
    set(byId("preview"), { "aria-pressed": `${withPreviews}` });
    byId("restart").textContent = say(over ? "game.play_again" : "pipstep.start_over");
    byId("goal").textContent =
      route && progress.wiped ? say("pipstep.goal_other_try") : sayGoal(day, outcome);
    // A hint's words get fewer as it is followed, which must not move the arrows.
    hint.style.minHeight = `${advice ? hint.getBoundingClientRect().height : 0}px`;
    set(hint, { hidden: !advice }).textContent = advice;
    byId("finish").hidden = !finished || over;
    byId("game").classList.toggle("over", over);
    const result = over ? [...drawResult(day, outcome, progress), ...drawOnward()] : [];
    set(byId("result"), { hidden: !over }).replaceChildren(...result);
    const hasBest = !over && progress.stars > 0;
    set(best, { hidden: !hasBest }).replaceChildren(...(hasBest ? drawBest(day, progress) : []));
  };
}
