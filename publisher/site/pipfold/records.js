// The games that this player has finished, and what they add up to.

import { addDays, isDate } from "../common/dates.js";
import { forget, isSaved, recall, remember, storedKeys } from "../common/storage.js";
import { HOUSE } from "./house.js";
import { BOXES, sum, topBonus, total } from "./rules.js";

/** @import { Card } from "./rules.js" */
/**
 * @typedef {object} Played
 * @property {string} id Keeps it from being counted twice. A Daily Tray's is its date.
 * @property {string} date The tray's day, or the day that the game began.
 * @property {Card} card
 * @property {Record<string, number>} rivals The scores of the house players at the table.
 * @property {boolean} [onTime] For a Daily Tray, whether it counts towards a streak.
 * @property {number} [order] How many games of its date were finished before it.
 * @property {number} [step] For a room's game, the step at which the room showed it so.
 */
/**
 * A room's game whose last box was taken back. It may be on other devices, which must hear of that.
 * @typedef {{id: string, date: string, step: number, card?: undefined}} Withdrawn
 */

/** Each game's key is this and its id. */
export const RECORD = "record:";

/**
 * @param {any} game
 * @returns {Played | Withdrawn | undefined}
 */
export function soundRecord(game) {
  const isPlayed = () =>
    BOXES.every((box) => Number.isInteger(game.card.boxes?.[box])) &&
    Number.isInteger(game.card.bonuses) &&
    game.rivals instanceof Object;
  const isNamed = typeof game?.id === "string" && isDate(game.date);
  return isNamed && (game.card ? isPlayed() : Number.isInteger(game.step)) ? game : undefined;
}

/** @param {string} id */
export const recallRecord = (id) => recall(RECORD + id, soundRecord);

/** @returns {Played[]} Oldest first. */
export function recallRecords() {
  const games = storedKeys(RECORD).flatMap((key) => {
    const game = recall(key, soundRecord);
    return game?.card ? [game] : [];
  });
  games.sort((one, other) => (one.order ?? 0) - (other.order ?? 0));
  return games.sort((one, other) => Number(one.date > other.date) - Number(one.date < other.date));
}

/** Whether the records will outlast the page. Until then, it claims nothing from them. */
export const areRecordsSaved = () => isSaved(RECORD);

/**
 * The first keeps its card, unless a room has since shown another.
 * @param {Partial<Played>} first
 * @param {Partial<Played>} second
 */
export const mergeRecords = (first, second) => ({
  ...((second.step ?? 0) > (first.step ?? 0) ? second : first),
  onTime: first.onTime || second.onTime || undefined,
  order: first.order ?? second.order,
});

/** @param {Played | Withdrawn} game */
export const addRecord = (game) =>
  remember(RECORD + game.id, mergeRecords(recallRecord(game.id) ?? game, game));

/**
 * Only for a game that has not left this device, since no other would hear of it.
 * @param {string} id
 */
export const dropRecord = (id) => forget(RECORD + id);

/**
 * How many days in a row have their Daily Tray played, up to `date` or the day before it.
 * @param {Played[]} games
 * @param {string} date
 */
export function streak(games, date) {
  const days = streakDays(games);
  return runTo(days, days.has(date) ? date : addDays(date, -1));
}

/** @param {Played[]} games */
const streakDays = (games) => new Set(games.filter((game) => game.onTime).map(({ date }) => date));

/**
 * @param {Set<string>} days
 * @param {string} last
 */
function runTo(days, last) {
  let length = 0;
  while (days.has(addDays(last, -length))) length++;
  return length;
}

/**
 * @param {Played[]} games
 * @param {string} player
 */
export function recordAgainst(games, player) {
  const met = games.filter(({ rivals }) => player in rivals);
  const leads = met.map(({ card, rivals }) => Math.sign(total(card) - rivals[player]));
  const [won, drawn, lost] = [1, 0, -1].map((sign) => leads.filter((lead) => lead === sign).length);
  return { won, drawn, lost };
}

/**
 * The figures that stats show and awards ask for.
 * @param {Played[]} games
 */
export function measure(games) {
  const cards = games.map(({ card }) => card);
  const count = (/** @type {(card: Card) => unknown} */ test) => cards.filter(test).length;
  const days = streakDays(games);
  const runEnds = [...days].filter((date) => !days.has(addDays(date, 1)));
  return {
    games: cards.length,
    best: Math.max(0, ...cards.map(total)),
    average: sum(cards.map(total)) / (cards.length || 1),
    topBonuses: count(topBonus),
    pipfolds: count(({ boxes }) => boxes.pipfold),
    extraPipfolds: sum(cards.map(({ bonuses }) => bonuses)),
    cleanCards: count(({ boxes }) => !Object.values(boxes).includes(0)),
    bothStraights: count(({ boxes }) => boxes.small_straight && boxes.large_straight),
    beaten: HOUSE.filter((player) => recordAgainst(games, player).won > 0).length,
    longestStreak: Math.max(0, ...runEnds.map((date) => runTo(days, date))),
  };
}
