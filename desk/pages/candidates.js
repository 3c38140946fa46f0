// Other boards that a draft could have, beside the one that it has.

import { ask } from "./api.js";
import { action, actions, choice, field, panel, remark } from "./controls.js";
import { edit } from "./edits.js";
import { drawBrief, drawCode, inWords } from "./figures.js";
import { drawTrouble } from "./news.js";
import { tryOut } from "./playtest.js";
import { html, offer } from "./site/common/dom.js";

/** @import { Puzzle } from "./api.js" */

/** @type {Promise<string[]>} */
const THEMES = ask("themes").catch(() => []);

/**
 * @param {Puzzle} puzzle
 * @param {Node} foot
 */
const drawCard = (puzzle, foot) => html("li", {}, drawCode(puzzle.code), drawBrief(puzzle), foot);

/** @param {string} date */
export function drawCandidates(date) {
  const difficulty = choice([
    ["", "Any"],
    ["easier", "Easier"],
    ["harder", "Harder"],
  ]);
  const theme = choice([["", "Any"]]);
  THEMES.then((names) => theme.append(...names.map((name) => new Option(inWords(name), name))));
  const search = action("search", "Find candidates", find, { key: "C" });
  const results = html("div", { role: "status" });
  const cards = html("ul", { class: "candidates" });
  const wishes = actions(field("Difficulty", difficulty), field("Theme", theme), search);
  const element = panel("Candidates", wishes, results, cards);
  /** @type {Puzzle | null} */
  let current = null;

  async function find() {
    offer(search, false);
    results.replaceChildren(remark("Searching… A Sunday takes a few seconds."));
    element.scrollIntoView({ block: "nearest" });
    try {
      const wish = { difficulty: difficulty.value, theme: theme.value, count: 5 };
      /** @type {(Puzzle & {id: string})[]} */
      const found = await ask(`days/${date}/candidates`, wish);
      results.replaceChildren(found.length > 0 ? "" : remark("No fresh board is like that."));
      const now = current ? [drawCard(current, remark("On the day now"))] : [];
      cards.replaceChildren(...now, ...found.map(drawOffer));
      element.scrollIntoView({ block: "nearest" });
    } catch (error) {
      results.replaceChildren(drawTrouble(error));
    }
    offer(search, !element.hidden);
  }

  /** @param {Puzzle & {id: string}} candidate */
  function drawOffer(candidate) {
    const { id, code } = candidate;
    const play = action(`play-${id}`, "Play", () => tryOut(date, code));
    const pick = action(`pick-${id}`, "Pick", () => edit({ edit: "pick", date, id }));
    return drawCard(candidate, actions(play, pick));
  }

  return {
    element,
    /**
     * @param {Puzzle | null} board The day's.
     * @param {boolean} open Whether it may be replaced.
     */
    update(board, open) {
      if (board?.code !== current?.code) cards.replaceChildren();
      current = board;
      element.hidden = !open;
      offer(search, open);
    },
  };
}
