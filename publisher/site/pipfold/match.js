// A game of Pipfold for one to four players. It is kept as its moves, and all else is worked
// out from them, so undoing is dropping one and a stored game is checked by replaying it.

import { HOUSE } from "./house.js";
import { EMPTY_CARD, FACES, entries, inOrder, isFull, rerolled, scored } from "./rules.js";

/** @import { Card, Entry, JokerRule, Turn } from "./rules.js" */
/** @typedef {"daily" | "practice" | "solo" | "house" | "pass" | "friend"} Mode */
/** @typedef {{name: string, house?: string, afar?: boolean}} Seat A friend online is afar. */
/** @typedef {{dice: number[], held: boolean[]} | {box: string}} Move A roll as it fell, or a box. */
/**
 * @typedef {object} Match
 * @property {Mode} mode
 * @property {JokerRule} rule
 * @property {Seat[]} seats
 * @property {Move[]} moves
 * @property {boolean[]} held What is on the shelf now.
 * @property {boolean} advised
 * @property {string} [begun] The player's date at the first roll.
 * @property {boolean} [cameSecond] Whether it was a first try, until another came first.
 * @property {Match[]} [others] Tries that a merge has put behind it, until its next move.
 * @property {string} [serverId] Its id, while the game server rolls its dice.
 * @property {number[][]} [owed] The house's rolls that an undo has taken back.
 * @property {number} [forfeit] The seat that has forfeited, in a room.
 * @property {boolean} [isFinal] Whether a room will no longer undo its last box.
 */
/**
 * @typedef {object} Table
 * @property {Card[]} cards
 * @property {number} seat Whose turn it is.
 * @property {number} turn From 0.
 * @property {number} rolls How many this turn has had.
 * @property {number[]} dice
 * @property {Entry[]} open What the dice may score.
 * @property {(Entry | undefined)[]} latest Each seat's last entry.
 * @property {number} [undoable] Which move is a person's box that no person has rolled after.
 * @property {boolean} over
 */

export const NONE_HELD = [false, false, false, false, false];

/** The device's own player. It is stored under this name in any language, and `nameSeat` shows it. */
export const YOU = { name: "You" };

/**
 * @param {Mode} mode
 * @param {Seat[]} seats
 * @returns {Match}
 */
export function newMatch(mode, seats = [YOU]) {
  return { mode, rule: "standard", seats, moves: [], held: NONE_HELD, advised: false };
}

/**
 * How `match` stands. Throws if one of its moves is illegal.
 * @param {Match} match
 * @returns {Table}
 */
export function tableOf({ rule, seats, moves, forfeit }) {
  const cards = seats.map(() => EMPTY_CARD);
  /** @type {(Entry | undefined)[]} */
  const latest = seats.map(() => undefined);
  let [filled, rolls, dice] = [0, 0, [1, 2, 3, 4, 5]];
  const open = () => (rolls > 0 ? entries(rule, cards[filled % seats.length], dice) : []);
  let undoable;
  for (const [place, move] of moves.entries()) {
    if (!seats[filled % seats.length].house) undoable = "box" in move ? place : undefined;
    if ("box" in move) {
      const entry = open().find(({ box }) => box === move.box);
      if (!entry) throw new Error(`${move.box} may not be filled.`);
      const seat = filled++ % seats.length;
      [cards[seat], latest[seat], rolls] = [scored(cards[seat], dice, entry), entry, 0];
    } else {
      dice = move.dice;
      const fair = dice.length === 5 && dice.every((die) => FACES.includes(die));
      if (++rolls > 3 || filled === 13 * seats.length || !fair || move.held.length !== 5)
        throw new Error("That is no roll.");
    }
  }
  const [seat, turn] = [filled % seats.length, Math.floor(filled / seats.length)];
  const over = cards.every(isFull) || forfeit !== undefined;
  return { cards, seat, turn, rolls, dice, open: open(), latest, undoable, over };
}

/**
 * A stored match, if it is a sound one of this mode. May also throw.
 * @param {Match} stored
 * @param {Mode} mode
 * @returns {Match | undefined}
 */
