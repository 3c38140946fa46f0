// Opens the page that the address names, such as #/day/2027-01-04.

import { bankPage } from "./bank.js";
import { dayPlaysPage } from "./day-plays.js";
import { dayPage } from "./day.js";
import { show } from "./desk.js";
import { editorPage } from "./editor.js";
import { findPage } from "./find.js";
import { healthPage } from "./health.js";
import { historyPage } from "./history.js";
import { ignoreDoubleClicks, listenForShortcuts } from "./keys.js";
import { monthPage } from "./month.js";
import { playsPage } from "./plays.js";
import { settingsPage } from "./settings.js";
import { isDate } from "./site/common/dates.js";
import { set } from "./site/common/dom.js";
import { wireUndo } from "./undo.js";
import { yearPage } from "./year.js";

/** @param {string} name @param {string} subject A date, or for plays a day's number too. */
function pageFor(name, subject) {
  const date = isDate(subject) ? subject : undefined;
  if (name === "plays") return date || /^\d+$/.test(subject) ? dayPlaysPage(subject) : playsPage();
  if (name === "day" && date) return dayPage(date);
  if (name === "editor" && date) return editorPage(date);
  if (name === "year") return yearPage(date);
  if (name === "find") return findPage();
  if (name === "bank") return bankPage();
  if (name === "health") return healthPage();
  if (name === "history") return historyPage();
  if (name === "settings") return settingsPage();
  return monthPage(date);
}

function follow() {
  const [, name = "month", subject = ""] = location.hash.split("/");
  for (const link of document.querySelectorAll(".top nav a")) {
    set(link, { "aria-current": link.getAttribute("href") === `#/${name}` && "page" });
  }
  show(pageFor(name, subject));
}

wireUndo();
ignoreDoubleClicks();
listenForShortcuts(window);
addEventListener("hashchange", follow);
follow();
