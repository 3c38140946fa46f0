// Playing the two games through their pages.

import { placesOf } from "../../publisher/site/pipfold/rules.js";

export const ARROWS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };
export const DIRECTIONS = { U: "up", D: "down", L: "left", R: "right" };

export async function rollRoute(page, route, keys = ARROWS) {
  await page.locator("#game").waitFor();
  for (const roll of route) await page.keyboard.press(keys[roll]);
}

/** The five dice, as a screen reader is told of them. */
export async function readTray(page) {
  const dice = await page
    .locator("#tray button")
    .evaluateAll((dice) => dice.map((die) => [die.ariaLabel, die.ariaPressed]));
  return {
    faces: dice.map(([label]) => Number(label.match(/shows (\d)/)?.[1])),
    held: dice.map(([, pressed]) => pressed === "true"),
  };
}

export async function hold(page, values) {
  const { faces, held } = await readTray(page);
  for (const [place, wanted] of placesOf(faces, values).entries()) {
    if (wanted !== held[place]) await page.keyboard.press(`${place + 1}`);
  }
}

/** Plays turns of a game in the bundle's notation, with the keyboard alone. */
export async function playTurns(page, turns) {
  await page.locator("#roll").waitFor();
  await page.locator("#roll").focus();
  for (const { holds, box } of turns) {
    await page.keyboard.press("Space");
    for (const values of holds) {
      await hold(page, values);
      await page.keyboard.press("Space");
    }
    await page.locator(`[data-box=${box}] button`).press("Enter");
  }
}

/** Rolls once and takes the first box on offer. */
export async function playHastily(page) {
  await page.locator("#roll:visible", { hasText: /^Roll$/ }).press("Space");
  await page.locator(".offer").first().press("Enter");
}

/** A turn that takes `box` on its first roll. */
export const firstRoll = (box) => ({ holds: [], box });

/** Plays a card of thirteen turns that way. */
export async function fillCard(page, turns = 13) {
  for (let turn = 0; turn < turns; turn++) await playHastily(page);
}

/** Starts pass and play among `names`. */
export async function seat(page, names) {
  for (const [place, name] of names.entries())
    await page.getByLabel(`Player ${place + 1}`).fill(name);
  await page.getByRole("button", { name: "Start", exact: true }).press("Enter");
}

/** Two rolls that end where they began, to put before `route`. */
export const detourOf = (route) => route[0] + { U: "D", D: "U", L: "R", R: "L" }[route[0]];

/** Makes the secure random numbers give these bytes, over and over. */
export const loadDice = (bytes) => (page) =>
  page.addInitScript((bytes) => {
    let drawn = 0;
    crypto.getRandomValues = (array) => array.map(() => bytes[drawn++ % bytes.length]);
  }, bytes);

/** Runs in a page: whether a worker has it in hand, with a copy of the days through `last`. */
export async function readyForOffline(last) {
  const worker = navigator.serviceWorker.controller;
  const paths = [`v1/pipfold/${last}.json`, "v1/corrections.json", "v1/index.json"];
  const copies = worker ? paths.map((path) => caches.match(new URL(path, worker.scriptURL))) : [];
  return worker !== null && (await Promise.all(copies)).every(Boolean);
}