export function soundMatch(stored, mode) {
  const isSeat = (/** @type {Seat} */ { name, house }) =>
    typeof name === "string" && (house === undefined || HOUSE.includes(house));
  const sound =
    stored.mode === mode &&
    ["standard", "free"].includes(stored.rule) &&
    stored.seats.length > 0 &&
    stored.seats.every(isSeat) &&
    (stored.owed ?? []).every((row) => row.every((die) => FACES.includes(die))) &&
    (!stored.others || stored.others.length > 0) &&
    (stored.others ?? []).every((other) => !other.others && soundMatch(other, mode)) &&
    stored.held.filter((held) => typeof held === "boolean").length === 5;
  return sound && tableOf(stored) ? stored : undefined;
}

/**
 * Whether the turn belongs to someone at this device.
 * @param {Match} match
 * @param {Table} table
 */
export const isOwnTurn = ({ seats }, { seat, over }) =>
  !over && !seats[seat].house && !seats[seat].afar;

/**
 * Holding all five dice is not a roll.
 * @param {Match} match
 * @param {Table} table
 */
export const mayRoll = ({ held }, { over, rolls }) => !over && rolls < 3 && held.includes(false);

/**
 * @param {Match} match
 * @param {number[]} row The values for the dice that are not held.
 * @param {boolean} sorted Whether to line the dice up afterwards.
 * @returns {Match}
 */
export function afterRoll(match, row, sorted) {
  const fallen = rerolled(tableOf(match).dice, match.held, row);
  const places = [...fallen.keys()];
  if (sorted) places.sort((one, other) => fallen[one] - fallen[other]);
  const dice = places.map((place) => fallen[place]);
  const held = places.map((place) => match.held[place]);
  return { ...match, held, moves: [...match.moves, { dice, held }] };
}

/**
 * @param {Match} match
 * @param {string} box
 * @returns {Match}
 */
export const afterScore = (match, box) => ({
  ...match,
  held: NONE_HELD,
  moves: [...match.moves, { box }],
});

/**
 * The dice that a move threw, or none for a box.
 * @param {Move} move
 */
const thrownIn = (move) => ("dice" in move ? [move.dice.filter((_, at) => !move.held[at])] : []);

/**
 * Takes back a person's last box, and whatever the house has played since.
 * @param {Match} match
 * @returns {Match}
 */
export function afterUndo(match) {
  const { undoable } = tableOf(match);
  const moves = match.moves.slice(0, undoable);
  const owed = [...match.moves.slice(moves.length).flatMap(thrownIn), ...(match.owed ?? [])];
  const roll = moves[moves.length - 1];
  return { ...match, moves, owed, held: "held" in roll ? roll.held : NONE_HELD };
}

/**
 * Its first dice are as good as a serial number.
 * @param {Match} match
 */
export function idOf({ moves }) {
  const dice = moves.flatMap((move) => ("dice" in move ? move.dice : []));
  return dice.slice(0, 40).join("");
}

/**
 * Whether one player's match was played with these dice.
 * @param {Match} match
 * @param {number[][][]} turns
 */
export function isOnTray({ moves }, turns) {
  let [turn, roll] = [0, 0];
  return moves.every((move) => {
    const [dice] = thrownIn(move);
    if (dice) return `${inOrder(dice)}` === `${inOrder(turns[turn][roll++].slice(0, dice.length))}`;
    [turn, roll] = [turn + 1, 0];
    return true;
  });
}

/**
 * One player's choices: the turns that are over, and the holds of the turn in hand.
 * @param {Match} match
 */
export function choicesOf({ moves }) {
  /** @type {Turn[]} */
  const game = [];
  let kept = [];
  for (const move of moves) {
    if ("box" in move) {
      game.push({ holds: kept.slice(1), box: move.box });
      kept = [];
    } else {
      kept.push(inOrder(move.dice.filter((_, place) => move.held[place])));
    }
  }
  return { game, holds: kept.slice(1) };
}

/**
 * One player's match as `pipmill pipfold check` reads it.
 * @param {Match} match
 */
export const gameOf = (match) => choicesOf(match).game;
