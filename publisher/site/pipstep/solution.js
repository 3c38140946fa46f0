// A best route, played leg by leg beside its walk-through.

import { button, html, offer } from "../common/dom.js";
import { say } from "../common/language.js";
import { drawBoard } from "./board.js";
import { cutIntoLegs } from "./legs.js";
import { STEPS, play, rollsOf } from "./rules.js";
import { findSlip } from "./slip.js";
import { nameRoll } from "./words.js";

/** @import { Board } from "./rules.js" */

const ROLL_MS = 380;
const REST_MS = 1400;

/**
 * @param {Board} board
 * @param {import("./legs.js").Solution} solution
 * @param {() => string | undefined} ownRoute The player's, if they have one. They may play on.
 */
export function drawSolution(board, solution, ownRoute = () => "") {
  const { route } = solution;
  const legs = cutIntoLegs(board, solution);
  const picture = drawBoard(board);
  const arrows = rollsOf(route).map((roll) =>
    html("li", { "aria-label": nameRoll(roll) }, STEPS[roll].arrow),
  );
  legs.forEach(({ to }) => arrows[to - 1].classList.add("last"));
  const telling = html("div", { class: "telling", "aria-live": "polite" });
  const back = button(say("solution.back"), () => goTo(begun - 1));
  const next = button(say("solution.next"), () => begun < legs.length && begin(begun + 1, false));
  const player = button(say("solution.play"), playOrPause, { class: "primary" });

  // How many legs have been begun, and how many rolls are shown.
  let [begun, rolled, playing, timer] = [0, 0, false, 0];

  const after = (/** @type {string} */ rolls) => play(board, route.length, rolls).position;

  /**
   * @param {string} title
   * @param {string} words
   */
  function showStep(title, words) {
    telling.replaceChildren(html("b", {}, title), html("p", {}, words));
  }

  /** @param {number} rolls */
  function show(rolls) {
    rolled = rolls;
    picture.show(after(route.slice(0, rolls)));
    arrows.forEach((arrow, place) => arrow.classList.toggle("rolled", place < rolls));
  }

  /** @param {boolean} on */
  function setPlaying(on) {
    clearTimeout(timer);
    playing = on;
    player.textContent = say(on ? "solution.pause" : "solution.play");
  }

  /**
   * Shows the words for a leg, counted from 1, and the die at its end or after `rolls`.
   * @param {number} number
   * @param {number} [rolls]
   */
  function goTo(number, rolls) {
    setPlaying(false);
    begun = Math.max(number, 0);
    const leg = legs[begun - 1];
    const place = { number: begun, legs: legs.length, face: leg?.face ?? 0 };
    if (leg) showStep(say(leg.face ? "solution.to_chip" : "solution.to_flag", place), leg.words);
    else showStep(say("solution.par", { par: route.length }), say("solution.invitation"));
    picture.trace(route.slice(0, leg?.to));
    picture.mark(undefined);
    show(rolls ?? leg?.to ?? 0);
    offer(back, begun > 0);
    offer(next, begun < legs.length);
  }

  /**
   * @param {number} number
   * @param {boolean} toTheEnd
   */
  function begin(number, toTheEnd) {
    goTo(number, legs[number - 1].from);
    setPlaying(toTheEnd);
    rollOn();
  }

  function rollOn() {
    if (!telling.isConnected) return;
    show(rolled + 1);
    if (rolled < legs[begun - 1].to) timer = setTimeout(rollOn, ROLL_MS);
    else if (playing && begun < legs.length) timer = setTimeout(begin, REST_MS, begun + 1, true);
    else setPlaying(false);
  }

  function playOrPause() {
    if (playing) return setPlaying(false);
    if (rolled === (legs[begun - 1]?.to ?? 0)) return begin((begun % legs.length) + 1, true);
    setPlaying(true);
    rollOn();
  }

  /** @param {string} attempt */
  function judge(attempt) {
    const slip = findSlip(board, route, attempt);
    if (!slip) {
      const made = play(board, route.length, attempt).finished;
      return [say(made ? "solution.made_par" : "solution.on_par")];
    }
    const { before, rolled, better } = slip;
    const number = before.length + 1;
    const showSlip = () => {
      goTo(0);
      const words = say("solution.slip", { rolled: nameRoll(rolled), better: nameRoll(better) });
      showStep(say("solution.your_roll", { number }), words);
      picture.show(after(before));
      picture.trace(before + rolled);
      picture.mark(after(before + rolled));
      picture.element.scrollIntoView({ block: "nearest" });
    };
    return [say("solution.left_par", { number }), button(say("solution.show_slip"), showSlip)];
  }

  /** @type {string | undefined} */
  let judged;
  const own = html("p", { class: "own" });
  function showOwnRoute() {
    const attempt = ownRoute() ?? "";
    if (attempt === judged) return;
    judged = attempt;
    own.hidden = !attempt;
    own.replaceChildren(...(attempt ? judge(attempt) : []));
  }
  for (const news of ["remembered", "received"]) {
    addEventListener(news, () => own.isConnected && showOwnRoute());
  }

  showOwnRoute();
  goTo(0);
  return html(
    "div",
    { class: "walkthrough" },
    own,
    picture.element,
    html("div", { class: "transport" }, back, player, next),
    telling,
    html("ol", { class: "route" }, ...arrows),
  );
}
