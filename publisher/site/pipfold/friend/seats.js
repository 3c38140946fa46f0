// The seats that the open shelf's owner holds. Whoever has a seat's key can move for it.

import { SEATS } from "../../common/server.js";
import { openShelf, recall, remember } from "../../common/storage.js";

/**
 * @typedef {object} HeldSeat
 * @property {string} room Its code.
 * @property {string} key
 * @property {number} [until] When the room may expire. Missing until the server has given the seat.
 * @property {string} [state] As it was last seen: `waiting`, `playing NAME` or `finished`.
 * @property {boolean} [hasLeft] Whether they gave up their seat there, so that this key holds none.
 */

const MOST = 10;

/** @param {HeldSeat} seat */
const isSound = (seat) => typeof seat?.room === "string" && /^[0-9a-f]{32}$/.test(seat.key);

/** @returns {HeldSeat[]} Latest first. */
export const heldSeats = () => recall(SEATS, (seats) => seats.filter(isSound)) ?? [];

/**
 * @param {string} room
 * @returns {HeldSeat | undefined}
 */
export function seatIn(room) {
  const inTab = !isAnothersTab() && history.state?.seat;
  return [...heldSeats(), inTab].find((seat) => isSound(seat) && seat.room === room);
}

/** Whether this tab was in its room for someone who has since signed in or out. */
export const isAnothersTab = () => (history.state?.shelf ?? openShelf()) !== openShelf();

/** The rooms that there may be a game to go back to in. */
export const openRooms = () => heldSeats().filter(({ until = 0 }) => until > Date.now());

/** @param {HeldSeat[]} seats Each takes the place of any in its room. */
export function addSeats(seats) {
  const others = heldSeats().filter(({ room }) => seats.every((seat) => seat.room !== room));
  if (seats.length > 0) remember(SEATS, [...seats, ...others].slice(0, MOST));
}

/**
 * Also makes the room this page's address.
 * @param {HeldSeat} seat
 */
export function keepSeat(seat) {
  addSeats([seat]);
  // Where storage is blocked or full, this still outlasts a reload.
  history.replaceState({ seat, shelf: openShelf() }, "", `?room=${seat.room}`);
}

/** @param {string} code */
export function forgetSeat(code) {
  remember(
    SEATS,
    heldSeats().filter(({ room }) => room !== code),
  );
  history.replaceState(null, "");
}
