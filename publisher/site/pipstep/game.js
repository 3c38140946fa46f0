// One board in play. It is handed its day, so a draft plays as well as a released one.

import { cue } from "../common/cues.js";
import { announce, byId } from "../common/dom.js";
import { focusGame } from "../common/keys.js";
import { say, sentences } from "../common/language.js";
import { pack } from "../common/packing.js";
import { shield } from "../common/presses.js";
import { choose, settings } from "../common/settings.js";
import { drawBoard } from "./board.js";
import { wireControls } from "./controls.js";
import { fitBoard } from "./fit.js";
import { drawPanel } from "./panel.js";
import { UNTRIED, withResults } from "./progress.js";
import { advance, play } from "./rules.js";
import { describePreview, describeRoll, nameRoll, whereabouts } from "./words.js";

/** @import { Progress } from "./progress.js" */
/** @import { Board } from "./rules.js" */
/** @typedef {Board & {date: string, number: number, par: number}} Puzzle */

/**
 * Whether the try in hand has ended: at par by itself, or else with Finish.
 * @param {Puzzle} day
 * @param {Progress} progress
 */
export function isOver(day, { route, handedIn }) {
  const { finished, stars } = play(day, day.par, route);
  return finished && (stars === 3 || handedIn);
}

/**
 * `progress` with its try in hand counted, if that has ended.
 * @param {Puzzle} day
 * @param {Progress} progress
 */
function counted(day, progress) {
  if (!isOver(day, progress)) return progress;
  const { route, stars } = play(day, day.par, progress.route);
  return withResults(progress, {
    ...progress,
    stars,
    best: route,
    first: progress.best ?? route,
  });
}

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
  let over = false;
  const mayUndo = () => Boolean(outcome.route || progress.wiped);

  function show() {
    const withPreviews = settings.previewing && settings.preview && !over;
    picture.show(outcome.position, withPreviews);
    picture.trace(over ? outcome.route : "");
    showPanel(outcome, progress, { over, withPreviews, mayUndo: mayUndo() });
    fit();
  }

  /** @param {Progress} newer */
  function takeUp(newer) {
    progress = counted(day, newer);
    outcome = play(day, day.par, progress.route);
    over = isOver(day, progress);
    show();
  }

  /**
   * @param {string} route
   * @param {{handedIn?: boolean, wiped?: string}} state
   */
  function take(route, { handedIn = false, wiped } = {}) {
    takeUp({ ...progress, route, handedIn, wiped });
    save(progress);
    if (over) {
      cue("win");
      shield(byId("result"));
      shield(byId("restart"));
      focusGame();
    } else if (outcome.finished) {
      shield(byId("finish"));
      byId("finish").focus({ preventScroll: true });
    }
  }

  wireControls(picture, {
    roll(roll) {
      if (over) return;
      const before = outcome.position;
      if (!advance(day, before, roll)) {
        picture.bump(roll);
        cue("bump");
        return announce(say("board.blocked", { direction: nameRoll(roll) }));
      }
      take(outcome.route + roll);
      if (over) return;
      cue(outcome.position.done.length > before.done.length ? "score" : "tap");
      announce(describeRoll(day, before, roll, outcome));
    },
    undo() {
      if (over || !mayUndo()) return;
      const { wiped } = progress;
      if (!wiped) take(outcome.route.slice(0, -1));
      // Undo never costs the further of two tries.
      else take(wiped, { wiped: outcome.route.length > wiped.length ? outcome.route : undefined });
      announce(sentences(say("board.undone"), whereabouts(outcome.position)));
    },
    restart() {
      if (!outcome.route) return;
      take("", { wiped: over ? progress.wiped : outcome.route });
      focusGame();
      announce(sentences(say("board.restarted"), whereabouts(outcome.position)));
    },
    preview() {
      if (over || !settings.preview) return;
      choose("previewing", !settings.previewing);
      announce(
        settings.previewing ? describePreview(day, outcome.position) : say("board.preview_off"),
      );
    },
    finish() {
      if (outcome.finished && !over) take(outcome.route, { handedIn: true });
    },
  });
  addEventListener("settings", show);
  byId("board").replaceChildren(picture.element);
  byId("game").hidden = false;
  const fit = fitBoard();
  takeUp(progress);

  return (newer) => {
    if (pack(counted(day, newer)) !== pack(progress)) takeUp(newer);
  };
}
