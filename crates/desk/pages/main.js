// Opens the page that the address names, such as #/day/2027-01-04.

import { bankPage } from "./bank/page.js";
import { collectionPage } from "./collections/boards.js";
import { collectionsPage } from "./collections/page.js";
import { dayPlaysPage } from "./plays/day.js";
import { dayPage } from "./day/page.js";
import { testersDayPage } from "./day/tester.js";
import { refresh, show } from "./common/desk.js";
import { drawFrame } from "./common/frame.js";
import { leaveNewsBehind } from "./common/news.js";
import { isTester } from "./common/you.js";
import { editorPage } from "./editor/page.js";
import { findPage } from "./find/page.js";
import { healthPage } from "./health/page.js";
import { historyPage } from "./history/page.js";
import { ignoreDoubleClicks, listenForShortcuts } from "./common/keys.js";
import { monthPage } from "./month/page.js";
import { playsPage } from "./plays/page.js";
import { settingsPage } from "./settings/page.js";
import { isDate } from "./site/common/dates.js";
import { set } from "./site/common/dom.js";
import { wireUndo } from "./common/undo.js";
import { yearPage } from "./year/page.js";

/**
 * @param {string} name
 * @param {string} subject A date, a day's number or `week` for plays, or a collection's name.
 * @param {number} from The first of a collection's boards to show.
 */
function pageFor(name, subject, from) {
  const date = isDate(subject) ? subject : undefined;
  if (isTester) return name === "day" && date ? testersDayPage(date) : monthPage(date);
  if (name === "plays")
    return date || /^\d+$/.test(subject) ? dayPlaysPage(subject) : playsPage(subject);
  if (name === "day" && date) return dayPage(date);
  if (name === "editor" && date) return editorPage(date);
  if (name === "year") return yearPage(date);
  if (name === "find") return findPage();
  if (name === "bank") return bankPage();
  if (name === "collections") return subject ? collectionPage(subject, from) : collectionsPage();
  if (name === "health") return healthPage();
  if (name === "history") return historyPage();
  if (name === "settings") return settingsPage();
  return monthPage(date);
}

function follow() {
  const [, name = "month", subject = "", from] = location.hash.split("/");
  for (const link of document.querySelectorAll(".top nav a")) {
    set(link, { "aria-current": link.getAttribute("href") === `#/${name}` && "page" });
  }
  leaveNewsBehind();
  show(pageFor(name, subject, Number(from) || 1));
}

drawFrame();
if (!isTester) wireUndo();
// A link to the page on show changes no address, and brings that page up to date.
for (const link of document.querySelectorAll(".top a")) {
  link.addEventListener("click", () => link.getAttribute("href") === location.hash && refresh());
}
ignoreDoubleClicks();
listenForShortcuts(window);
addEventListener("hashchange", follow);
follow();
