// One board in play. It is handed its day, so a draft plays as well as a released one.

import { cue } from "../common/cues.js";
import { announce, byId } from "../common/dom.js";
import { settings } from "../common/settings.js";
import { drawBoard, nameSquare } from "./board.js";
import { wireControls } from "./controls.js";
import { drawPanel, nameFaces } from "./panel.js";
import { UNTRIED } from "./progress.js";
import { ROLLS, STEPS, advance, isFlagOpen, play, sameSquare } from "./rules.js";

/** @import { Progress } from "./progress.js" */
/** @import { Board, Outcome, Position, Roll } from "./rules.js" */
/** @typedef {Board & {number: number, par: number}} Puzzle */

/**
 * @param {Puzzle} day
 * @param {Progress} progress
 * @param {(progress: Progress) => void} save
 * @returns {(progress: Progress) => void} Takes up progress that was made elsewhere.
 */
export function startGame(day, progress = UNTRIED, save = () => {}) {
  const picture = drawBoard(day);
  const showPanel = drawPanel(day);
  let outcome = play(day, day.par, progress.route);
  let previewing = false;

  const isOver = () => outcome.finished && (outcome.stars === 3 || progress.handedIn);

  function show() {
    const over = isOver();
    const withPreviews = previewing && settings.preview && !over;
    picture.show(outcome.position, withPreviews);
    picture.trace(over ? outcome.route : "");
    showPanel(outcome, over, withPreviews);
  }

  /** @param {string} route */
  function take(route, handedIn = false) {
    outcome = play(day, day.par, route);
    progress = { ...progress, route: outcome.route, handedIn };
    if (isOver()) progress.stars = Math.max(progress.stars, outcome.stars);
    save(progress);
    show();
    if (!isOver()) return;
    cue("win");
    byId("verdict").focus();
  }

  wireControls(picture, {
    roll(roll) {
      if (isOver()) return;
      const before = outcome.position;
      if (!advance(day, before, roll)) {
        picture.bump(roll);
        cue("bump");
        return announce(`The way ${STEPS[roll].name} is blocked.`);
      }
      take(outcome.route + roll);
      if (isOver()) return;
      cue(outcome.position.done.length > before.done.length ? "score" : "tap");
      announce(`Roll ${outcome.route.length}, ${STEPS[roll].name}. ${news(day, before, outcome)}`);
    },
    undo() {
      if (isOver() || !outcome.route) return;
      take(outcome.route.slice(0, -1));
      announce(`Undone. ${whereabouts(outcome.position)}`);
    },
    restart() {
      if (!outcome.route) return;
      take("");
      announce(`Back at the start. ${whereabouts(outcome.position)}`);
    },
    preview() {
      if (isOver() || !settings.preview) return;
      previewing = !previewing;
      show();
      const ahead = (/** @type {Roll} */ roll) =>
        `${STEPS[roll].name} ${advance(day, outcome.position, roll)?.die.top ?? "blocked"}`;
      announce(previewing ? `Preview: ${ROLLS.map(ahead).join(", ")}.` : "Preview off.");
    },
    finish() {
      if (outcome.finished) take(outcome.route, true);
    },
  });
  addEventListener("settings", show);
  byId("board").replaceChildren(picture.element);
  byId("game").hidden = false;
  show();

  return (newer) => {
    progress = newer;
    outcome = play(day, day.par, progress.route);
    show();
  };
}

/** @param {Position} position */
const whereabouts = (position) => `At ${nameSquare(position)}. ${nameFaces(position.die)}.`;

/**
 * @param {Board} board
 * @param {Position} before
 * @param {Outcome} outcome
 */
function news(board, before, { position, finished }) {
  const chip = board.chips.find((chip) => sameSquare(chip, position));
  const said = [whereabouts(position)];
  if (chip && !before.done.includes(chip.face)) {
    said.push(`Chip ${chip.face} ${position.done.includes(chip.face) ? "done" : "still waits"}.`);
    if (isFlagOpen(board, position)) said.push("The flag is open.");
  }
  if (finished) said.push("On the flag, over par: finish, or undo and keep trying.");
  return said.join(" ");
}
