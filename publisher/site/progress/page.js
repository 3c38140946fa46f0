// What this browser has of the player's, and moving it to another.

import { Trouble, knownIndex } from "../common/bundle.js";
import { byId } from "../common/dom.js";
import { exportProgress } from "../common/export.js";
import { say, sentences } from "../common/language.js";
import { isInstalled, isReadyOffline } from "../common/offline.js";
import { openPage } from "../common/opening.js";
import { owner } from "../common/server.js";
import { isSaved, watch } from "../common/storage.js";
import { importProgress } from "./import.js";
import { nameFinished } from "./shelves.js";

function showSummary() {
  const [name = "", games] = [owner()?.name, nameFinished()];
  const key = `progress.finished${games ? "" : "_none"}${name ? "_as" : ""}`;
  byId("summary").textContent = say(key, { name, games });
}

/** The worker is still making its copy as the page opens. */
async function showWhenReadyOffline() {
  byId("offline").hidden = !(await isReadyOffline());
  if (byId("offline").hidden) setTimeout(showWhenReadyOffline, 1000);
}

/** @param {File} file */
async function takeIn(file) {
  const index = await knownIndex().catch(() => undefined);
  try {
    const unread = await importProgress(file, index?.calendar);
    if (!isSaved()) return say("progress.no_room");
    return say(unread > 0 ? "progress.imported_partly" : "progress.imported", { count: unread });
  } catch (error) {
    if (error instanceof Trouble) return sentences(error.message, say("progress.unchanged"));
    throw error;
  }
}

openPage(() => {
  const chooser = /** @type {HTMLInputElement} */ (byId("file"));
  byId("export").addEventListener("click", exportProgress);
  byId("import").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    byId("outcome").textContent = "";
    if (file) byId("outcome").textContent = await takeIn(file);
    chooser.value = "";
  });
  byId("install").hidden = isInstalled();
  showSummary();
  watch(showSummary);
  if (navigator.serviceWorker) showWhenReadyOffline();
});
