// The Pipstep page: fetches the day, and keeps the player's progress with it.

import { fetchDay } from "../common/bundle.js";
import { byId } from "../common/dom.js";
import { offerSolution, openPage, pinDay, showHeading, wireDialogs } from "../common/frame.js";
import { bindSettings } from "../common/settings.js";
import { dayKey, remember, watch } from "../common/storage.js";
import { startGame } from "./game.js";
import { recallProgress } from "./progress.js";
import { drawSolution } from "./solution.js";

wireDialogs();
bindSettings(byId("settings"));
openPage(async () => {
  const { index, day } = await fetchDay(
    "pipstep",
    new URLSearchParams(location.search).get("date"),
    (day) => day.size && day.start && day.die && day.flag && day.walls && day.chips.length,
  );
  // A draft can change without a new revision, so its progress goes by its code too.
  const key = dayKey("pipstep", index, day) + (index.preview ? day.code : "");
  const resume = startGame(day, recallProgress(key), (progress) => {
    remember(key, progress);
    pinDay(day.date);
  });
  if (recallProgress(key).route) pinDay(day.date);
  watch(key, () => resume(recallProgress(key)));
  showHeading("pipstep", index, day);
  offerSolution("pipstep", index, day, (solution) =>
    drawSolution(day, solution, recallProgress(key).route),
  );
});
