// The rules of Pipfold. Nothing here touches the page.

/** @typedef {"standard" | "free"} JokerRule */
/** @typedef {{boxes: Record<string, number>, bonuses: number}} Card `boxes` has the filled ones. */
/** @typedef {{box: string, points: number}} Entry */
/** @typedef {{holds: number[][], box: string}} Turn */

export const TOP = ["ones", "twos", "threes", "fours", "fives", "sixes"];
export const BOTTOM = [
  "three_of_a_kind",
  "four_of_a_kind",
  "full_house",
  "small_straight",
  "large_straight",
  "pipfold",
  "chance",
];
export const BOXES = [...TOP, ...BOTTOM];
export const FACES = [1, 2, 3, 4, 5, 6];

export const TOP_TARGET = 63;
export const TOP_BONUS = 35;
export const PIPFOLD_BONUS = 100;

/** @type {Record<string, number>} */
const FIXED_POINTS = { full_house: 25, small_straight: 30, large_straight: 40, pipfold: 50 };

/** @type {Card} */
export const EMPTY_CARD = { boxes: {}, bonuses: 0 };

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {number[]} dice */
export const inOrder = (dice) => [...dice].sort((one, other) => one - other);

/** @param {number[]} dice */
export const isPipfold = (dice) => dice.every((die) => die === dice[0]);

/**
 * How many of `dice` show each face.
 * @param {number[]} dice
 */
export function countFaces(dice) {
  const counts = [0, 0, 0, 0, 0, 0];
  for (const die of dice) counts[die - 1]++;
  return counts;
}

/**
 * @param {number[]} dice
 * @param {number} length
 */
const hasRun = (dice, length) =>
  dice.some((low) => FACES.slice(0, length).every((step) => dice.includes(low + step - 1)));

/** @type {Record<string, (dice: number[]) => boolean>} The other boxes take any dice. */
const PATTERNS = {
  three_of_a_kind: (dice) => Math.max(...countFaces(dice)) >= 3,
  four_of_a_kind: (dice) => Math.max(...countFaces(dice)) >= 4,
  full_house: (dice) => [3, 2].every((count) => countFaces(dice).includes(count)),
  small_straight: (dice) => hasRun(dice, 4),
  large_straight: (dice) => hasRun(dice, 5),
  pipfold: isPipfold,
};

/**
 * What `dice` score in `box` if its pattern is taken as met, as it is for a joker.
 * @param {string} box
 * @param {number[]} dice
 */
function fullValue(box, dice) {
  if (TOP.includes(box)) return sum(dice.filter((die) => TOP[die - 1] === box));
  return FIXED_POINTS[box] ?? sum(dice);
}

/**
 * What `dice` score in `box` when they are no joker.
 * @param {string} box
 * @param {number[]} dice
 */
export function points(box, dice) {
  return (PATTERNS[box]?.(dice) ?? true) ? fullValue(box, dice) : 0;
}

/**
 * Five of a kind is a joker once the Pipfold box is filled, even with a 0.
 * @param {Card} card
 * @param {number[]} dice
 */
export const isJoker = (card, dice) => isPipfold(dice) && "pipfold" in card.boxes;

/**
 * The boxes that may take `dice`, in card order, and the points in each.
 * @param {JokerRule} rule
 * @param {Card} card
 * @param {number[]} dice
 * @returns {Entry[]}
 */
export function entries(rule, card, dice) {
  const open = (/** @type {string[]} */ boxes) => boxes.filter((box) => !(box in card.boxes));
  if (!isJoker(card, dice)) return open(BOXES).map((box) => ({ box, points: points(box, dice) }));
  const preferences = rule === "free" ? [BOXES] : [[TOP[dice[0] - 1]], BOTTOM, TOP];
  const allowed = preferences.map(open).find((boxes) => boxes.length > 0) ?? [];
  return allowed.map((box) => ({ box, points: fullValue(box, dice) }));
}

/**
 * The card after `dice` make `entry`.
 * @param {Card} card
 * @param {number[]} dice
 * @param {Entry} entry
 * @returns {Card}
 */
export const scored = (card, dice, { box, points }) => ({
  boxes: { ...card.boxes, [box]: points },
  bonuses: card.bonuses + (hasFifty(card) && isPipfold(dice) ? 1 : 0),
});

/** @param {Card} card */
export const hasFifty = (card) => card.boxes.pipfold === 50;

/** @param {Card} card */
export const isFull = (card) => BOXES.every((box) => box in card.boxes);

/** @param {Card} card */
export const topPoints = (card) => sum(TOP.map((box) => card.boxes[box] ?? 0));

/** @param {Card} card */
export const topBonus = (card) => (topPoints(card) >= TOP_TARGET ? TOP_BONUS : 0);

/** @param {Card} card */
export const total = (card) =>
  sum(Object.values(card.boxes)) + topBonus(card) + PIPFOLD_BONUS * card.bonuses;

/**
 * The dice after a roll: those that are not held take the first values of `row`.
 * @param {number[]} dice
 * @param {boolean[]} held
 * @param {number[]} row
 */
export function rerolled(dice, held, row) {
  let taken = 0;
  return dice.map((die, place) => (held[place] ? die : row[taken++]));
}

/**
 * Which of `dice` make up `hold`. Among equal dice, those that are `already` held come first.
 * @param {number[]} dice
 * @param {number[]} hold
 * @param {boolean[]} already
 */
export function placesOf(dice, hold, already = []) {
  const held = dice.map(() => false);
  for (const face of hold) {
    const free = [...dice.keys()].filter((place) => dice[place] === face && !held[place]);
    held[free.find((place) => already[place]) ?? free[0]] = true;
  }
  return held;
}

/**
 * Replays a legal game on a tray.
 * @param {number[][][]} tray
 * @param {Turn[]} game
 * @returns {(Entry & {hands: number[][], card: Card})[]} Each turn's rolls and what they made.
 */
export function replayGame(tray, game) {
  let card = EMPTY_CARD;
  return game.map(({ holds, box }, turn) => {
    let dice = tray[turn][0];
    const hands = [inOrder(dice)];
    for (const hold of holds) {
      dice = rerolled(dice, placesOf(dice, hold), tray[turn][hands.length]);
      hands.push(inOrder(dice));
    }
    const entry = entries("standard", card, dice).find((entry) => entry.box === box);
    if (!entry) throw new Error(`Turn ${turn + 1} may not fill ${box}.`);
    card = scored(card, dice, entry);
    return { ...entry, hands, card };
  });
}
