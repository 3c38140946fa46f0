// A best route, played leg by leg beside its walk-through.

import { button, html, offer } from "../common/dom.js";
import { drawBoard } from "./board.js";
import { STEPS, play, rollsOf } from "./rules.js";
import { findSlip } from "./slip.js";

/** @import { Board } from "./rules.js" */
/** @typedef {{route: string, walkthrough?: string[]}} Solution Older files have no words. */

const ROLL_MS = 380;
const REST_MS = 1400;

/**
 * The route cut after each chip. The last piece runs to the flag.
 * @param {Board} board
 * @param {Solution} solution
 */
function cut(board, { route, walkthrough = [] }) {
  const legs = [];
  let from = 0;
  for (let to = 1; to <= route.length; to += 1) {
    const face = play(board, route.length, route.slice(0, to)).position.done.at(legs.length);
    if (!face && to < route.length) continue;
    const names = rollsOf(route.slice(from, to)).map((roll) => STEPS[roll].name);
    /** @type {string} */
    const words = walkthrough[legs.length] ?? `Roll ${names.join(", ")}.`;
    legs.push({ from, to, goal: face ? `To the ${face}` : "To the flag", words });
    from = to;
  }
  return legs;
}

/**
 * @param {Board} board
 * @param {Solution} solution
 * @param {() => string | undefined} ownRoute The player's, if they have one. They may play on.
 */
export function drawSolution(board, solution, ownRoute = () => "") {
  const { route } = solution;
  const legs = cut(board, solution);
  const picture = drawBoard(board);
  const arrows = rollsOf(route).map((roll) =>
    html("li", { "aria-label": STEPS[roll].name }, STEPS[roll].arrow),
  );
  legs.forEach(({ to }) => arrows[to - 1].classList.add("last"));
  const telling = html("div", { class: "telling", "aria-live": "polite" });
  const back = button("Back", () => goTo(begun - 1));
  const next = button("Next", () => begun < legs.length && begin(begun + 1, false));
  const player = button("Play", playOrPause, { class: "primary" });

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
    player.textContent = on ? "Pause" : "Play";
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
    if (leg) showStep(`${begun} of ${legs.length}: ${leg.goal}`, leg.words);
    else
      showStep(`Par is ${route.length}`, "Play it through, or take it a chip at a time with Next.");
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
      return [made ? "You made par." : "Your route is still on par."];
    }
    const { before, rolled, better } = slip;
    const showSlip = () => {
      goTo(0);
      const words = `From here you rolled ${STEPS[rolled].name}. Par needed ${STEPS[better].name}.`;
      showStep(`Your roll ${before.length + 1}`, words);
      picture.show(after(before));
      picture.trace(before + rolled);
      picture.mark(after(before + rolled));
      picture.element.scrollIntoView({ block: "nearest" });
    };
    return [`Your route left par at roll ${before.length + 1}.`, button("Show me", showSlip)];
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
