// Which day a page opens, the archive, and what happens when a day or the storage is not there.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, openSite, openTab, press, sees } from "./browser.js";
import { LAUNCH, TITLE, TODAY } from "./bundle.js";
import { fillCard, playHastily, playTurns, rollRoute } from "./players.js";

const { bundle, root, visit, close } = await openSite();
after(close);

const routeOn = (date) => bundle.read(`pipstep/solutions/${date}`).route;
const comeBackToTab = (page) =>
  page.evaluate(() => void document.dispatchEvent(new Event("visibilitychange")));
const timezoneId = "Pacific/Auckland";

test("a board begun before midnight stays that day's", async () => {
  const route = routeOn("2027-04-03");
  const page = await visit("pipstep/", { timezoneId, now: "2027-04-03T23:58+13:00" });
  await rollRoute(page, route.slice(0, 5));
  await page.clock.setFixedTime("2027-04-04T00:02+13:00");
  await rollRoute(page, route.slice(5, 9));
  await page.reload();
  await rollRoute(page, route.slice(9));
  await sees(page, "#share-line", "Pipstep #6 ⭐⭐⭐");
  await page.getByRole("link", { name: "Go to today" }).click();
  await sees(page, "#heading", "#7");
});

test("a finished day gives way to today's, on a reload and on coming back to the tab", async () => {
  const page = await visit("pipstep/", { now: "2027-04-03T12:00Z" });
  await rollRoute(page, routeOn("2027-04-03"));
  assert.equal(page.url(), `${root}pipstep/`);
  await page.clock.setFixedTime("2027-04-05T12:00Z");
  await page.reload();
  await sees(page, "#heading", "#8");

  await page.goto(`${root}pipfold/`);
  await fillCard(page);
  await page.clock.setFixedTime("2027-04-06T08:00Z");
  await comeBackToTab(page);
  await sees(page, "#heading", "#9");
});

test("a game in play, or a day that was asked for, does not give way", async () => {
  const page = await visit("pipfold/");
  await playHastily(page);
  const asked = await openTab(page, `${root}pipstep/?date=${TODAY}`);
  await page.clock.setFixedTime("2027-04-07T08:00Z");
  for (const tab of [page, asked]) {
    await comeBackToTab(tab);
    await sees(tab, "#heading a", "Go to today");
    await sees(tab, "#heading", "#9");
  }
  await sees(await openTab(page), "#heading", "#10");
  await page.getByRole("link", { name: "Go to today" }).click();
  await sees(page, "#heading", "#10");
});

test("an open home page keeps up with the date", async () => {
  const page = await visit("");
  await page.clock.setFixedTime("2027-04-07T00:01Z");
  await comeBackToTab(page);
  await sees(page, "#today", "7 April 2027");
});

test("a day opens once it has begun somewhere", async () => {
  const page = await visit("pipstep/?date=2027-04-07", { now: `${TODAY}T09:59Z` });
  await sees(page, "#notice", /board for Wednesday,? 7 April 2027 is not out yet/);
  await page.clock.setFixedTime(`${TODAY}T10:00Z`);
  await page.reload();
  await sees(page, "#heading", "#10");
  await page.goto(`${root}pipfold/?date=2027-04-09`);
  await sees(page, "#notice", "is not out yet");
});

test("Start over after midnight keeps the page to its day", async () => {
  const page = await visit("pipstep/", { now: "2027-04-03T23:58Z" });
  await rollRoute(page, routeOn("2027-04-03").slice(0, 5));
  await page.clock.setFixedTime("2027-04-04T00:02Z");
  await press(page, "Start over");
  await page.reload();
  await press(page, "Undo");
  await sees(page, "#rolls", /^5$/);
});

test("the archive's other months can be reached from its foot too", async () => {
  const page = await visit("archive/");
  await page.locator("#days + nav").getByRole("link", { name: "Earlier" }).press("Enter");
  await sees(page, "#month", "March");
  await sees(page, "#days + nav a:visible", /^Later$/);
});

test("trays played ahead make no streak until their days come", async () => {
  const page = await visit("pipfold/?date=");
  await sees(page, "#heading", "#9");
  for (const date of [TODAY, "2027-04-07"]) {
    await page.goto(`${root}pipfold/?date=${date}`);
    await fillCard(page);
  }
  await sees(page, "#result", "Streak: 1 day. Played early");
  await page.goto(`${root}pipfold/stats/`);
  await sees(page, "#awards li", "for 3 days1 of 3");
  await page.clock.setFixedTime("2027-04-07T12:00Z");
  await page.goto(`${root}pipfold/`);
  await sees(page, "#result", "Streak: 2 days.");
});

test("the archive marks days half played, and says when solutions come", async () => {
  const page = await visit("pipstep/?date=2027-04-04");
  await rollRoute(page, routeOn("2027-04-04").slice(0, 2));
  await page.goto(`${root}pipfold/`);
  await playHastily(page);
  await page.goto(`${root}archive/`);
  await sees(page, "#days li", /Sunday 4.*Pipstep begun/);
  await sees(page, "#days li", /Tuesday 6.*Pipfold begun.*Solutions come on Thursday\./);
  assert.equal(await page.locator(".begun").count(), 2);
});

test("a tray begun before midnight still counts for its day's streak", async () => {
  const { pim } = bundle.read("pipfold/solutions/2027-04-04").games;
  const page = await visit("pipfold/", { timezoneId, now: "2027-04-04T23:58+12:00" });
  await playTurns(page, pim.slice(0, 1));
  await page.clock.setFixedTime("2027-04-05T00:10+12:00");
  await page.reload();
  await playTurns(page, pim.slice(1));
  await sees(page, "#share-line", "Pipfold #7");
  await sees(page, "#result", "Streak: 1 day.");
});

