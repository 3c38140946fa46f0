// What this browser has of the player's, and moving it to another.

import { Trouble, knownIndex } from "../common/bundle.js";
import { byId } from "../common/dom.js";
import { exportProgress } from "../common/export.js";
import { isInstalled } from "../common/offline.js";
import { openPage } from "../common/opening.js";
import { isSaved, recall, storedKeys, watch } from "../common/storage.js";
import { recallRecords } from "../pipfold/records.js";
import { soundProgress } from "../pipstep/progress.js";
import { importProgress } from "./import.js";

/**
 * @param {number} number
 * @param {string} thing
 */
const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

function showSummary() {
  const starred = storedKeys().filter(
    (key) => key.startsWith("pipstep:") && recall(key, soundProgress)?.stars,
  );
  const boards = count(new Set(starred.map((key) => key.split(":")[2])).size, "Pipstep board");
  const games = count(recallRecords().length, "Pipfold game");
  byId("summary").textContent = `You have finished ${boards} and ${games}.`;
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
    showSummary();
  });
  byId("install").hidden = isInstalled();
  showSummary();
  watch(showSummary);
  navigator.serviceWorker?.ready.then(() => (byId("offline").hidden = false));
});
