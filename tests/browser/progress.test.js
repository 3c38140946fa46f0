// What a player has earned lasts: through corrections, replays, tabs, Back and a move elsewhere.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  assertAccessible,
  changeSettings,
  copied,
  downloaded,
  leaveAndComeBack,
  openSite,
  openTab,
  opened,
  press,
  sees,
} from "./browser.js";
import { LAUNCH, NEW_BOARD, TODAY } from "./bundle.js";
import { detourOf, fillCard, playHastily, playTurns, rollRoute } from "./players.js";
import { importOn } from "./stored.js";
import { addPast } from "./years.js";

const { bundle, root, visit, close } = await openSite();
after(close);

const routeOn = (date) => bundle.read(`pipstep/solutions/${date}`).route;
const best = routeOn(LAUNCH);
const SUNDAY = "2027-04-04";
const stored = (page) => page.evaluate(() => ({ ...localStorage }));
const isOn = (page, setting) => page.locator(`:root[data-${setting}]`).waitFor();

const exported = (page) => downloaded(page, "Export progress");
const importFile = (page, content, outcome) => importOn(root, page, content, outcome);

test("a corrected title keeps the stars and the card, and says why", async () => {
  const date = "2027-03-30";
  const page = await visit(`pipstep/?date=${date}`);
  await rollRoute(page, routeOn(date));
  const tray = await openTab(page, `${root}pipfold/?date=${date}`);
  await fillCard(tray, 6);
  bundle.correct(date, "<b>A typo</b>", "--title", "Tuesday");

  await page.reload();
  await page.getByLabel("3 stars of 3").waitFor();
  await sees(page, "#correction", /^Corrected: <b>A typo<\/b> $/);
  await assertAccessible(page);
  await tray.reload();
  await fillCard(tray, 7);
  const verdict = await tray.locator("#verdict").innerText();
  bundle.correct(date, "Another typo", "--title", "Tuesday's");
  await tray.reload();
  await sees(tray, "#verdict", verdict);
  await sees(tray, "#correction", "Another typo");
  await page.goto(`${root}archive/?month=2027-03`);
  await sees(page, "#days li", new RegExp(`Tuesday 30.*★★★.*${verdict.match(/\d+/)}`));
});

test("a new board starts afresh, and says what the old one earned", async () => {
  const date = "2027-03-31";
  const page = await visit(`pipstep/?date=${date}`);
  await rollRoute(page, routeOn(date));
  bundle.correct(date, "A repeat", ...NEW_BOARD);
  await page.reload();
  await sees(
    page,
    "#correction",
    "A repeat This is a new board. On the old one you earned 3 stars",
  );
  await sees(page, ".counter", /^\s*0 rolled\s*par 11/);
  assert.ok(await page.locator("#best").isHidden());
  await page.goto(`${root}archive/?month=2027-03`);
  await page.getByLabel("3 stars of 3, on the old board").waitFor();
});

test("a correction made while the page is open gives no false error", async () => {
  const date = "2027-04-02";
  const page = await visit(`pipstep/?date=${date}`);
  const other = await openTab(page);
  bundle.correct(date, "A typo", "--title", "Friday");
  await page.locator("summary").click();
  await sees(page, "#solution", "Par is");
  bundle.correct(date, "Too hard", ...NEW_BOARD.with(1, "...F./.5.../..S4./.#.../.....:564"));
  await other.locator("summary").click();
  await sees(other, "#solution", "This day has been corrected since you opened it.");
  await other.getByRole("link", { name: "Open it again" }).press("Enter");
  await sees(other, "#correction", "Too hard");
});

test("the best result stays in view and is the one shared, as in the archive", async () => {
  const page = await visit(`pipstep/?date=${LAUNCH}`);
  await rollRoute(page, best);
  const line = await copied(page, "Copy result");
  await press(page, "Play again");
  await page.reload();
  await page.locator("#best").getByLabel("3 stars of 3").waitFor();
  assert.equal(await copied(page, "Copy result"), line);
  await assertAccessible(page);

  await rollRoute(page, detourOf(best) + best);
  await press(page, "Finish");
  await sees(page, "#result", "Your best stands: 3 stars of 3.");
  assert.equal(await copied(page, "Copy result"), line);
  assert.equal(await copied(page, "Copy my moves"), best);
  await page.goto(`${root}archive/?month=2027-03`);
  await page.getByLabel("3 stars of 3").waitFor();
});

test("settings merge across tabs and Back", async () => {
  const page = await visit("pipstep/");
  const other = await openTab(page, `${root}pipfold/`);
  await changeSettings(other, { contrast: true });
  await isOn(page, "contrast");
  await leaveAndComeBack(page, `${root}pipfold/`, () => changeSettings(page, { numbers: true }));
  await isOn(page, "numbers");
  await changeSettings(page, { sound: false });
  await other.reload();
  await other.locator(":root[data-numbers][data-contrast]:not([data-sound])").waitFor();
});

