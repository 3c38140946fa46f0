// The Pipstep page: fetches the day, and keeps the player's progress with it.

import { Trouble, fetchDay, hasSolutions } from "../common/bundle.js";
import { isReporting } from "../common/catalogue.js";
import { chosenDay, holdDay } from "../common/clock.js";
import { pointToCollections } from "../common/collections.js";
import { today } from "../common/dates.js";
import { wireDialogs } from "../common/dialogs.js";
import { byId } from "../common/dom.js";
import {
  fetchReasons,
  fetchSolution,
  followCorrections,
  offerSolution,
  showCorrection,
  showHeading,
} from "../common/frame.js";
import { say } from "../common/language.js";
import { openPage } from "../common/opening.js";
import { bindSettings } from "../common/settings.js";
import { holdGame, remember, watch } from "../common/storage.js";
import { isOver, startGame } from "./game.js";
import { UNTRIED, fetchBoards, mergeProgress, recallDay } from "./progress.js";

/** @param {ReturnType<typeof recallDay>} found */
function sayWhatIsKept({ progress, replaced }) {
  if (replaced.stars > 0) return say("pipstep.new_board_old_stars", { count: replaced.stars });
  return replaced.route && !progress.route ? say("pipstep.new_board") : "";
}

/**
 * A past day has hints once its solution is out. Most visits are to today's, and never load these.
 * @param {import("../common/bundle.js").Index} index
 * @param {any} day
 * @returns {import("./game.js").Host["findHint"]}
 */
function hintsFor(index, day) {
  if (!hasSolutions(index, day.date) || day.date >= today()) return undefined;
  /** @type {import("./legs.js").Solution} */
  let solution;
  return async (route) => {
    solution ??= await fetchSolution("pipstep", day);
    return (await import("./hint.js")).findHint(day, solution, route);
  };
}

wireDialogs();
bindSettings(byId("settings"));
pointToCollections();
openPage(async () => {
  const { index, day } = await fetchDay(
    "pipstep",
    chosenDay(),
    (day) => day.size && day.start && day.die && day.flag && day.walls && day.chips.length,
  );
  const [boards, reasons, reporting] = await Promise.all([
    fetchBoards(index, [day]),
    fetchReasons("pipstep", index, day),
    isReporting ? import("./report.js").catch(() => undefined) : undefined,
  ]);
  const stored = () => recallDay(index, day, boards).progress;
  /** @param {import("./progress.js").Progress} progress */
  const store = (progress) =>
    recallDay(index, day, boards).keys.forEach((key) => remember(key, progress));

  showHeading("pipstep", index, day);
  showCorrection(reasons, sayWhatIsKept(recallDay(index, day, boards)));
  const { takeUp, save } = holdGame(stored, store, mergeProgress);
  const report = reporting?.reportBoard(index, day);
  const resume = startGame(day, takeUp(), {
    save(progress) {
      report?.(stored(), progress);
      save(progress);
      if (isOver(day, progress)) dispatchEvent(new Event("finished"));
    },
    findHint: hintsFor(index, day),
  });
  watch(() => resume(takeUp() ?? UNTRIED));
  holdDay(day.date, () => stored() !== UNTRIED && !isOver(day, stored()));
  followCorrections("pipstep", day);
  offerSolution("pipstep", index, day, async (solution) => {
    // Most visits are to today's board, which has none.
    const { drawSolution } = await import("./solution.js").catch(() => {
      throw new Trouble(say("trouble.no_solution"), [{ label: say("common.try_again"), href: "" }]);
    });
    return drawSolution(day, solution, () => stored().route || stored().best);
  });
});
