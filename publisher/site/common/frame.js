// What surrounds a game: its heading, its dialogs, its keys, and the notice when it cannot start.

import { Trouble, address, fetchSolution, hasSolutions } from "./bundle.js";
import { spell, today } from "./dates.js";
import { byId, html } from "./dom.js";

/** @import { Day, GameName, Index } from "./bundle.js" */

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Trouble) return error.message;
  console.error(error);
  return "Something went wrong on this page.";
}

/**
 * Runs a page. If it cannot start, says why and where to go.
 * @param {() => Promise<void> | void} start
 */
export async function openPage(start) {
  const notice = byId("notice");
  try {
    await start();
    notice.hidden = true;
  } catch (error) {
    const offered = error instanceof Trouble ? error.ways : [];
    const ways = offered.length > 0 ? offered : [{ label: "Try again", href: location.search }];
    notice.replaceChildren(
      html("p", {}, explain(error)),
      html(
        "p",
        { class: "row" },
        ...ways.map(({ label, href }) => html("a", { class: "button primary", href }, label)),
        html("a", { class: "button", href: address("") }, "Home"),
      ),
    );
  }
}

/**
 * Names the day, and points to today's game whenever this is another, as it is after midnight.
 * @param {GameName} game
 * @param {Index} index
 * @param {Day} day
 */
export function showHeading(game, index, day) {
  const date = spell(day.date, { weekday: "short", day: "numeric", month: "short" });
  const facts = [`#${day.number}`, date, day.difficulty.label];
  if (day.revision > 1) facts.push("corrected");
  if (index.preview) facts.push("preview");
  const link = html("a", { href: address(`${game}/`) }, "Go to today");
  byId("heading").replaceChildren(
    ...(day.title ? [html("strong", { id: "title" }, day.title)] : []),
    html("span", {}, facts.join(" · ")),
    link,
  );
  document.title = `${document.title} #${day.number}`;

  const checkClock = () => (link.hidden = day.date === today());
  checkClock();
  setInterval(checkClock, 30_000);
  document.addEventListener("visibilitychange", checkClock);
}

/**
 * Puts the date in the address, so that a reload after midnight comes back to the same game.
 * @param {string} date
 */
export function pinDay(date) {
  const url = new URL(location.href);
  if (url.searchParams.has("date")) return;
  url.searchParams.set("date", date);
  history.replaceState(null, "", url);
}

/**
 * Offers the day's solution if it is out, and fetches it only when it is opened.
 * @param {GameName} game
 * @param {Index} index
 * @param {Day} day
 * @param {(solution: any) => Node} draw
 */
export function offerSolution(game, index, day, draw) {
  const details = /** @type {HTMLDetailsElement} */ (byId("solution"));
  details.hidden = !hasSolutions(index, day.date);
  details.addEventListener("toggle", async () => {
    if (!details.open) return;
    const shown = await fetchSolution(game, day).then(draw).catch(explain);
    byId("solution-body").replaceChildren(shown);
    details.scrollIntoView({ block: "nearest" });
  });
  details.open = !details.hidden && location.hash === "#solution";
}

/** @param {string} id */
export function openDialog(id) {
  /** @type {HTMLDialogElement} */ (byId(id)).showModal();
}

/** Makes each button with `data-opens` open the dialog that it names. */
export function wireDialogs() {
  for (const opener of document.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", () => openDialog(opener.getAttribute("data-opens") ?? ""));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  }
}

/**
 * Listens for a game's keys, except where they belong to a dialog, a field or the browser.
 * @param {Record<string, () => void>} actions By `KeyboardEvent.key`, in lower case.
 */
export function listenForKeys(actions) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    const owners = event.key === " " ? "button, input, details" : "input, details";
    if (event.target instanceof Element && event.target.closest(owners)) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
}
