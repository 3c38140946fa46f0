// What every page does as it opens.

import { address, hasServer } from "./bundle.js";
import { isReporting } from "./catalogue.js";
import { button, html } from "./dom.js";
import { exportProgress } from "./export.js";
import { say } from "./language.js";
import { prepareForOffline } from "./offline.js";
import { guardPresses } from "./presses.js";
import { leaver, owner, signedIn } from "./server.js";
import "./settings.js";
import { UNSHELVED, canSave, isSaved, shelves, watch } from "./storage.js";
import { showTrouble } from "./trouble.js";

/** Keeps a warning at the top of the page for as long as progress is not being saved. */
function watchSaving() {
  const words = say("common.not_saving");
  const rescue = button(say("common.export_progress"), exportProgress);
  const warning = html("p", { id: "unsaved", role: "alert" }, html("span", {}, words), rescue);
  const warn = () => warning.isConnected || document.querySelector("main")?.prepend(warning);
  if (!canSave()) warn();
  addEventListener("remembered", () => (isSaved() ? warning.remove() : warn()));
}

/** Shows what a game server adds to the page, and keeps a signed-in player's progress in sync. */
async function meetServer() {
  const isThere = await hasServer().catch(() => undefined);
  if (isThere === undefined) addEventListener("online", meetServer, { once: true });
  if (!isThere || document.documentElement.hasAttribute("data-server")) return;
  document.documentElement.toggleAttribute("data-server", true);
  function follow() {
    for (const link of document.querySelectorAll(".account-link")) {
      link.textContent = say(signedIn() ? "common.your_account" : "common.sign_in_or_up");
    }
    // Most players have no account, and never load these. If one fails, the next page tries again.
    if (signedIn()) import("../progress/upkeep.js").catch(() => {});
    if (owner()?.ended) loadSession((session) => session.warnOfEndedSession());
  }
  watch(follow);
  follow();
  if (leaver()) loadSession((session) => session.endLeftSession());
}

/** @param {(session: typeof import("../progress/session.js")) => void} use */
const loadSession = (use) => import("../progress/session.js").then(use, () => {});

/**
 * Runs a page. If it cannot start, says why and where to go.
 * @param {() => Promise<void> | void} start It must fetch all that it needs before it does anything
 *   else, since it is run again until that succeeds.
 */
export async function openPage(start) {
  // From here on, guard.js has nothing to watch for.
  document.documentElement.toggleAttribute("data-running", true);
  guardPresses();
  watchSaving();
  if (isReporting)
    import("./reports.js").then(
      ({ sendReports }) => sendReports(),
      () => {},
    );
  const notice = document.getElementById("notice");

  async function attempt() {
    try {
      if (shelves().includes(UNSHELVED)) {
        (await import("../progress/upgrade.js")).shelveOlderProgress();
      }
      await start();
      notice?.replaceChildren();
      notice?.toggleAttribute("hidden", true);
    } catch (error) {
      if (!notice) throw error;
      showTrouble(notice, error, attempt, [{ label: say("common.home"), href: address("") }]);
    }
    prepareForOffline();
    meetServer();
  }
  await attempt();
}
