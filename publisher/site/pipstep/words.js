// A board in words: what a screen reader hears of it, and the line to share.

import { say, sentences, series } from "../common/language.js";
import { ROLLS, advance, isFlagOpen, sameSquare } from "./rules.js";

/** @import { Board, Die, Outcome, Position, Roll, Square } from "./rules.js" */

/** @param {Roll} roll */
export const nameRoll = (roll) => say(`direction.${roll}`);

/** @param {Square} square */
export const nameSquare = ({ x, y }) => say("board.square", { column: x + 1, row: y + 1 });

/** @param {Die} die */
export const nameFaces = (die) => say("board.faces", die);

/** @param {Position} position */
export const whereabouts = (position) =>
  say("board.whereabouts", { square: nameSquare(position), faces: nameFaces(position.die) });

/**
 * @param {Board} board
 * @param {Position} position
 */
export function describeBoard(board, position) {
  const chips = board.chips.map(({ face, ...chip }) => {
    const key = position.done.includes(face) ? "board.done_chip" : "board.chip";
    return say(key, { face, square: nameSquare(chip) });
  });
  const flag = isFlagOpen(board, position) ? "board.open_flag" : "board.closed_flag";
  // A square's name has a comma of its own.
  const squares = board.walls.map(nameSquare).join("; ");
  return sentences(
    say("board.size", { size: board.size }),
    say("board.die", { square: nameSquare(position) }),
    ...chips,
    say(flag, { square: nameSquare(board.flag) }),
    say(squares ? "board.walls" : "board.no_walls", { squares }),
  );
}

/**
 * What a roll has led to.
 * @param {Board} board
 * @param {Position} before
 * @param {Roll} roll
 * @param {Outcome} outcome
 */
export function describeRoll(board, before, roll, { route, position, finished }) {
  const { face = 0 } = board.chips.find((chip) => sameSquare(chip, position)) ?? {};
  const isOpenChip = face > 0 && !before.done.includes(face);
  return sentences(
    say("board.rolled", { number: route.length, direction: nameRoll(roll) }),
    whereabouts(position),
    isOpenChip && say(position.done.includes(face) ? "board.collected" : "board.passed", { face }),
    isOpenChip && isFlagOpen(board, position) && say("board.flag_opened"),
    finished && say("board.on_flag"),
  );
}

/**
 * The face that each roll would bring up.
 * @param {Board} board
 * @param {Position} position
 */
export function describePreview(board, position) {
  const ways = ROLLS.map((roll) => {
    const face = advance(board, position, roll)?.die.top ?? 0;
    return say(face ? "board.way_open" : "board.way_blocked", { direction: nameRoll(roll), face });
  });
  return say("board.preview", { ways: series(ways) });
}

/**
 * The chips come in reading order, so the line gives nothing of the route away.
 * @param {Board & {number: number, par: number}} day
 * @param {{stars: number, route: string}} outcome
 * @param {boolean} isHinted
 */
export const shareLine = ({ number, par, chips }, { stars, route }, isHinted = false) =>
  say(isHinted ? "share.pipstep_hinted" : "share.pipstep", {
    number,
    stars: "⭐".repeat(stars),
    rolls: route.length,
    par,
    chips: chips.map(({ face }) => "⚀⚁⚂⚃⚄⚅"[face - 1]).join(" "),
  });