test("the day is the local date, through a day of 25 hours and in the farthest zones", async () => {
  const moments = [
    [timezoneId, "2027-04-04T00:00+13:00", 7],
    [timezoneId, "2027-04-04T02:30+13:00", 7],
    [timezoneId, "2027-04-04T02:30+12:00", 7],
    [timezoneId, "2027-04-04T23:59+12:00", 7],
    [timezoneId, "2027-04-05T00:00+12:00", 8],
    ["Pacific/Kiritimati", "2027-04-04T10:30Z", 8],
    ["Pacific/Pago_Pago", "2027-04-04T10:30Z", 6],
  ];
  for (const [timezoneId, now, number] of moments) {
    const page = await visit("pipstep/", { timezoneId, now });
    await sees(page, "#heading", new RegExp(`#${number} · \\w+,? ${number - 3} Apr`));
    await page.close();
  }
});

test("a missing day offers the nearest one", async () => {
  const page = await visit("pipfold/", { now: "2027-05-01T12:00Z" });
  await sees(page, "#notice", /There is no tray for Saturday,? 1 May 2027\./);
  await assertAccessible(page);
  await page.getByRole("link", { name: "9 April" }).click();
  await sees(page, "#heading", "#12");
  await page.goto(`${root}pipstep/?date=2027-02-30`);
  await sees(page, "#notice", "That address names no day.");
});

test("a launch still ahead says when, and offers a solo game", async () => {
  const page = await visit("pipstep/", { now: "2027-03-28T12:00Z" });
  await sees(page, "#notice", /begin on Monday,? 29 March 2027/);
  const json = { ...bundle.read("index"), first: null, last: null, solutions_through: null };
  await page.route("**/index.json", (route) => route.fulfill({ json }));
  await page.goto(`${root}archive/`);
  await page.getByRole("link", { name: "solo" }).click();
  await sees(page, "#prompt", "Roll to begin.");
});

test("blocked storage and a blocked clipboard do not stop play", async () => {
  const block = () => {
    const get = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
    Object.defineProperty(navigator, "clipboard", { get });
  };
  const prepare = (page) => page.addInitScript(block);
  const page = await visit(`pipstep/?date=${LAUNCH}`, { prepare });
  await rollRoute(page, routeOn(LAUNCH));
  await page.getByRole("button", { name: "Copy my moves" }).click();
  assert.equal(await page.getByLabel("Text to copy").inputValue(), routeOn(LAUNCH));
  await page.goto(`${root}pipfold/`);
  for (let turn = 0; turn < 13; turn++) await playHastily(page);
  await sees(page, "#verdict", "You scored");
});

test("damaged storage starts afresh", async () => {
  const page = await visit(`pipstep/?date=${LAUNCH}`);
  await rollRoute(page, routeOn(LAUNCH).slice(0, 1));
  await page.goto(`${root}pipfold/`);
  await playHastily(page);
  const damages = [
    () => "{",
    () => "null",
    () => "[null, 7]",
    (text) => text.replace(/"route":"\w+"/, '"route":7').replace(/[A-M]"/, 'Z"'),
  ];
  const stored = await page.evaluate(() => Object.entries(localStorage));
  assert.equal(stored.length, 2);
  stored.push(
    ...["guest/settings", "guest/record:1", "pipfold:records"].map((key) => [
      `pipmill:/games/:${key}`,
      "7",
    ]),
  );
  for (const damage of damages) {
    const damaged = Object.fromEntries(stored.map(([key, text]) => [key, damage(text)]));
    await page.evaluate((damaged) => void Object.assign(localStorage, damaged), damaged);
    await page.goto(`${root}pipstep/?date=${LAUNCH}`);
    await sees(page, "#rolls", "0");
    await page.goto(`${root}pipfold/`);
    await sees(page, "#prompt", "Roll to begin.");
  }
});

test("the archive lists past days with results, titles as text, and solutions", async () => {
  const page = await visit("pipstep/?date=2027-04-01");
  await rollRoute(page, routeOn("2027-04-01"));
  assert.equal(await page.locator("#title").innerText(), TITLE);
  await page.getByRole("link", { name: "Home" }).click();
  await sees(page, "#today", "6 April 2027");
  await assertAccessible(page);

  await page.getByRole("link", { name: "Earlier days" }).click();
  await page.locator("#days li", { hasText: TITLE }).getByLabel("3 stars of 3").waitFor();
  assert.equal(await page.locator("#days li").count(), 6);
  assert.equal(await page.getByLabel("Solution to Pipstep").count(), 4);
  await assertAccessible(page);
  await page.getByRole("link", { name: "Earlier" }).first().press("Enter");
  await page.getByLabel("Solution to Pipstep, Monday 29").click();
  await sees(page, "#solution", "Par is");
  await assertAccessible(page);

  await page.goto(`${root}pipfold/?date=${LAUNCH}#solution`);
  await page.getByLabel("Whose game").selectOption("The ceiling");
  await sees(page, ".turns li:last-child", `total ${bundle.read(`pipfold/${LAUNCH}`).ceiling}`);
  await assertAccessible(page);
  await page.goto(`${root}pipstep/`);
  await sees(page, "#heading", "#9");
  assert.ok(await page.locator("#solution").isHidden());
});
