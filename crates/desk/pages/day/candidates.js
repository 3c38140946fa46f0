// Other boards that a draft could have: fresh ones, and those in the bank that fit it.

import { ask } from "../common/api.js";
import { action, actions, field, panel, remark } from "../common/controls.js";
import { edit } from "../common/edits.js";
import { drawCard } from "../common/figures.js";
import { keepChoice } from "../common/kept.js";
import { drawTrouble } from "../common/news.js";
import { drawOffers } from "../common/offers.js";
import { anyOf, drawOrder } from "../common/order.js";
import { tryOut } from "../common/playtest.js";
import { html, offer } from "../site/common/dom.js";

/** @import { BankedView, BoardView } from "../common/answers.js" */

/**
 * @param {string} date
 * @param {() => boolean} keep Whether the board that is replaced goes in the bank.
 */
export function drawCandidates(date, keep) {
  const difficulty = keepChoice(`${date} difficulty`, anyOf(["easier", "harder"]));
  const order = drawOrder(date);
  const offers = drawOffers(date, (id) => edit({ edit: "pick", date, id, keep: keep() }));
  const search = action("search", "Find candidates", find, { key: "C" });
  const look = action("look", "Look in the bank", lookInBank);
  const banked = html("div", { role: "status" });
  const wishes = actions(field("Difficulty", difficulty), ...order.fields, search, look);
  const element = panel("Candidates", wishes, offers.element, banked);
  /** @type {BoardView | null} */
  let current = null;

  async function find() {
    offer(search, false);
    await offers.find({ difficulty: difficulty.value, ...order.read() }, current);
    offer(search, !element.hidden);
  }

  async function lookInBank() {
    const drawn = ask("bank").then((/** @type {BankedView[]} */ bank) => {
      const cards = bank.filter(({ fits }) => fits.includes(date)).map(drawBanked);
      const none = remark("No board in the bank fits this day.");
      return cards.length > 0 ? html("ul", { class: "candidates" }, ...cards) : none;
    });
    banked.replaceChildren(await drawn.catch(drawTrouble));
    banked.scrollIntoView({ block: "nearest" });
  }

  /** @param {BankedView} board */
  function drawBanked(board) {
    const { id, code, author } = board;
    const use = () => edit({ edit: "bank_use", id, date, keep: keep() });
    return drawCard(
      board,
      remark(`Board ${id}, by `, html("bdi", {}, author)),
      actions(
        action(`play-${id}`, "Play", () => tryOut(date, code)),
        action(`use-${id}`, "Use", use),
      ),
    );
  }

  return {
    element,
    /**
     * @param {BoardView | null} board The day's.
     * @param {boolean} open Whether it may be replaced.
     */
    update(board, open) {
      if (board?.code !== current?.code) {
        offers.clear();
        banked.replaceChildren();
      }
      current = board;
      element.hidden = !open;
      offer(search, open);
    },
  };
}
