// A player's own card in a room. It counts for as long as the room shows it full, whatever the
// friend does.

import { today } from "../../common/dates.js";
import { pack } from "../../common/packing.js";
import { tableOf } from "../match.js";
import { addRecord, recallRecord } from "../records.js";
import { record } from "../result.js";
import { isFull } from "../rules.js";
import { asMatch } from "./view.js";

/** @import { Room } from "./view.js" */

/** @type {Node[]} */
let awards = [];

/** What the card earned when it was filled, however often the result is drawn. */
export const newAwards = () => awards;

/**
 * It is the same on every device and in every tab, whatever the order of the dice.
 * @param {Room} room
 */
function recordId({ you, game }) {
  const dice = game.turns.slice(0, 8).flatMap((turn) => turn.dice);
  return `${dice.join("")}${you}`;
}

/** @param {Room} room It has both its players. */
export function countCard(room) {
  const match = asMatch(room, false);
  const card = tableOf(match).cards[match.seats.findIndex(({ afar }) => !afar)];
  const [id, { step }] = [recordId(room), room];
  const { date = today(), card: counted } = recallRecord(id) ?? {};
  if (!isFull(card)) {
    awards = [];
    if (counted) addRecord({ id, date, step });
  } else if (pack(card) !== pack(counted)) {
    awards = record({ id, date, step, card, rivals: {} });
  }
}
