// Pipfold with random dice: its three modes, jokers, stats and awards.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { AWARDS, earnedBy } from "../../publisher/site/pipfold/awards.js";
import { BOXES } from "../../publisher/site/pipfold/rules.js";
import { assertAccessible, changeSettings, openSite, openTab, press, sees } from "./browser.js";
import {
  fillCard,
  firstRoll,
  loadDice,
  playHastily,
  playTurns,
  readTray,
  seat,
} from "./players.js";

const { root, visit, close } = await openSite();
after(close);

const allSixes = loadDice([5]);
const firstRolls = (boxes) => boxes.map(firstRoll);
const offers = (page) => page.locator("tr:has(.offer) th").allInnerTexts();
const start = (page) => press(page, "Start");
const scores = (page) => page.locator("#totals b").allInnerTexts();

test("a solo game of jokers earns its bonuses, awards and new dice", async () => {
  const page = await visit("pipfold/?mode=solo", { prepare: allSixes });
  const bottom = BOXES.slice(6).filter((box) => box !== "pipfold");
  await playTurns(page, firstRolls(["pipfold", "sixes", ...bottom, ...BOXES.slice(0, 5)]));
  // 50 and 30, three sums of 30, the three fixed boxes, and twelve bonuses.
  await sees(page, "#verdict", `You scored ${50 + 30 + 90 + 95 + 1200}`);
  await sees(page, ".new-awards", "High roller unlocks Midnight dice");
  await assertAccessible(page);

  await changeSettings(page, { dice: "Midnight", cloth: "Plum" });
  await page.getByRole("button", { name: "Play again" }).click();
  await sees(page, "#prompt", "Roll to begin.");
  const plate = page.locator("#tray .plate").first();
  assert.equal(await plate.evaluate((plate) => getComputedStyle(plate).fill), "rgb(32, 42, 92)");
  assert.equal(await page.locator("#dice-looks option", { hasText: "Jade" }).count(), 0);

  await page.getByRole("link", { name: "Stats" }).click();
  await sees(page, "#headlines", "Games1Best1465Average1465.0");
  await sees(page, "#boxes tr", "Large straight40.0");
  await page.getByLabel("Scores, oldest first: 1465").waitFor();
  await sees(page, "#earned", "8 of 16");
  await assertAccessible(page);
});

test("a joker must take its top box, unless the game began with Free choice", async () => {
  const page = await visit("pipfold/?mode=solo", { prepare: allSixes });
  async function rollJoker() {
    await playTurns(page, firstRolls(["pipfold"]));
    await page.keyboard.press("Space");
    await sees(page, "#prompt", "A joker, and 100 more!");
  }
  await rollJoker();
  await changeSettings(page, { joker: "Free choice" });
  assert.deepEqual(await offers(page), ["Sixes"]);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Abandon this game" }).click();
  await press(page, "Abandon it");
  await sees(page, "#prompt", "Roll to begin.");
  await rollJoker();
  assert.equal((await offers(page)).length, 12);
  await page.getByLabel("Score 40 in Large straight").waitFor();
});

test("advice on Always stars the box to take", async () => {
  const page = await visit("pipfold/?mode=solo", { prepare: loadDice([0, 1, 2, 3, 4]) });
  await changeSettings(page, { advice: "Always" });
  await page.locator("#roll").click();
  await page.getByLabel("Score 40 in Large straight, advised").waitFor();
});

test("a game against three house players is finished and recorded", async () => {
  const page = await visit("pipfold/?mode=house");
  for (const name of ["Hazel", "Bram", "Otis"]) await page.getByLabel(name).check();
  await start(page);
  await sees(page, "[role=alert]", "Choose one, two or three.");
  await assertAccessible(page);
  await page.getByLabel("Pim").uncheck();
  await start(page);
  for (let turn = 0; turn < 13; turn++) {
    await playHastily(page);
    if (turn === 5) await page.reload();
    await page.getByRole("button", { name: "Skip ahead" }).press("Enter");
  }
  await sees(page, "#verdict", /wins?!|tie!/);
  await assertAccessible(page);

  const [own, ...theirs] = (await scores(page)).map(Number);
  await page.goto(`${root}pipfold/stats/`);
  for (const [seat, name] of ["Hazel", "Bram", "Otis"].entries()) {
    const record = [own > theirs[seat], own === theirs[seat], own < theirs[seat]].map(Number);
    await sees(page, "#rivals tr", name + record.join(""));
  }
  await sees(page, "#rivals tr", "Pim000");
});