test("after Back, the archive, Stats and a game show what was played meanwhile", async () => {
  const page = await visit("archive/");
  await leaveAndComeBack(page, `${root}pipstep/?date=2027-04-01`, () =>
    rollRoute(page, routeOn("2027-04-01")),
  );
  await page.getByLabel("3 stars of 3").waitFor();
  await page.goto(`${root}pipfold/stats/`);
  await leaveAndComeBack(page, `${root}pipfold/?mode=solo`, () => fillCard(page));
  await sees(page, "#headlines", "Games1");
  await page.goto(`${root}pipfold/`);
  await playHastily(page);
  await leaveAndComeBack(page, `${root}pipfold/?date=${TODAY}`, () => fillCard(page, 2));
  await sees(page, "#prompt", "Turn 4 of 13.");
});

const REFUSALS = {
  full: () => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  blocked: () => {
    const get = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  },
};
for (const [state, refuse] of Object.entries(REFUSALS)) {
  test(`with storage ${state}, the page says so, claims nothing, and can export`, async () => {
    const page = await visit("pipfold/");
    await page.evaluate(refuse);
    await fillCard(page);
    await sees(page, "#unsaved", "Not saving");
    await sees(page, "#result", "This game was not saved");
    assert.doesNotMatch(await page.locator("#result").innerText(), /Streak|unlocks/);
    await assertAccessible(page);

    const elsewhere = await visit("");
    await importFile(elsewhere, await exported(page), "Imported.");
    await elsewhere.goto(`${root}pipfold/`);
    await sees(elsewhere, "#result", "Streak: 1 day.");
  });
}

test("blocked storage is told of before the first move", async () => {
  const prepare = (page) => page.addInitScript(REFUSALS.blocked);
  await sees(await visit("pipstep/", { prepare }), "#unsaved", "Not saving");
});

test("an imported file adds to what is here, loses nothing, and counts nothing twice", async () => {
  const phone = await visit(`pipstep/?date=${LAUNCH}`);
  await rollRoute(phone, best);
  await changeSettings(phone, { numbers: true, contrast: true });
  await phone.goto(`${root}pipfold/`);
  await fillCard(phone);
  await phone.goto(`${root}progress/`);
  await assertAccessible(phone);
  const file = await exported(phone);

  const laptop = await visit(`pipstep/?date=${LAUNCH}`, { now: `${TODAY}T13:00Z` });
  await rollRoute(laptop, detourOf(best) + best);
  await press(laptop, "Finish");
  await changeSettings(laptop, { contrast: true });
  await changeSettings(laptop, { contrast: false });
  await laptop.goto(`${root}pipfold/?mode=solo`);
  await fillCard(laptop);
  await importFile(laptop, file, "Imported.");
  const once = await stored(laptop);
  // As an editor on Windows would save it.
  await importFile(laptop, `\ufeff${JSON.stringify(JSON.parse(file), null, 2)}\r\n`, "Imported.");
  assert.deepEqual(await stored(laptop), once);

  await sees(laptop, "#summary", "1 Pipstep board and 2 Pipfold games");
  await laptop.locator(":root[data-numbers]:not([data-contrast])").waitFor();
  await laptop.goto(`${root}pipstep/?date=${LAUNCH}`);
  await laptop.getByLabel("3 stars of 3").waitFor();
  await laptop.goto(`${root}pipfold/`);
  await sees(laptop, "#result", "Streak: 1 day.");
});

/** A browser that has made these rolls on Sunday's board, and then pressed these buttons. */
async function browserThatRolled(route, ...buttons) {
  const page = await visit(`pipstep/?date=${SUNDAY}`);
  await rollRoute(page, route);
  for (const name of buttons) await press(page, name);
  return page;
}

async function importFrom(other, page, path) {
  await other.goto(`${root}progress/`);
  await opened(other);
  await importFile(page, await exported(other));
  await page.goto(root + path);
}

test("an imported finish brings its star, and leaves the route in hand", async () => {
  const long = routeOn(SUNDAY);
  const page = await browserThatRolled(long.slice(0, 18));
  const other = await browserThatRolled(detourOf(long).repeat(2) + long, "Finish");
  await importFrom(other, page, `pipstep/?date=${SUNDAY}`);
  await page.locator("#best").getByLabel("1 star of 3").waitFor();
  await rollRoute(page, long.slice(18));
  await sees(page, "#verdict", "Right on par!");
});

