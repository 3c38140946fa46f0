// The sixteen awards, and the dice and cloths that they unlock. Their colours are in looks.css.

import { say } from "../common/language.js";
import { measure } from "./records.js";

/**
 * @typedef {object} Award
 * @property {string} id Its name and its goal are strings under `award`.
 * @property {keyof ReturnType<typeof measure>} figure
 * @property {number} least What the figure must reach.
 * @property {string} [dice]
 * @property {string} [cloth]
 */

/** @type {Award[]} */
// prettier-ignore
export const AWARDS = [
  { id: "first_card",  figure: "games",         least: 1,   dice: "walnut" },
  { id: "regular",     figure: "games",         least: 10,  cloth: "claret" },
  { id: "old_hand",    figure: "games",         least: 50,  cloth: "slate" },
  { id: "warming_up",  figure: "best",          least: 200 },
  { id: "in_form",     figure: "best",          least: 250, dice: "sea glass" },
  { id: "high_roller", figure: "best",          least: 300, dice: "midnight" },
  { id: "golden_game", figure: "best",          least: 400, dice: "gold leaf" },
  { id: "top_marks",   figure: "topBonuses",    least: 1,   dice: "honeycomb" },
  { id: "pipfold",     figure: "pipfolds",      least: 1,   dice: "cherry" },
  { id: "encore",      figure: "extraPipfolds", least: 1,   cloth: "plum" },
  { id: "clean_card",  figure: "cleanCards",    least: 1,   dice: "porcelain" },
  { id: "long_run",    figure: "bothStraights", least: 1 },
  { id: "house_guest", figure: "beaten",        least: 1,   cloth: "ocean" },
  { id: "landlord",    figure: "beaten",        least: 5,   dice: "jade" },
  { id: "habit",       figure: "longestStreak", least: 3,   cloth: "rust" },
  { id: "full_week",   figure: "longestStreak", least: 7,   dice: "lavender" },
];

/** @param {import("./records.js").Played[]} games */
export function earnedBy(games) {
  const figures = measure(games);
  return AWARDS.filter(({ figure, least }) => figures[figure] >= least);
}

/** @param {string} look */
const keyOf = (look) => `look.${look.replace(" ", "_")}`;

/** @param {string} look */
export const nameLook = (look) => say(keyOf(look));

/** @param {Award} award */
export function namePrize({ dice, cloth }) {
  const look = dice ?? cloth;
  return look && say(`${keyOf(look)}_prize`);
}
