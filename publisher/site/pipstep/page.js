// The Pipstep page: fetches the day, and keeps the player's progress with it.

import { Trouble, fetchDay } from "../common/bundle.js";
import { chosenDay, holdDay } from "../common/clock.js";
import { wireDialogs } from "../common/dialogs.js";
import { byId } from "../common/dom.js";
import {
  fetchReasons,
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

wireDialogs();
bindSettings(byId("settings"));
openPage(async () => {
  const { index, day } = await fetchDay(
    "pipstep",
    chosenDay(),
    (day) => day.size && day.start && day.die && day.flag && day.walls && day.chips.length,
  );
  const [boards, reasons] = await Promise.all([
    fetchBoards(index, [day]),
    fetchReasons("pipstep", index, day),
  ]);
  const stored = () => recallDay(index, day, boards).progress;
  /** @param {import("./progress.js").Progress} progress */
  const store = (progress) =>
    recallDay(index, day, boards).keys.forEach((key) => remember(key, progress));

  showHeading("pipstep", index, day);
  showCorrection(reasons, sayWhatIsKept(recallDay(index, day, boards)));
  const { takeUp, save } = holdGame(stored, store, mergeProgress);
  const resume = startGame(day, takeUp(), (progress) => {
    save(progress);
    if (isOver(day, progress)) dispatchEvent(new Event("finished"));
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
