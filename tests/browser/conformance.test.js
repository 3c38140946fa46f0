// The site's rules and engine against the vectors and tables of a real export.

import assert from "node:assert/strict";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { createEngine } from "../../publisher/site/pipfold/engine.js";
import { fairRow } from "../../publisher/site/pipfold/fair-dice.js";
import * as pipfold from "../../publisher/site/pipfold/rules.js";
import * as pipstep from "../../publisher/site/pipstep/rules.js";
import { exportBundle } from "./bundle.js";

const TOLERANCE = 0.02;

const bundle = exportBundle();
after(bundle.remove);

// Only an export gives the scripts their words.
const { shareLine } = await import(pathToFileURL(join(bundle.folder, "pipstep/words.js")));
const facts = JSON.parse(readFileSync(join(bundle.folder, "pipfold/engine.json")));
const tableFile = (rule) => join(bundle.folder, facts.tables[rule]);
const engines = Object.fromEntries(
  ["standard", "free"].map((rule) => {
    const table = Uint8Array.from(readFileSync(tableFile(rule))).buffer;
    return [rule, createEngine(rule, table, facts)];
  }),
);

function conforms(name, check) {
  test(name, () => {
    const { cases } = bundle.read(`conformance/${name}`);
    assert.ok(cases.length > 0);
    for (const vector of cases) assert.doesNotThrow(() => check(vector), JSON.stringify(vector));
  });
}

conforms("pipstep-rolls", ({ die, roll, after }) => {
  assert.deepEqual(pipstep.tip(die, roll), after);
});

conforms("pipstep-routes", ({ code, number, par, route, ...expected }) => {
  const board = pipstep.parseBoard(code);
  const outcome = pipstep.play(board, par, route);
  const { finished, stars } = outcome;
  const share = finished ? shareLine({ ...board, number, par }, outcome) : null;
  assert.deepEqual({ finished, rolls: outcome.route.length, stars, share }, expected);
});

conforms("pipfold-scores", ({ dice, points }) => {
  const found = pipfold.BOXES.map((box) => pipfold.points(box, dice));
  assert.deepEqual(found, points);
});

conforms("pipfold-jokers", ({ rule, card, dice, allowed }) => {
  const totalled = (entry) => ({
    ...entry,
    total: pipfold.total(pipfold.scored(card, dice, entry)),
  });
  assert.deepEqual(pipfold.entries(rule, card, dice).map(totalled), allowed);
});

conforms("pipfold-trays", ({ turns, game, hands, score }) => {
  const played = pipfold.replayGame(turns, game);
  const met = played.flatMap((turn) => turn.hands);
  assert.deepEqual([met, pipfold.total(played.at(-1).card)], [hands, score]);
});

/** Gives the engine's options, having checked their values and any clear choice. */
function weighAlike({ rule, card, dice, rolls_left, player, options }) {
  const name = (option) => option.box ?? `hold ${option.hold}`;
  const found = engines[rule](card, dice, rolls_left, player);
  for (const option of options) {
    const { expected } = found.find((other) => name(other) === name(option));
    assert.ok(Math.abs(expected - option.expected) <= TOLERANCE, `${name(option)}: ${expected}`);
  }
  const isClear = options.length === 1 || options[0].expected - options[1].expected > TOLERANCE;
  if (isClear) assert.equal(name(found[0]), name(options[0]));
  return found;
}

conforms("pipfold-advice", (vector) => {
  assert.equal(weighAlike(vector).length, vector.options.length);
});

conforms("pipfold-house", weighAlike);

test("every byte that is used gives each face equally often", (t) => {
  let next = 0;
  t.mock.method(crypto, "getRandomValues", (array) => array.map(() => next++));
  const dice = Array.from({ length: 252 }, fairRow).flat();
  assert.deepEqual(pipfold.countFaces(dice), Array(6).fill(210));
});

test("an export leaves sound tables alone, and rebuilds lost or damaged ones", () => {
  const files = ["standard", "free"].map(tableFile);
  const before = files.map((file) => readFileSync(file));
  assert.equal(bundle.pipmill(["export", "--out", bundle.folder]).files.written, 0);
  rmSync(files[0]);
  writeFileSync(files[1], before[1].toReversed());
  assert.equal(bundle.pipmill(["export", "--out", bundle.folder]).files.written, 2);
  assert.ok(files.every((file, place) => readFileSync(file).equals(before[place])));
});

test("--json-only keeps the vectors, and drops the pages and tables", () => {
  bundle.pipmill(["export", "--out", bundle.folder, "--json-only"]);
  const paths = Object.keys(bundle.read("manifest").files);
  assert.ok(paths.includes("v1/conformance/pipstep-rolls.json"));
  assert.ok(paths.every((path) => path.startsWith("v1/")));
  assert.equal(statSync(tableFile("free"), { throwIfNoEntry: false }), undefined);
});
