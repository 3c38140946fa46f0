// The curator's desk. Each test works on days of its own, and checks the calendar by command.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { addDays } from "../../publisher/site/common/dates.js";
import { assertAccessible, sees } from "./browser.js";
import { TITLE } from "./bundle.js";
import { bundle, done, layout, open, playThrough, press, stored } from "./desk.js";

test("an editor's round: month, playtest, pick, swap, lock, build, undo", async () => {
  const [monday, next] = ["2027-04-12", "2027-04-19"];
  const page = await open("month", { failing: true, viewport: { width: 1200, height: 1300 } });
  await sees(page, "h1", "April 2027");
  assert.equal(await page.locator(".day .board").count(), 35);
  await sees(page, `#day-${monday}`, `par ${stored(monday).pipstep.par}`);

  await page.locator(`#day-${monday}`).click();
  await playThrough(page, monday);

  const first = stored(monday).pipstep.code;
  await page.getByLabel("Difficulty").selectOption("easier");
  await press(page, "Find candidates");
  await page.getByRole("button", { name: "Play", exact: true }).first().click();
  await page.frameLocator("dialog iframe").locator("#game").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Pick" }).first().click();
  await done(page, `pick a board for ${monday}`);
  assert.notEqual(stored(monday).pipstep.code, first);
  await sees(page, "code", stored(monday).pipstep.code);
  await playThrough(page, monday);

  await page.getByRole("link", { name: "Month" }).last().click();
  const layouts = [monday, next].map(layout);
  await page.locator(`#day-${monday}`).dragTo(page.locator(`#day-${next}`));
  await done(page, `swap ${monday} ${next}`);
  assert.deepEqual([next, monday].map(layout), layouts);

  await page.locator(`#day-${next}`).click();
  await press(page, "Lock");
  await done(page, `lock ${next}`);
  assert.ok(stored(next).locked && (await page.locator("#reroll").isDisabled()));

  const before = stored(monday);
  await page.goto(page.url().replace(`day/${next}`, `editor/${monday}`));
  await sees(page, "#verdict", "It meets every rule");
  await press(page, "Clear");
  await sees(page, "#verdict", "chip");
  const place = async (piece, ...squares) => {
    await press(page, piece);
    for (const [x, y] of squares) await page.getByLabel(`column ${x + 1}, row ${y + 1}:`).click();
  };
  await page.getByLabel("Top · front · right").selectOption("564");
  await place("Start", [2, 2]);
  await place("Flag", [2, 1]);
  await place("Chip 5", [0, 1]);
  await place("Chip 4", [1, 1]);
  await place("Wall", [1, 0], [1, 2], [4, 4]);
  await sees(page, "#verdict", "The wall at (4, 4) is idle");
  await page.getByLabel("column 5, row 5: Wall, idle").press("Delete");
  await page.locator("#verdict", { hasNotText: "(4, 4)", hasText: /Par11Routes1/ }).waitFor();
  await press(page, "Put it on the day");
  await sees(page, "dialog", "That breaks the rules");
  await page.getByLabel("say why").fill("A teaching board");
  await press(page, "Waive these rules");
  await sees(page, ".badge", "waived");
  const built = stored(monday).pipstep;
  assert.equal(built.code, ".#.../54F../.#S../...../.....:564");
  assert.equal(built.waiver.reason, "A teaching board");

  await page.locator("#undo", { hasText: "put a drawn board on Mon 12 Apr" }).click();
  await done(page, `undo set ${monday}`);
  await sees(page, ".lines", "undone");
  assert.deepEqual(stored(monday), before);
});

test("a week is played and approved from the keyboard alone", async () => {
  const week = Array.from({ length: 7 }, (_, days) => addDays("2027-05-10", days));
  const page = await open("month");
  await page.locator("#day-2027-04-10:focus").waitFor();
  await page.keyboard.press("n");
  await page.locator("#day-2027-05-01:focus").waitFor();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "Enter"])
    await page.keyboard.press(key);
  for (const date of week) {
    await playThrough(page, date);
    await page.keyboard.press("y");
    await done(page, `approve ${date}`);
    await page.keyboard.press("n");
  }
  await sees(page, "h1", "17 May");
  await page.keyboard.press("m");
  await page.locator("#day-2027-05-17:focus").waitFor();
  await page.keyboard.press("k");
  await sees(page, ".facts", "14 approved");

  const layouts = ["2027-05-24", "2027-05-31"].map(layout);
  for (const key of ["ArrowDown", "x", "ArrowDown", "x", "l"]) await page.keyboard.press(key);
  await done(page, "lock 2027-05-31");
  assert.deepEqual(["2027-05-31", "2027-05-24"].map(layout), layouts);
  const { days } = bundle.pipmill(["calendar", "list", "2027-05"]);
  const approved = days.filter((day) => day.approved).map(({ date }) => date);
  assert.deepEqual(approved, [...week, ...week.map((date) => addDays(date, 7))]);
});

test("keys typed ahead of a slow page act on the day that they were meant for", async () => {
  const page = await open("day/2027-05-03");
  await sees(page, "h1", "3 May");
  await page.route("**/api/**", (route) => setTimeout(() => route.continue(), 100));
  await page.getByLabel("Title").focus();
  for (const key of ["Escape", ..."yynynyn"]) await page.keyboard.press(key);
  await sees(page, "h1", "6 May");
  await sees(page, "#undo", "approve Wed 5 May");
  const { days } = bundle.pipmill([
    "calendar",
    "list",
    "--from",
    "2027-05-03",
    "--through",
    "2027-05-06",
  ]);
  assert.deepEqual(
    days.map((day) => day.approved),
    [true, true, true, false],
  );
  await page.unrouteAll({ behavior: "wait" });
});

