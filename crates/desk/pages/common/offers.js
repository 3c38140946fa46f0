// Boards on offer for a draft, to play, pick or keep for later.

import { ask } from "./api.js";
import { action, actions, remark } from "./controls.js";
import { edit } from "./edits.js";
import { drawCard } from "./figures.js";
import { drawTrouble } from "./news.js";
import { tryOut } from "./playtest.js";
import { html } from "../site/common/dom.js";

/** @import { BoardView, Candidate } from "./answers.js" */

/**
 * @param {string} date
 * @param {(id: string) => unknown} pick
 */
export function drawOffers(date, pick) {
  const results = html("div", { role: "status" });
  const cards = html("ul", { class: "candidates" });
  const element = html("div", {}, results, cards);
  let turns = 0;

  /** @param {Candidate} candidate */
  function drawOffer(candidate) {
    const { id, code } = candidate;
    return drawCard(
      candidate,
      actions(
        action(`play-${id}`, "Play", () => tryOut(date, code)),
        action(`pick-${id}`, "Pick", () => pick(id)),
        action(`keep-${id}`, "Bank it", () => edit({ edit: "bank_keep", date, id })),
      ),
    );
  }

  function clear() {
    turns += 1;
    for (const part of [results, cards]) part.replaceChildren();
  }

  return {
    element,
    clear,
    /**
     * @param {import("./api.js").Query} wish
     * @param {BoardView | null} current The day's board, to show beside them.
     */
    async find(wish, current) {
      clear();
      const turn = turns;
      results.replaceChildren(remark("Searching… A Sunday takes a few seconds."));
      element.scrollIntoView({ block: "nearest" });
      try {
        /** @type {Candidate[]} */
        const found = await ask(`days/${date}/candidates`, { ...wish, count: 5 });
        if (turn !== turns) return;
        results.replaceChildren(found.length > 0 ? "" : remark("No fresh board is like that."));
        const now = current ? [drawCard(current, remark("On the day now"))] : [];
        cards.replaceChildren(...now, ...found.map(drawOffer));
      } catch (error) {
        if (turn === turns) results.replaceChildren(drawTrouble(error));
      }
      element.scrollIntoView({ block: "nearest" });
    },
  };
}
