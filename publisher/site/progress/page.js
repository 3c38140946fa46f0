// What this browser has of the player's, and moving it to another.

import { Trouble, knownIndex } from "../common/bundle.js";
import { byId } from "../common/dom.js";
import { exportProgress } from "../common/export.js";
import { isInstalled, isReadyOffline } from "../common/offline.js";
import { openPage } from "../common/opening.js";
import { owner } from "../common/server.js";
import { isSaved, watch } from "../common/storage.js";
import { importProgress } from "./import.js";
import { count, nameFinished } from "./shelves.js";

function showSummary() {
  const who = owner() ? `As ${owner()?.name}, you` : "You";
  byId("summary").textContent = `${who} have finished ${nameFinished()}.`;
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
    if (!isSaved())
      return "Not all of it could be saved. Keep the file, and try again with more room.";
    return unread > 0 ? `Imported, but for ${count(unread, "damaged part")}.` : "Imported.";
  } catch (error) {
    if (error instanceof Trouble) return `${error.message} Nothing was changed.`;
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
