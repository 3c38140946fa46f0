// A room as the server shows it, and the match that it makes for this player.

import { say } from "../../common/language.js";
import { NONE_HELD, YOU } from "../match.js";

/** @import { Match } from "../match.js" */
/** @typedef {{dice: number[], held: boolean[], rolls: number, box: string | null}} Turn */
/**
 * @typedef {object} RoomSeat
 * @property {string} name
 * @property {boolean} guest
 * @property {boolean} here
 * @property {boolean} left
 * @property {boolean} rematch
 * @property {number | null} forfeits_in In seconds.
 */
/**
 * @typedef {object} Room
 * @property {string} code
 * @property {number} you
 * @property {number} step
 * @property {RoomSeat[]} seats
 * @property {{joker: Match["rule"], first: number, turns: Turn[], forfeit: number | null}} game
 * @property {number | null} to_play
 * @property {number} forfeit_after In seconds.
 */

/** @param {RoomSeat} seat The server names a guest in English, after a mood and an animal. */
export function namePlayer({ name, guest }) {
  if (!guest) return name;
  const [mood, animal] = name.toLowerCase().split(" ");
  return say("guest.name", { mood: say(`guest.${mood}`), animal: say(`guest.${animal}`) });
}

/** @param {Room} room */
export const isUnderWay = ({ game, to_play }) => game.turns.length > 0 && to_play !== null;

/**
 * Whether leaving would forfeit. It would not once only the friend's last turn is left.
 * @param {Room} room
 */
export const hasBoxesLeft = (room) =>
  isUnderWay(room) &&
  (room.to_play === room.you || room.game.turns.filter(({ box }) => box).length < 25);

/**
 * Which of the server's dice lies at each place. Each player may line them up, or not.
 * @param {Turn | undefined} turn
 * @param {boolean} sorted
 */
function orderOf(turn, sorted) {
  const places = [0, 1, 2, 3, 4];
  return turn && sorted ? places.sort((one, other) => turn.dice[one] - turn.dice[other]) : places;
}

/**
 * Holds as the server numbers the dice.
 * @param {boolean[]} held By their places on this player's tray.
 * @param {Room} room
 * @param {boolean} sorted
 */
export function heldOnServer(held, { game }, sorted) {
  const order = orderOf(game.turns.at(-1), sorted);
  return order.map((_, die) => held[order.indexOf(die)]);
}

/**
 * @param {Room} room It has both its players.
 * @param {boolean} sorted
 * @returns {Match}
 */
export function asMatch({ you, seats, game }, sorted) {
  const inTurn = [game.first, 1 - game.first];
  const moves = game.turns.flatMap((turn) => {
    const order = orderOf(turn, sorted);
    const [dice, held] = [order.map((die) => turn.dice[die]), order.map((die) => turn.held[die])];
    // Of a turn's earlier rolls, only their number matters.
    const rolls = Array.from({ length: turn.rolls }, () => ({ dice, held }));
    return turn.box ? [...rolls, { box: turn.box }] : rolls;
  });
  const last = moves.at(-1);
  return {
    mode: "friend",
    rule: game.joker,
    seats: inTurn.map((seat) =>
      seat === you ? YOU : { name: namePlayer(seats[seat]), afar: true },
    ),
    moves,
    held: last && "held" in last ? last.held : NONE_HELD,
    advised: false,
    forfeit: game.forfeit === null ? undefined : inTurn.indexOf(game.forfeit),
    isFinal: game.forfeit !== null || seats.some(({ left, rematch }) => left || rematch),
  };
}
