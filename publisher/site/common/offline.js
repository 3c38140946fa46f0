// Starts worker.js, and tells it which days to keep.

import { ROOT, address, knownIndex } from "./bundle.js";
import { addDays, isDate, today } from "./dates.js";

/** Whether the site was opened from a home screen. */
export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

/**
 * Has the worker, once there is one, keep these files for when there is no network.
 * @param {string[]} paths
 */
export function keep(paths) {
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage(paths));
}

/**
 * The files of every month from yesterday's on, and of the day that is open.
 * @param {import("./bundle.js").Index} index
 */
function filesToKeep({ first, last }) {
  const months = new Set();
  if (first && last) {
    const [, from] = [first, addDays(today(), -1), last].sort();
    for (let date = from; date <= last; date = addDays(date, 1)) months.add(date.slice(0, 7));
    const open = new URLSearchParams(location.search).get("date") ?? "";
    if (isDate(open) && first <= open && open <= last) months.add(open.slice(0, 7));
  }
  const listings = [...months].flatMap((month) => [`packs/${month}`, `archive/${month}`]);
  const documents = [...listings, "corrections", "collections/index", "index"].map(
    (name) => `v1/${name}.json`,
  );
  return ["pipstep/boards.json", ...documents];
}

/** Whether the worker has the site, today's games and all that their pages fetch. */
export async function isReadyOffline() {
  try {
    const [index, found] = [await knownIndex(), await navigator.serviceWorker.getRegistration()];
    const days = ["pipstep", "pipfold"].map((game) => `v1/${game}/${today()}.json`);
    const copies = [...days, ...filesToKeep(index)].map((path) => caches.match(address(path)));
    return Boolean(found?.active) && (await Promise.all(copies)).every(Boolean);
  } catch {
    return false;
  }
}

/** A preview at the address of an earlier bundle must not inherit its worker. */
async function dismissWorker() {
  const registration = await navigator.serviceWorker.getRegistration();
  if (registration?.scope !== ROOT.href) return;
  await registration.unregister();
  await caches.delete(`${ROOT.href} days`);
}

export async function prepareForOffline() {
  try {
    // There is no worker over plain HTTP, nor where the browser blocks storage.
    if (!navigator.serviceWorker) return;
    const index = await knownIndex();
    if (index.preview) return await dismissWorker();
    keep(filesToKeep(index));
    await navigator.serviceWorker.register(address("worker.js"), { updateViaCache: "none" });
    // In a tab, Firefox would put a question to the player.
    if (isInstalled()) await navigator.storage.persist();
  } catch {
    addEventListener("online", prepareForOffline, { once: true });
  }
}
