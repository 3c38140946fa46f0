// The line under a result that tells how others did.

import { address } from "./bundle.js";
import { openDates } from "./dates.js";
import { html } from "./dom.js";
import { say } from "./language.js";
import { askServer, owner, signedIn } from "./server.js";

/** @type {() => Promise<void>} Brings the latest such line up to date. */
let refresh = async () => {};
addEventListener("synced", () => refresh());

/**
 * What becomes of a result while the server cannot be asked.
 * @param {string} date Or `solo`.
 */
function nameFate(date) {
  if (date === "solo") return say("standing.unsent_solo");
  if (date < openDates().first) return say("standing.closed");
  return say("standing.unsent_day");
}

/**
 * Only a site with a game server shows it, and only a signed-in player's page asks anything.
 * @param {string} board Such as `pipfold/solo`.
 * @param {((answer: any) => string) | string} describe Or the words for a game that cannot rank.
 */
export function drawStanding(board, describe) {
  const [game, date] = board.split("/");
  const page = `pipfold/leaderboards/${date === "solo" ? "#solo" : `?date=${date}#${game}`}`;
  const words = html("span", { role: "status" });
  const label = say(`standing.${game}`);
  const showStanding = async () =>
    typeof describe === "string"
      ? describe
      : askServer(`GET leaderboards/${board}`).then(describe, () => nameFate(date));
  refresh = async () => {
    let news = owner() ? say("standing.signed_out") : "";
    if (signedIn()) news = await showStanding();
    if (words.textContent !== news) words.textContent = news;
  };
  refresh();
  return html("p", { class: "standing online" }, words, html("a", { href: address(page) }, label));
}