test("of two routes in hand the further is kept, and Undo brings back the other", async () => {
  const long = routeOn(SUNDAY);
  const other = await browserThatRolled(long.slice(0, 20));
  for (const buttons of [[], ["Start over"]]) {
    const page = await browserThatRolled(detourOf(long), ...buttons);
    await importFrom(other, page, `pipstep/?date=${SUNDAY}`);
    await sees(page, "#goal", "You have another try");
    for (const rolls of [20, 2, 20, 19]) {
      await sees(page, "#rolls", new RegExp(`^${rolls}$`));
      await press(page, "Undo");
    }
  }
});

test("a tab that has missed another's moves does not save over them", async () => {
  const long = routeOn(SUNDAY);
  const deaf = (page) =>
    page.addInitScript(() =>
      addEventListener("storage", (news) => news.stopImmediatePropagation()),
    );
  const page = await visit(`pipstep/?date=${SUNDAY}`, { prepare: deaf });
  const other = await openTab(page);
  await rollRoute(other, long.slice(0, 9));
  await page.waitForFunction(
    (rolls) => Object.values(localStorage).join().includes(rolls),
    long.slice(0, 9),
  );
  await rollRoute(page, detourOf(long));
  await page.reload();
  await sees(page, "#rolls", /^9$/);
  await press(page, "Undo");
  await sees(page, "#rolls", /^2$/);
});

test("a browser that version 0.1.1 filled to the brim opens whole, and has room again", async () => {
  const page = await visit("pipfold/?date=2027-04-04", { now: "2027-04-04T12:00Z" });
  await playTurns(page, bundle.read("pipfold/solutions/2027-04-04").games.otis);
  await page.goto(`${root}pipstep/`);
  await rollRoute(page, routeOn(SUNDAY));
  const days = await page.evaluate(addPast, [3653, "unshelved", SUNDAY]);
  assert.ok(days > 1000 && days < 2000, `it was full after ${days} days`);
  const count = (start) =>
    page.evaluate(
      (start) => Object.keys(localStorage).filter((key) => key.includes(start)).length,
      start,
    );
  const [boards, trays] = [await count(":pipstep:"), await count(":pipfold:")];
  await page.evaluate(REFUSALS.full);
  await page.goto(`${root}progress/`);
  await sees(page, "#summary", `${boards} Pipstep boards and ${days} Pipfold games`);
  assert.deepEqual([await count("guest/pipfold:"), await count(":pipfold:")], [trays - 1, 0]);
  assert.equal(await page.locator("#unsaved").count(), 0);
});

test("a page that is left open through a correction takes up the new board", async () => {
  const page = await visit("pipstep/");
  await page.locator("#game").waitFor();
  bundle.correct(TODAY, "Unfair", ...NEW_BOARD.with(1, "F..../.5.../..S../.#.4./.....:564"));
  await page.evaluate(() => void document.dispatchEvent(new Event("visibilitychange")));
  await sees(page, "#correction", "Unfair");
});

test("an early copy of a game gives way to the finished one, whichever is imported", async () => {
  const phone = await visit("pipfold/?mode=solo");
  await fillCard(phone, 3);
  await phone.goto(`${root}progress/`);
  const early = await exported(phone);
  const laptop = await visit();
  await importFile(laptop, early, "Imported.");

  await phone.goto(`${root}pipfold/?mode=solo`);
  await fillCard(phone, 10);
  await importFile(phone, early, "Imported.");
  await phone.goto(`${root}pipfold/?mode=solo`);
  await press(phone, "Play again");
  await importFile(phone, early, "Imported.");
  await importFile(laptop, await exported(phone), "Imported.");
  for (const page of [phone, laptop]) {
    await sees(page, "#summary", "1 Pipfold game.");
    await page.goto(`${root}pipfold/?mode=solo`);
    await sees(page, "#prompt", "Roll to begin.");
  }
});

test("a file that is not progress is refused with its cause, and changes nothing", async () => {
  const page = await visit("pipfold/");
  await playHastily(page);
  const before = await stored(page);
  const file = (stored, format = 1) => JSON.stringify({ pipmill: "progress", format, stored });
  const [day] = Object.keys(before).map((key) => key.replace("pipmill:/games/:guest/", ""));
  const board = { route: "", handedIn: false, stars: 3 };
  const refusals = [
    ["", "not a file from Export progress"],
    ["null", "not a file from Export progress"],
    [file({}).slice(0, -2), "cut short"],
    [file({}, 2), "a later version"],
    [file({ [`pipstep:elsewhere:${TODAY}:1`]: board }), "another site"],
    [" ".repeat(50_000_001), "over 50 MB"],
    [file({ [day]: { mode: "solo" }, "pipfold:records": 7, other: 1 }), "but for 3 damaged parts"],
  ];
  for (const [content, cause] of refusals) {
    await importFile(page, content, cause);
    assert.deepEqual(await stored(page), before);
  }
});
