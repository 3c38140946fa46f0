// A day's solution and house games. They are fetched only when opened, since editors play too.

import { ask } from "../common/api.js";
import { drawExplanation, drawThemes } from "../common/figures.js";
import { drawTrouble } from "../common/news.js";
import { html } from "../site/common/dom.js";
import { drawSolution as drawGames } from "../site/pipfold/solution.js";
import { parseBoard } from "../site/pipstep/rules.js";
import { drawSolution } from "../site/pipstep/solution.js";

/** @import { Explanation, Puzzle } from "../common/answers.js" */

/**
 * @param {string} date
 * @param {string} title
 * @param {string} key
 * @param {(day: any) => Node[]} draw
 */
function spoiler(date, title, key, draw) {
  const body = html("div", { class: "stack" });
  const element = html("details", {}, html("summary", { "aria-keyshortcuts": key }, title), body);
  element.addEventListener("toggle", async () => {
    if (!element.open) return body.replaceChildren();
    const drawn = ask(`days/${date}`, { spoilers: true }).then(draw);
    body.replaceChildren(...(await drawn.catch((error) => [drawTrouble(error)])));
    element.scrollIntoView({ block: "nearest" });
  });
  return element;
}

/** @param {string} date */
export const drawRoute = (date) =>
  spoiler(date, "Solution", "O", (/** @type {{pipstep: Puzzle & Explanation}} */ day) => {
    const { pipstep } = day;
    return [
      drawSolution(parseBoard(pipstep.code), pipstep),
      ...drawExplanation(pipstep),
      drawThemes(pipstep.themes),
    ];
  });

/** @param {string} date */
export const drawHouseGames = (date) =>
  spoiler(date, "The house games", "G", ({ pipfold: { tray, games } }) => {
    const rows = /** @type {string} */ (tray).match(/\d{5}/g) ?? [];
    const dice = rows.map((row) => [...row].map(Number));
    const turns = Array.from({ length: 13 }, (_, turn) => dice.slice(3 * turn, 3 * turn + 3));
    return [drawGames(turns, games)];
  });
