// Which day a game's page is on, and moving on when the player's own day does.

import { today } from "./dates.js";

const askedDay = () => new URLSearchParams(location.search).get("date") || null;

/**
 * The day in the address, or that of a game that this tab has in play. Null is for today.
 * @returns {string | null}
 */
export const chosenDay = () => askedDay() ?? history.state?.day ?? null;

/**
 * Keeps the date with the tab's history, where a reload finds it and a bookmark does not.
 * @param {string | null} day
 */
export function pinDay(day) {
  if ((history.state?.day ?? null) !== day) history.replaceState({ day }, "");
}

/**
 * Calls back whenever the player comes back to the page.
 * @param {() => void} returned
 */
export function onReturn(returned) {
  document.addEventListener("visibilitychange", () => document.hidden || returned());
  addEventListener("pageshow", ({ persisted }) => persisted && returned());
}

/**
 * Calls back whenever the player's date has changed.
 * @param {() => void} changed
 */
export function onNewDay(changed) {
  let last = today();
  function check() {
    if (last === today()) return;
    last = today();
    changed();
  }
  setInterval(check, 30_000);
  onReturn(check);
}

/**
 * Holds the page to `date` while its game is in play. Otherwise a day that is over gives way to
 * today's when the player comes back, unless they asked for it.
 * @param {string} date
 * @param {() => boolean} isInPlay
 */
export function holdDay(date, isInPlay) {
  const pin = () => pinDay(isInPlay() ? date : null);
  function giveWay() {
    pin();
    if (!chosenDay() && date !== today()) location.reload();
  }
  addEventListener("remembered", pin);
  onReturn(giveWay);
  giveWay();
}