test("titles, notes and reasons stay text", async () => {
  const date = "2027-04-27";
  const page = await open(`day/${date}`);
  await page.getByLabel("Title").fill(TITLE);
  await page.keyboard.press("Enter");
  await done(page, "title");
  await page.getByLabel("Private note").pressSequentially(`${TITLE}\nyelun`);
  await press(page, "Save note");
  await done(page, "note");
  const { title, note, approved } = stored(date);
  assert.deepEqual([title, note, approved], [TITLE, `${TITLE}\nyelun`, false]);
  bundle.pipmill(["calendar", "lock", date, "--reason", TITLE, "--by", TITLE]);
  for (const [name, selector] of [
    ["Month", ".title"],
    ["History", "q"],
  ]) {
    await page.getByRole("link", { name }).first().click();
    await sees(page, selector, TITLE);
    assert.equal(await page.locator("main img").count(), 0);
  }
});

test("an edit from a stale page is refused, and what was typed is kept", async () => {
  const date = "2027-04-28";
  const page = await open(`day/${date}`, { failing: true });
  await page.getByLabel("Private note").fill("Mine");
  bundle.pipmill(["calendar", "reroll", date]);
  await press(page, "Approve");
  await sees(page, "#news p", `${date} has changed since you last looked`);
  assert.equal(stored(date).approved, false);

  await press(page, "Reload");
  await sees(page, "code", stored(date).pipstep.code);
  await press(page, "Save note");
  await done(page, "note");
  assert.equal(stored(date).note, "Mine");
});

test("spoilers come only on request, and a released day takes only a correction", async () => {
  const date = "2027-04-05";
  const asked = [];
  const prepare = (page) => page.on("request", (request) => asked.push(request.url()));
  const page = await open(`day/${date}`, { prepare });
  await page.frameLocator("iframe").locator("#game").waitFor();
  assert.ok(!asked.some((url) => /spoilers=|solutions/.test(url)));
  assert.equal(await page.getByRole("button", { name: /Approve|Reroll|Find/ }).count(), 0);

  const { pipstep, pipfold } = stored(date);
  await page.getByText("Solution", { exact: true }).click();
  await page.locator(".walkthrough").getByRole("button", { name: "Next" }).click();
  await sees(page, ".telling", pipstep.walkthrough[0]);
  assert.deepEqual(await page.locator(".paragraphs li").allTextContents(), pipstep.walkthrough);
  await page.getByText("The house games").click();
  await page.getByLabel("Whose game").selectOption("bram");
  await sees(page, ".turns li:last-child", `total ${pipfold.house.bram}`);

  await press(page, "Recompute board");
  await page.getByLabel("Players will see this").fill("Checked again");
  await page.keyboard.press("Enter");
  await sees(page, ".badge", "corrected");
  assert.equal(stored(date).pipstep.revision, 2);
  await page.getByLabel("Title").fill("Mended");
  await press(page, "Correct title");
  await page.getByLabel("Players will see this").fill("It had none");
  await page.keyboard.press("Enter");
  await sees(page, ".changes", "title: none → Mended");
});

test("a sheet shows its changes before they are applied, and a bad schedule says where", async () => {
  const page = await open("settings", { failing: true });
  await page.getByLabel("From", { exact: true }).fill("2027-04-30");
  await page.getByLabel("Through").fill("2027-04-30");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download as CSV"),
  ]);
  const text = (await readFile(await download.path(), "utf8")).replace(",,,no,", ",Walpurgis,,no,");
  const sheet = { name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  await page.getByLabel("A workbook or a CSV file").setInputFiles(sheet);
  await sees(page, ".changes", "title: none → Walpurgis");
  assert.equal(stored("2027-04-30").title, null);
  await press(page, "Make 1 change");
  await done(page, "sheet read");
  assert.equal(stored("2027-04-30").title, "Walpurgis");

  const [workbook] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download a workbook"),
  ]);
  assert.equal(workbook.suggestedFilename(), "calendar.xlsx");
  await page.getByLabel("A workbook or a CSV file").setInputFiles({
    name: "mine.xlsx",
    mimeType: "application/octet-stream",
    buffer: await readFile(await workbook.path()),
  });
  await sees(page, "#news p", "Nothing changed");

  await page.getByLabel("Tiers").fill("\n[tiers");
  await press(page, "Set the schedule");
  await sees(page, "#news p", "line 2");
});

test("the year and the health page tell what the calendar holds", async () => {
  const page = await open("year");
  await sees(page, ".figures", "Released9");
  assert.equal(await page.locator(".spots .heat").count(), 61);
  assert.equal(await page.locator(".ramp :is(.rising, .dipping)").count(), 10);

  const board = "S.1/.../2.F:123";
  bundle.pipmill(["calendar", "set", "2027-04-29", board, "--force", "--reason", TITLE]);
  await page.getByRole("link", { name: "Health" }).click();
  await sees(page, ".figures", "Released through2027-04-09");
  await page.getByLabel("Days").selectOption("30");
  await press(page, "Run the audit");
  await sees(page, ".fine", /Checked 30 days.*0 errors/);
  await sees(page, ".lines li", /waived2027-04-29.*the board is 3×3.*onerror/i);
  await assertAccessible(page);
});

test("every page is accessible, wide and narrow, and a missing day says so", async () => {
  const pages = [
    "month",
    "year",
    "day/2027-04-14",
    "editor/2027-04-14",
    "history",
    "settings",
    "find",
    "bank",
  ];
  for (const name of pages) {
    const page = await open(name);
    await page.locator("main h1").waitFor();
    await assertAccessible(page);
  }
  await sees(await open("day/2031-01-01", { failing: true }), "[role=alert]", "it runs from");
});
