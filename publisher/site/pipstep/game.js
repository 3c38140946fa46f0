// One board in play. It is handed the board, so a day's, a draft and a collection's all play alike.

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
/** @import { Hint } from "./hint.js" */
/** @typedef {Board & {date?: string, number: number, par: number}} Puzzle Only a day has a date. */
/**
 * What the page does for its game.
 * @typedef {object} Host
 * @property {(progress: Progress) => void} save
 * @property {(route: string) => Promise<Hint>} [findHint] Without it there are no hints.
 * @property {() => (Node | string)[]} [drawOnward] What ends a result.
 */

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
 * Whether `route` is on the way that a hint has shown, and not yet at its end.
 * @param {Hint} hint
 * @param {string} route
 */
const isFollowing = ({ from, to }, route) =>
  route === from || (route.startsWith(from) && to.startsWith(route) && route !== to);

/**
 * @param {Puzzle} day
 * @param {Progress | undefined} stored
 * @param {Host} host
 * @returns {(progress: Progress) => void} Takes up progress that was made elsewhere.
 */
export function startGame(day, stored, { save, findHint, drawOnward = () => [] }) {
  let progress = stored ?? UNTRIED;
  const picture = drawBoard(day);
  const showPanel = drawPanel(day, drawOnward);
  let outcome = play(day, day.par, progress.route);
  let over = false;
  /** @type {Hint | undefined} It stays for as long as the player follows it. */
  let hint;

  const mayUndo = () => Boolean(outcome.route || progress.wiped);

  function show() {
    const withPreviews = settings.previewing && settings.preview && !over;
    picture.show(outcome.position, withPreviews);
    const { route } = outcome;
    if (hint && !isFollowing(hint, route)) hint = undefined;
    picture.trace(over ? route : (hint?.to ?? ""), hint && route.length);
    showPanel(outcome, progress, {
      over,
      withPreviews,
      mayUndo: mayUndo(),
      advice: hint?.tell(route) ?? "",
    });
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

  wireControls(picture, Boolean(findHint), {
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
    async hint() {
      if (over || !findHint) return;
      const { route } = outcome;
      const found = await findHint(route).catch(() => undefined);
      // They have played on while it was fetched.
      if (over || route !== outcome.route) return;
      hint = found ?? { from: route, to: route, tell: () => say("trouble.no_solution") };
      if (found) progress = { ...progress, unaided: progress.unaided ?? progress.stars };
      take(hint.from, { wiped: progress.wiped });
      announce(hint.tell(hint.from));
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
