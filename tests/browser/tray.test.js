import assert from "node:assert/strict";
import { after, test } from "node:test";
import { addDays } from "../../publisher/site/common/dates.js";
import { inOrder, points } from "../../publisher/site/pipfold/rules.js";
import {
  assertAccessible,
  changeSettings,
  copied,
  leaveAndComeBack,
  openSite,
  openTab,
  sees,
} from "./browser.js";
import { LAUNCH } from "./bundle.js";
import { fillCard, hold, playHastily, playTurns, readTray } from "./players.js";

const { bundle, root, visit, close } = await openSite();
after(close);

const day = bundle.read(`pipfold/${LAUNCH}`);
const gamesOn = (date) => bundle.read(`pipfold/solutions/${date}`).games;
const visitTray = (options) => visit("pipfold/", { now: `${LAUNCH}T09:00Z`, ...options });
const roll = (page) => page.locator("#roll").click();

test("Otis's game makes exactly par, and only the first try counts", async () => {
  const { otis, ceiling } = gamesOn(LAUNCH);
  const page = await visitTray();
  await playTurns(page, otis.slice(0, 6));
  await page.reload();
  await playTurns(page, otis.slice(6));
  await sees(page, "#verdict", `You scored ${day.par}`);
  await assertAccessible(page);

  const ranked = await page.locator(".ranking li").allTextContents();
  for (const [name, score] of Object.entries({ ...day.house, ceiling: day.ceiling })) {
    assert.ok(ranked.some((line) => line.toLowerCase() === name + score));
  }
  const beaten = Object.values(day.house).filter((score) => score < day.par).length;
  const line = `Pipfold #1 🎲 ${day.par} · Otis ${day.par} · beat ${beaten} of 5`;
  assert.equal(await copied(page, "Copy result"), line);
  const moves = await copied(page, "Copy my moves");
  assert.deepEqual(JSON.parse(moves), otis);
  assert.equal(bundle.pipmill(["pipfold", "check", "--date", LAUNCH, "-"], moves).score, day.par);

  await page.getByRole("link", { name: "Practise this tray" }).click();
  await sees(page, "#heading", "Practice");
  await playTurns(page, ceiling);
  await sees(page, "#share-line", new RegExp(`🎲 ${day.ceiling} .* practice`));
  await page.goto(`${root}pipfold/`);
  await sees(page, "#verdict", `You scored ${day.par}`);
  await page.goto(`${root}pipfold/stats/`);
  await sees(page, "#headlines", `Games1Best${day.par}`);
});

test("trays on following days make a streak, which a missed day ends for good", async () => {
  const page = await visitTray();
  async function finish(date, on = date) {
    await page.clock.setFixedTime(`${addDays(LAUNCH, on)}T09:00Z`);
    await page.goto(`${root}pipfold/?date=${addDays(LAUNCH, date)}`);
    for (let turn = 0; turn < 13; turn++) await playHastily(page);
    return page.locator("#result").innerText();
  }
  assert.match(await finish(0), /Streak: 1 day\./);
  assert.match(await finish(1), /Streak: 2 days\.[^]*🔥 2/);
  assert.doesNotMatch(await finish(2, 3), /Streak/);
});

test("a reroll takes the first of the next row, and a turn has three rolls", async () => {
  const [first, second] = day.turns[0];
  const page = await visitTray();
  await roll(page);
  await page.getByLabel("Die 2").click();
  await page.keyboard.press("4");
  await assertAccessible(page);
  await page.keyboard.press("Space");
  const faces = [second[0], first[1], second[1], first[3], second[2]];
  assert.deepEqual(await readTray(page), { faces, held: [false, true, false, true, false] });
  await sees(page, "#announcer", `Roll 2: ${faces.join(", ")}.`);

  for (const key of ["1", "3", "5", "Space"]) await page.keyboard.press(key);
  await sees(page, "#roll", "1 left");
  for (const key of ["1", "Space", "Space"]) await page.keyboard.press(key);
  await sees(page, "#announcer", "Roll 3");
  await sees(page, "#roll[aria-disabled]", "0 left");
});

test("a box can be taken back until the next roll", async () => {
  const page = await visitTray();
  const chance = points("chance", day.turns[0][0]);
  await roll(page);
  await page.getByLabel(`Score ${chance} in Chance`).click();
  await sees(page, "#totals", `Score ${chance}`);
  await page.keyboard.press("u");
  await sees(page, "#totals", "Score 0");
  await page.getByRole("rowheader", { name: "Chance" }).click();
  await page.keyboard.press("Space");
  await page.keyboard.press("u");
  await sees(page, "#totals", `Score ${chance}`);
  assert.deepEqual((await readTray(page)).faces, day.turns[1][0]);
});

