// The sixteen awards, and the dice and cloths that they unlock. Their colours are in looks.css.

import { measure } from "./records.js";

/**
 * @typedef {object} Award
 * @property {string} name
 * @property {string} goal
 * @property {keyof ReturnType<typeof measure>} figure
 * @property {number} least What the figure must reach.
 * @property {string} [dice]
 * @property {string} [cloth]
 */

/** @type {Award[]} */
// prettier-ignore
export const AWARDS = [
  { name: "First card",   goal: "Finish a game",                   figure: "games",         least: 1,   dice: "walnut" },
  { name: "Regular",      goal: "Finish 10 games",                 figure: "games",         least: 10,  cloth: "claret" },
  { name: "Old hand",     goal: "Finish 50 games",                 figure: "games",         least: 50,  cloth: "slate" },
  { name: "Warming up",   goal: "Score 200",                       figure: "best",          least: 200 },
  { name: "In form",      goal: "Score 250",                       figure: "best",          least: 250, dice: "sea glass" },
  { name: "High roller",  goal: "Score 300",                       figure: "best",          least: 300, dice: "midnight" },
  { name: "Golden game",  goal: "Score 400",                       figure: "best",          least: 400, dice: "gold leaf" },
  { name: "Top marks",    goal: "Earn the top bonus",              figure: "topBonuses",    least: 1,   dice: "honeycomb" },
  { name: "Pipfold!",     goal: "Put 50 in the Pipfold box",       figure: "pipfolds",      least: 1,   dice: "cherry" },
  { name: "Encore",       goal: "Earn a 100-point bonus",          figure: "extraPipfolds", least: 1,   cloth: "plum" },
  { name: "Clean card",   goal: "Finish without a zero",           figure: "cleanCards",    least: 1,   dice: "porcelain" },
  { name: "Long run",     goal: "Make both straights in one game", figure: "bothStraights", least: 1 },
  { name: "House guest",  goal: "Win against a house player",      figure: "beaten",        least: 1,   cloth: "ocean" },
  { name: "Landlord",     goal: "Win against all five of them",    figure: "beaten",        least: 5,   dice: "jade" },
  { name: "Habit",        goal: "Keep a daily streak for 3 days",  figure: "longestStreak", least: 3,   cloth: "rust" },
  { name: "Full week",    goal: "Keep a daily streak for 7 days",  figure: "longestStreak", least: 7,   dice: "lavender" },
];

/** @param {import("./records.js").Played[]} games */
export function earnedBy(games) {
  const figures = measure(games);
  return AWARDS.filter(({ figure, least }) => figures[figure] >= least);
}

/** @param {string} look */
export const nameLook = (look) => look.replace(/\b\w/g, (letter) => letter.toUpperCase());

/** @param {Award} award */
export function namePrize({ dice, cloth }) {
  if (dice) return `${nameLook(dice)} dice`;
  return cloth && `${nameLook(cloth)} cloth`;
}
