// Who the house players are. How they play comes from the pipeline, in engine.json.

import { say } from "../common/language.js";

export const HOUSE = ["pim", "hazel", "bram", "juno", "otis"];

/** @param {string} player */
export const nameHouse = (player) => say(`house.${player}`);