test("the thirteenth box can be taken back, until the player leaves the result", async () => {
  const { otis } = gamesOn(LAUNCH);
  const page = await visitTray();
  const stats = await openTab(page, `${root}pipfold/stats/`);
  await playTurns(page, [...otis.slice(0, 12), { ...otis[12], holds: [] }]);
  await sees(stats, "#headlines", "Games1");
  await page.getByRole("button", { name: "Undo last box" }).click();
  await sees(page, "#roll", "2 left");
  await sees(stats, "#headlines", "Games0");

  assert.notDeepEqual(otis[12].holds, []);
  for (const values of otis[12].holds) {
    await hold(page, values);
    await page.keyboard.press("Space");
  }
  await page.locator(".offer").press("Enter");
  await sees(stats, "#headlines", `Games1Best${day.par}`);
  await page.reload();
  await page.locator("#verdict").press("u");
  await sees(page, "#verdict", `You scored ${day.par}`);
  assert.equal(await page.getByRole("button", { name: "Undo last box" }).count(), 0);
});

test("Back does not bring the chance to take it back again", async () => {
  const page = await visitTray();
  await fillCard(page);
  const undo = page.getByRole("button", { name: "Undo last box" });
  await undo.waitFor();
  await leaveAndComeBack(page, `${root}pipfold/?mode=practice`, () => playHastily(page));
  const after = await page.evaluate(() => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "u", bubbles: true }));
    return document.querySelector("#result:not([hidden])")?.textContent;
  });
  assert.match(after, /^You scored/);
  assert.doesNotMatch(after, /Undo last box/);
});

test("the card waits for the tumble, and a tap on the tray skips it", async () => {
  const page = await visitTray({ reducedMotion: "no-preference" });
  await page.locator("#game").waitFor();
  // With no frames the dice stay in the air, however slow the machine.
  const offers = await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
    return ["#roll", "#tray button"].map((target) => {
      document.querySelector(target).click();
      return document.querySelectorAll(".offer").length;
    });
  });
  assert.deepEqual(offers, [0, 13]);
  assert.ok(!(await readTray(page)).held.includes(true));
});

test("Esc opens the menu, where the dice can be lined up and made instant", async () => {
  const page = await visitTray({ reducedMotion: "no-preference" });
  await page.locator("#roll").press("Escape");
  await sees(page, "dialog[open]", "Menu");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await assertAccessible(page);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.keyboard.press("Escape");
  await changeSettings(page, { sorted: true, speed: "instant", contrast: true });
  await roll(page);
  assert.equal(await page.locator(".offer").count(), 13);
  assert.deepEqual((await readTray(page)).faces, inOrder(day.turns[0][0]));
  await assertAccessible(page);
});

test("a second tab follows the first, so it cannot take a roll back", async () => {
  const page = await visitTray();
  const other = await openTab(page);
  await roll(page);
  await sees(other, "#roll", "2 left");
});

test("advice fetches its table on first use, agrees with the binary, and marks the day", async () => {
  const tables = [];
  const prepare = (page) =>
    page.on("request", (request) => request.url().endsWith(".bin") && tables.push(request));
  const page = await visitTray({ prepare });
  await roll(page);
  assert.equal(tables.length, 0);
  await page.keyboard.press("h");
  await sees(page, "#advice", "gives up");
  await assertAccessible(page);

  const dice = day.turns[0][0];
  const args = ["pipfold", "advise", "--dice", dice.join(""), "--rolls-left", "2"];
  const [best] = bundle.pipmill(args).options;
  const shown = Number((await page.locator("#advice").innerText()).match(/expect ([\d.]+)/)[1]);
  assert.ok(Math.abs(shown - best.expected) < 0.07);
  const marked = await page
    .getByLabel(/advised/)
    .evaluateAll((all) => all.map((one) => one.ariaLabel));
  const kept = marked.flatMap((label) => label.match(/shows (\d)/)?.[1] ?? []).map(Number);
  assert.deepEqual(inOrder(kept), best.hold ?? []);

  await page.locator(".offer").first().click();
  for (let turn = 1; turn < 13; turn++) await playHastily(page);
  await sees(page, "#share-line", "with advice");
  assert.equal(tables.length, 1);
});
