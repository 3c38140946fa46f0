// Shows a match: the tray, the card, the buttons and any advice.

import { byId, offer, set } from "../common/dom.js";
import { say } from "../common/language.js";
import { drawCard, drawTotals, turnTo } from "./card.js";
import { isOwnTurn, mayRoll } from "./match.js";
import { placesOf } from "./rules.js";
import { drawAdvice, nameSeat, prompt } from "./words.js";

/** @import { Option } from "./engine.js" */
/** @import { Match, Table } from "./match.js" */

/**
 * @param {ReturnType<typeof import("./tray.js").drawTray>} tray
 * @param {Match} match
 * @param {Table} table
 * @param {{advice: Option[], mayUndo: boolean, score: (box: string) => void}} offers The advice
 *   is best first, or empty.
 */
export function showMatch(tray, match, table, { advice, mayUndo, score }) {
  const { house, afar } = match.seats[table.seat];
  const choosing = isOwnTurn(match, table) && table.rolls > 0;
  const best = advice.at(0);

  tray.show(table.dice, {
    held: match.held,
    advised: best && "hold" in best ? placesOf(table.dice, best.hold, match.held) : [],
    thrown: table.rolls > 0,
    holdable: choosing && table.rolls < 3,
  });
  const seats = match.seats.map((seat) => ({ ...seat, name: nameSeat(match, seat) }));
  byId("totals").replaceChildren(...drawTotals(seats, table));
  const focused = document.activeElement?.closest("tr")?.dataset.box;
  set(byId("card"), { "data-seats": match.seats.length }).replaceChildren(
    ...drawCard(seats, table, {
      open: choosing && !tray.tumbling ? table.open : [],
      starred: best && "box" in best ? best.box : undefined,
      score,
    }),
  );
  turnTo(table.seat);
  if (focused)
    byId("card").querySelector(`[data-box=${focused}]`)?.querySelector("button")?.focus();

  const roll = say(table.rolls > 0 ? "table.roll_again" : "table.roll", { count: 3 - table.rolls });
  byId("roll").textContent = house
    ? say("table.skip_ahead")
    : afar
      ? say("table.their_turn")
      : roll;
  offer(byId("roll"), Boolean(house) || (!afar && mayRoll(match, table)));
  offer(byId("undo"), mayUndo);
  offer(set(byId("advise"), { "aria-pressed": `${Boolean(best)}` }), choosing);
  byId("prompt").textContent = tray.tumbling ? say("table.rolling") : prompt(match, table, best);
  set(byId("advice"), { hidden: !best }).replaceChildren(drawAdvice(advice));
  byId("game").classList.toggle("over", table.over);
}
