// The rules of Pipstep. Nothing here touches the page.

/** @typedef {"U" | "D" | "L" | "R"} Roll */
/** @typedef {{x: number, y: number}} Square */
/** @typedef {{top: number, front: number, right: number}} Die */
/** @typedef {Square & {face: number}} Chip */
/**
 * A day's file is also a board.
 * @typedef {object} Board
 * @property {number} size
 * @property {Square} start
 * @property {Die} die
 * @property {Square} flag
 * @property {Square[]} walls
 * @property {Chip[]} chips In reading order.
 */
/** @typedef {Square & {die: Die, done: number[]}} Position `done` has the collected faces. */
/** @typedef {{route: string, position: Position, finished: boolean, stars: number}} Outcome */

/** @type {Roll[]} */
export const ROLLS = ["U", "D", "L", "R"];

export const STEPS = {
  U: { x: 0, y: -1, arrow: "↑" },
  D: { x: 0, y: 1, arrow: "↓" },
  L: { x: -1, y: 0, arrow: "←" },
  R: { x: 1, y: 0, arrow: "→" },
};

/**
 * @param {string} code Such as `.#.../54F../.#S../...../.....:564`.
 * @returns {Board}
 */
export function parseBoard(code) {
  const [grid, faces] = code.split(":");
  const rows = grid.split("/");
  const squares = rows.flatMap((row, y) => [...row].map((_, x) => ({ x, y })));
  const holding = (/** @type {RegExp} */ symbol) =>
    squares.filter(({ x, y }) => symbol.test(rows[y][x]));
  const [top, front, right] = [...faces].map(Number);
  return {
    size: rows.length,
    start: holding(/S/)[0],
    die: { top, front, right },
    flag: holding(/F/)[0],
    walls: holding(/#/),
    chips: holding(/[1-6]/).map(({ x, y }) => ({ x, y, face: Number(rows[y][x]) })),
  };
}

/**
 * @param {Die} die
 * @param {Roll} roll
 * @returns {Die}
 */
export function tip({ top, front, right }, roll) {
  return {
    U: { top: front, front: 7 - top, right },
    D: { top: 7 - front, front: top, right },
    L: { top: right, front, right: 7 - top },
    R: { top: 7 - right, front, right: top },
  }[roll];
}

/**
 * @param {Square} one
 * @param {Square} other
 */
export const sameSquare = (one, other) => one.x === other.x && one.y === other.y;

/**
 * @param {Board} board
 * @returns {Position}
 */
export const opening = (board) => ({ ...board.start, die: board.die, done: [] });

/**
 * @param {Board} board
 * @param {Position} from
 * @param {Roll} roll
 * @returns {Position | undefined} Nothing if a wall or the edge blocks it.
 */
export function advance(board, from, roll) {
  const to = { x: from.x + STEPS[roll].x, y: from.y + STEPS[roll].y };
  const onBoard = Math.min(to.x, to.y) >= 0 && Math.max(to.x, to.y) < board.size;
  if (!onBoard || board.walls.some((wall) => sameSquare(wall, to))) return undefined;
  const die = tip(from.die, roll);
  const matches = board.chips.some((chip) => sameSquare(chip, to) && chip.face === die.top);
  const collects = matches && !from.done.includes(die.top);
  return { ...to, die, done: collects ? [...from.done, die.top] : from.done };
}

/**
 * @param {Board} board
 * @param {Position} position
 */
export const isFlagOpen = (board, position) => position.done.length === board.chips.length;

/** @param {string} route */
export const rollsOf = (route) => /** @type {Roll[]} */ (route.match(/[UDLR]/g) ?? []);

/**
 * Plays a route. The outcome's own route has only the rolls that counted.
 * @param {Board} board
 * @param {number} par
 * @param {string} attempt
 * @returns {Outcome}
 */
export function play(board, par, attempt) {
  let position = opening(board);
  let route = "";
  let finished = false;
  for (const roll of rollsOf(attempt)) {
    if (finished && route.length <= par) break;
    const next = advance(board, position, roll);
    if (!next) continue;
    position = next;
    route += roll;
    finished = isFlagOpen(board, position) && sameSquare(position, board.flag);
  }
  const over = route.length - par;
  const stars = over <= 0 ? 3 : over <= 3 ? 2 : 1;
  return { route, position, finished, stars: finished ? stars : 0 };
}
