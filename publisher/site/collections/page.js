// The collections' page: their list, one's chapters with `?name=`, or a board with `&board=` too.

import { knownIndex } from "../common/bundle.js";
import { collectionPath, fetchCollections } from "../common/collections.js";
import { wireDialogs } from "../common/dialogs.js";
import { byId, set } from "../common/dom.js";
import { say } from "../common/language.js";
import { keep } from "../common/offline.js";
import { openPage } from "../common/opening.js";
import { bindSettings } from "../common/settings.js";
import { watch } from "../common/storage.js";
import { fetchCollection, fetchListed } from "./collection.js";
import { drawChapters, drawList } from "./contents.js";
import { playBoard } from "./play.js";
import { progressIn } from "./progress.js";

/** @import { Index } from "../common/bundle.js" */

/** @param {() => (Node | string)[]} draw It is called again whenever the stars may have changed. */
function showContents(draw) {
  const show = () => set(byId("contents"), { hidden: false }).replaceChildren(...draw());
  show();
  watch(show);
}

/** @param {Index} index */
async function showList(index) {
  const briefs = await fetchCollections();
  // Only the boards of a collection tell which of the player's stars still count.
  const begun = briefs.filter(({ name }) => progressIn(index, name).isBegun());
  const fetched = await Promise.all(begun.map(({ name }) => fetchListed(name).catch(() => [])));
  showContents(() => drawList(index, briefs, fetched.flat()));
  keep(briefs.map(({ name }) => collectionPath(name)));
}

/** @param {string} words What takes the place of the page's own name in the browser's tab. */
function nameTab(words) {
  document.title = document.title.replace(say("collection.tab"), () => words);
}

wireDialogs();
bindSettings(byId("settings"));

openPage(async () => {
  const asked = new URLSearchParams(location.search);
  const [name, number] = [asked.get("name"), asked.get("board")];
  if (name === null) return showList(await knownIndex());
  const [index, collection] = await Promise.all([knownIndex(), fetchCollection(name)]);
  const { title } = collection;
  if (number === null) showContents(() => drawChapters(index, collection));
  else playBoard(index, collection, Number(number));
  nameTab(number === null ? title : say("collection.title", { title, number }));
  keep([collectionPath(name)]);
});