test("against the house, Undo lasts until the next roll, and buys the house no new dice", async () => {
  const page = await visit("pipfold/?mode=house");
  await changeSettings(page, { speed: "instant" });
  await start(page);
  const turns = [];
  for (const box of ["chance", "ones"]) {
    if (turns.length === 0) await press(page, "Roll");
    await page.locator(`[data-box=${box}] button`).press("Enter");
    await sees(page, "#prompt", "Pim put");
    const { faces } = await readTray(page);
    turns.push([faces, await page.locator("#prompt").innerText()]);
    await page.reload();
    await press(page, "Undo");
    assert.deepEqual(await scores(page), ["0", "0"]);
  }
  assert.deepEqual(turns[0], turns[1]);
  await page.locator(".offer").first().press("Enter");
  await sees(page, "#prompt", "Pim put");
  await press(page, "Roll");
  await page.locator("#undo[aria-disabled]").waitFor();
});

test("a house player carries on when the tab that was playing it closes", async () => {
  const page = await visit("pipfold/?mode=house", { prepare: allSixes });
  await start(page);
  const other = await openTab(page);
  await playHastily(page);
  await sees(other, "#prompt", "Pim is");
  await page.close();
  await sees(other, "#prompt", "Pim put");
});

test("two players cannot share a name, and Play again keeps the table", async () => {
  const page = await visit("pipfold/?mode=pass");
  await seat(page, ["Max", " max"]);
  await sees(page, "[role=alert]", "Two players are called max.");
  await seat(page, ["Max", "Mia"]);
  await fillCard(page, 26);
  await press(page, "Play again");
  await sees(page, "#totals", "Max 0Mia 0");
  await fillCard(page, 26);
  await press(page, "Change players");
  assert.equal(await page.getByLabel("Player 2").inputValue(), "Mia");
  await seat(page, ["Max", "Mia", "Mum"]);
  await sees(page, "#totals", "Max 0Mia 0Mum 0");
});

test("pass and play gives each name a column, and survives a reload", async () => {
  const names = ["<b>North</b>", "South"];
  const page = await visit("pipfold/?mode=pass");
  await page.getByLabel("Player 1").fill(names[0]);
  await start(page);
  await sees(page, "[role=alert]", "Name two, three or four people.");
  await page.getByLabel("Player 3").fill(names[1]);
  await start(page);
  await playHastily(page);
  await page.keyboard.press("Space");
  await page.keyboard.press("3");
  const tray = await readTray(page);
  await page.reload();
  await sees(page, "#totals [aria-current]", "South");
  assert.deepEqual(await readTray(page), tray);
  await assertAccessible(page);

  await page.locator(".offer").first().click();
  for (let turn = 2; turn < 26; turn++) await playHastily(page);
  const [north, south] = (await scores(page)).map(Number);
  await sees(page, "#verdict", north === south ? "tie!" : `${names[north > south ? 0 : 1]} wins!`);
});

test("all sixteen awards can be earned, and none by doing nothing", () => {
  const card = { boxes: Object.fromEntries(BOXES.map((box) => [box, 50])), bonuses: 1 };
  const rivals = { pim: 1, hazel: 1, bram: 1, juno: 1, otis: 1 };
  const game = (_, day) => ({ date: `2027-01-1${day % 7}`, onTime: true, card, rivals });
  assert.equal(AWARDS.length, 16);
  assert.deepEqual(earnedBy(Array.from({ length: 50 }, game)), AWARDS);
  assert.deepEqual(earnedBy([]), []);
});
