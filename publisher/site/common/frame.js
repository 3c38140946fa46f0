// What surrounds a day's game: its heading, any correction, and its solution.

import { Trouble, address, fetchJson, hasSolutions } from "./bundle.js";
import { onNewDay, onReturn, pinDay } from "./clock.js";
import { spell, today } from "./dates.js";
import { byId, html } from "./dom.js";
import { focusGame } from "./keys.js";
import { LIST, say, sayWith } from "./language.js";
import { showTrouble } from "./trouble.js";

/** @import { Day, GameName, Index } from "./bundle.js" */
/** @typedef {{date: string, game: GameName, reason: string}} Correction */

/**
 * Names the day, and points to today's game whenever this is another, as it is after midnight.
 * @param {GameName} game
 * @param {Index} index
 * @param {Day} day
 */
export function showHeading(game, index, day) {
  const date = spell(day.date, { weekday: "short", day: "numeric", month: "short" });
  const { number } = day;
  const facts = [say("day.number", { number }), date, say(`difficulty.${day.difficulty.label}`)];
  if (day.revision > 1) facts.push(say("day.corrected"));
  if (index.preview) facts.push(say("day.preview"));
  const link = html("a", { href: address(`${game}/`) }, say("day.go_to_today"));
  link.addEventListener("click", () => pinDay(null));
  byId("heading").replaceChildren(
    ...(day.title ? [html("strong", { id: "title" }, day.title)] : []),
    html("span", {}, facts.join(" · ")),
    link,
  );
  const name = say(`game.${game}`);
  document.title = document.title.replace(name, () => say("day.title", { game: name, number }));

  const checkClock = () => (link.hidden = day.date === today());
  checkClock();
  onNewDay(checkClock);
}

/**
 * Why a day was corrected, oldest first. The game can be played without knowing.
 * @param {GameName} game
 * @param {Index} index
 * @param {Day} day
 */
export async function fetchReasons(game, index, day) {
  if (day.revision === 1 || index.preview) return [];
  /** @type {{corrections: Correction[]}} */
  const { corrections } = await fetchJson("v1/corrections.json", (file) =>
    Array.isArray(file.corrections),
  ).catch(() => ({ corrections: [] }));
  const own = corrections.filter((made) => made.date === day.date && made.game === game);
  return [...new Set(own.map(({ reason }) => reason))];
}

/**
 * Says why the day was corrected, and what that means for the player's earlier game.
 * @param {string[]} reasons
 * @param {string} outcome Empty if they had none.
 */
export function showCorrection(reasons, outcome) {
  const quoted = LIST.formatToParts(reasons).map(({ type, value }) =>
    type === "element" ? html("q", {}, value) : value,
  );
  const listed = { reasons: html("span", {}, ...quoted) };
  const why = reasons.length > 0 ? [html("b", {}, ...sayWith("day.reasons", listed)), " "] : [];
  if (why.length === 0 && !outcome) return;
  byId("heading").after(html("p", { id: "correction" }, ...why, outcome));
}

/** Milliseconds between looks for a correction, while a page is in view. */
const LOOK_AGAIN = 300_000;

/**
 * The day as it is now, and whether it still has the board or the dice that this page has.
 * @param {GameName} game
 * @param {Day} day
 */
async function fetchLatest(game, day) {
  const latest = await fetchJson(`v1/${game}/${day.date}.json`, ({ date }) => date === day.date);
  const puzzle = (/** @type {any} */ { code, turns }) => code ?? `${turns}`;
  return { revision: latest.revision, isSame: puzzle(latest) === puzzle(day) };
}

/**
 * Opens the day again if a correction replaces its board or its dice while the page is open.
 * @param {GameName} game
 * @param {Day} day
 */
export function followCorrections(game, day) {
  async function look() {
    const latest = document.hidden ? undefined : await fetchLatest(game, day).catch(() => {});
    if (latest && latest.revision > day.revision && !latest.isSame) location.reload();
  }
  setInterval(look, LOOK_AGAIN);
  addEventListener("online", look);
  onReturn(look);
}

/**
 * The day's solution. It may be of a later revision, if that has the same board or dice.
 * @param {GameName} game
 * @param {Day} day
 */
export async function fetchSolution(game, day) {
  const path = `v1/${game}/solutions/${day.date}.json`;
  const solution = await fetchJson(path, ({ date }) => date === day.date);
  if (solution.revision === day.revision) return solution;
  const latest = await fetchLatest(game, day);
  if (latest.revision !== solution.revision) throw new Trouble(say("trouble.being_corrected"));
  if (latest.isSame) return solution;
  throw new Trouble(say("trouble.corrected"), [
    { label: say("trouble.open_again"), href: `?date=${day.date}` },
  ]);
}

/**
 * Offers the day's solution if it is out, and fetches it only when it is opened.
 * @param {GameName} game
 * @param {Index} index
 * @param {Day} day
 * @param {(solution: any) => Node | Promise<Node>} draw
 */
export function offerSolution(game, index, day, draw) {
  const details = /** @type {HTMLDetailsElement} */ (byId("solution"));
  const body = byId("solution-body");
  async function attempt() {
    try {
      body.replaceChildren(await draw(await fetchSolution(game, day)));
    } catch (error) {
      showTrouble(body, error, attempt);
    }
  }
  details.hidden = !hasSolutions(index, day.date);
  details.addEventListener("toggle", async () => {
    body.replaceChildren(details.open ? say("day.fetching_solution") : "");
    if (!details.open) return;
    await attempt();
    details.scrollIntoView({ block: "nearest" });
  });
  // Left on the summary, the focus would have Space open it again.
  details.firstElementChild?.addEventListener("click", () => details.open && focusGame());
  details.open = !details.hidden && location.hash === "#solution";
}
