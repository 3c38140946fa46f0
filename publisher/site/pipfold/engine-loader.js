// Fetches the engine and its table, the first time that advice or a house player needs them.

import { Trouble, fetchBytes, fetchJson } from "../common/bundle.js";
import { say } from "../common/language.js";
import { keep } from "../common/offline.js";
import { createEngine } from "./engine.js";

/** @import { JokerRule } from "./rules.js" */
/** @typedef {ReturnType<typeof createEngine>} Engine */

/** @type {Partial<Record<JokerRule, Promise<Engine>>>} */
const engines = {};

/** @param {JokerRule} rule */
export function loadEngine(rule) {
  engines[rule] ??= fetchEngine(rule).catch((error) => {
    delete engines[rule];
    throw error instanceof RangeError ? new Trouble(say("trouble.damaged_odds")) : error;
  });
  return engines[rule];
}

/** @param {JokerRule} rule */
const fetchFacts = (rule) => fetchJson("pipfold/engine.json", ({ tables }) => tables[rule]);

/** @param {JokerRule} rule */
async function fetchEngine(rule) {
  const facts = await fetchFacts(rule);
  const engine = createEngine(rule, await fetchBytes(facts.tables[rule]), facts);
  keep([facts.tables[rule]]);
  return engine;
}

/**
 * Has a table kept for play with no network, if it can be had now.
 * @param {JokerRule} rule
 */
export async function keepTable(rule) {
  const facts = await fetchFacts(rule).catch(() => undefined);
  if (facts) keep([facts.tables[rule]]);
}
