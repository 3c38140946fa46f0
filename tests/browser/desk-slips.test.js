// One press on the desk does one thing, and the desk says only what is so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pause, sees } from "./browser.js";
import { bundle, done, go, history, layout, open, playThrough, press, stored } from "./desk.js";

/** Waits until all that has been pressed has been done. */
const settle = (page) =>
  page.evaluate(() => import("./common/desk.js").then(({ inTurn }) => inTurn(() => {})));

/** The second click comes at once, or after the first has changed what is under the pointer. */
async function clickTwice(page, selector, isSlow) {
  await page.locator(selector).hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    if (isSlow) await settle(page);
  }
  await settle(page);
}

test("a double click approves, swaps, rerolls and undoes once", async () => {
  for (const [date, isSlow] of [
    ["2027-04-13", false],
    ["2027-04-14", true],
  ]) {
    const page = await open(`day/${date}`);
    for (const button of ["approve", "swap", "reroll", "undo"]) {
      const before = history();
      await clickTwice(page, `#${button}`, isSlow);
      const [last, ...earlier] = history();
      assert.ok(last.startsWith(button), last);
      assert.deepEqual(earlier, before);
    }
  }
});

test("a change to many days is shown first, and Enter in a date makes none", async () => {
  const page = await open("settings");
  const before = history();
  await page.getByLabel("From", { exact: true }).fill("2027-05-03");
  await page.getByLabel("Through").fill("2027-05-01");
  await press(page, "Download as CSV");
  assert.match(await page.getByLabel("Through").evaluate((box) => box.validationMessage), /before/);
  await page.getByLabel("Through").fill("2027-05-05");
  await page.keyboard.press("Enter");
  await press(page, "Approve them");
  await sees(page, "dialog .changes", "Wed 5 May approved: no → yes");
  await page.keyboard.press("Enter");
  await settle(page);
  assert.deepEqual(history(), before);
  await press(page, "Approve them");
  await press(page, "Make 3 changes");
  await done(page, "approve 2027-05-03 to 2027-05-05");

  const text = await page.getByLabel("Tiers").inputValue();
  await page.getByLabel("Tiers").fill(`${text}[days]\n"2027-05-03" = "tuesday"`);
  await press(page, "Set the schedule");
  await done(page, "schedule set");
  await press(page, "Remake drafts that do not fit");
  await sees(page, "dialog p", "clears the approval of 2027-05-03");
  await press(page, "Cancel");
  assert.ok(stored("2027-05-03").approved);
});

test("a forgotten X swaps nothing, and U in a playtest undoes nothing", async () => {
  const page = await open("month/2027-04-20");
  const before = history();
  await page.locator("#day-2027-04-20:focus").waitFor();
  for (const key of ["x", "n"]) await page.keyboard.press(key);
  await page.locator("#day-2027-05-01:focus").waitFor();
  await page.keyboard.press("x");
  await sees(page, "#question", "Swap");
  await page.keyboard.press("Escape");
  assert.deepEqual(history(), before);

  const date = "2027-04-21";
  const old = layout(date);
  await go(page, `day/${date}`, "21 April");
  await press(page, "Reroll");
  await done(page, "reroll");
  await playThrough(page, date);
  await page.keyboard.press("u");
  await settle(page);
  assert.notEqual(layout(date), old);
});

test("undo names whose change it reverts, takes a chosen one, and can be redone", async () => {
  const [date, other] = ["2027-04-22", "2027-04-23"];
  bundle.pipmill(["calendar", "title", date, "First", "--by", "author"]);
  bundle.pipmill(["calendar", "title", other, "Second", "--by", "author"]);
  const page = await open("settings");
  await page.getByLabel("Your name").fill("reviewer");
  await go(page, "history", "History");
  await sees(page, "#undo", "Undo author's “title Fri 23 Apr”");
  await page.locator(".lines > li", { hasText: "First" }).getByRole("button").click();
  await sees(page, "dialog", "author made this change: title Thu 22 Apr");
  await press(page, "Undo it");
  await done(page, `undo title ${date}`);
  assert.deepEqual([stored(date).title, stored(other).title], [null, "Second"]);
  await press(page, "Redo");
  await done(page, "redo");
  assert.equal(stored(date).title, "First");

  await go(page, "day/2027-04-10", "10 April");
  await press(page, "Approve");
  await sees(page, ".facts", "Approved by reviewer");
  bundle.pipmill(["export", "--out", bundle.folder, "--release-through", "2027-04-10"]);
  await go(page, "history", "History");
  assert.ok(await page.locator("#undo").isDisabled());
});

test("a page opens at its top, and no message sends the editor to the terminal", async () => {
  const page = await open("day/2027-05-20", { viewport: { width: 1200, height: 500 } });
  await page.frameLocator("iframe").locator("#game").waitFor();
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.evaluate(() => scrollTo(0, 400));
  await go(page, "editor/2027-05-20", "Board editor");
  assert.equal(await page.evaluate(() => scrollY), 0);

  const text = bundle.pipmill(["schedule", "show"]).toml;
  await go(page, "settings", "Settings");
  await page.getByLabel("Tiers").fill(text.replace("par = [9, 12]", "par = 3"));
  await press(page, "Set the schedule");
  await done(page, "schedule set");
  assert.doesNotMatch(await page.locator("#news").innerText(), /pipmill/);
  await go(page, "health", "Health");
  await sees(page, ".trouble", 'the tier "monday" cannot be met');
  assert.doesNotMatch(await page.locator("main").innerText(), /All is well|pipmill/);
});

test("a playtest registers no service worker", async () => {
  const page = await open("day/2027-05-21", { serviceWorkers: "allow" });
  await playThrough(page, "2027-05-21");
  assert.deepEqual(await page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
});

test("a playtest's board is large, and in view with its arrows", async () => {
  const page = await open("day/2027-05-22");
  const game = page.frameLocator("iframe");
  await game.locator(".bar .home").waitFor({ state: "hidden" });
  await game.locator("#game").waitFor();
  await pause(page);
  const board = await game.locator("#board").boundingBox();
  const arrow = await game.locator("#roll-D").boundingBox();
  assert.ok(board.width > 360, `the board is ${board.width} px wide`);
  assert.ok(arrow.y + arrow.height <= page.viewportSize().height);
  const hidden = await game.locator("html").evaluate((root) => root.scrollHeight - innerHeight);
  assert.equal(hidden, 0);
});

test("a title is given for every year with no TOML", async () => {
  const page = await open("settings");
  for (const [date, title] of [
    ["2027-05-20", `Say "hi" \\ $&`],
    ["2027-05-21", "Second"],
  ]) {
    for (const end of ["From", "Through"]) await page.getByLabel(end, { exact: true }).fill(date);
    await page.getByLabel("One title for all").fill(title);
    await press(page, "Title them every year");
    await press(page, "Make 2 changes");
    await page.locator("#unsaved").waitFor({ state: "hidden" });
    assert.equal(stored(date).title, title);
  }
  assert.match(bundle.pipmill(["schedule", "show"]).toml, /^"05-21" = { title = "Second" }$/m);
});

test("a page that is slow to come leaves the focus on a link that was chosen meanwhile", async () => {
  const page = await open("settings");
  let letThrough;
  const isLetThrough = new Promise((resolve) => (letThrough = resolve));
  await page.route("**/api/outline", (request) => isLetThrough.then(() => request.continue()));
  await page.evaluate(() => (location.hash = "#/month"));
  await page.locator("#page[aria-busy]").waitFor();
  await page.getByRole("link", { name: "History", exact: true }).focus();
  letThrough();
  await page.locator("#page:not([aria-busy])").waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "History");
});
