// Typed and drawn work on the desk: reloads, two editors, and words that are private.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, sees } from "./browser.js";
import { bundle, done, go, open, press, stored } from "./desk.js";

/** Reloads, and says whether the browser warned first. */
async function reload(page) {
  let hasWarned = false;
  page.once("dialog", (dialog) => ((hasWarned = true), dialog.accept()));
  await page.reload();
  await page.locator("main h1").waitFor();
  return hasWarned;
}

async function drawWall(page) {
  await press(page, "Wall");
  await page
    .getByLabel(/: empty/i)
    .first()
    .click();
  await sees(page, ".typing .badge", "Not saved");
  return page.getByLabel("Code").inputValue();
}

test("a typed title never looks saved, and a lock does not pass it by", async () => {
  const date = "2027-04-12";
  const page = await open(`day/${date}`);
  await page.getByLabel("Title").fill("Midsummer");
  await sees(page, ".typing .badge", "Not saved");
  await press(page, "Lock");
  await press(page, "Cancel");
  assert.deepEqual([stored(date).title, stored(date).locked], [null, false]);

  await press(page, "Lock");
  await press(page, "Save it and go on");
  await done(page, `lock ${date}`);
  assert.deepEqual([stored(date).title, stored(date).locked], ["Midsummer", true]);
  assert.ok((await page.locator("#unsaved").isHidden()) && !(await reload(page)));
});

test("a note, a schedule and a drawing outlast a visit elsewhere and a reload", async () => {
  const date = "2027-04-13";
  const page = await open(`day/${date}`, { failing: true });
  await page.getByLabel("Private note").pressSequentially("Half a thought");
  await go(page, `editor/${date}`, "Board editor");
  const drawn = await drawWall(page);
  await go(page, "settings", "Settings");
  await page.getByLabel("Tiers").fill("# Half a schedule");

  await page.route("**/api/**", (route) => route.abort());
  await go(page, "year", "Nothing to show");
  await page.unrouteAll();
  assert.ok(!(await reload(page)), "nothing is at risk, so the browser does not ask");
  await assertAccessible(page);
  const kept = [
    ["the schedule", "Tiers", "# Half a schedule"],
    ["the drawing for", "Code", drawn],
    ["the note of", "Private note", "Half a thought"],
  ];
  for (const [name, label, text] of kept) {
    await page.locator("#unsaved").getByRole("link", { name }).click();
    assert.equal(await page.getByLabel(label).inputValue(), text);
    await press(page, "Discard");
  }
  assert.ok(await page.locator("#unsaved").isHidden());
  assert.equal(stored(date).note, null);
});

test("two editors: neither's note goes over the other's unseen", async () => {
  const date = "2027-04-14";
  const [one, other] = [await open(`day/${date}`), await open(`day/${date}`, { failing: true })];
  const note = (page) => page.getByLabel("Private note");
  await note(one).fill("Mine");
  await go(one, "day/2027-04-15", "15 April");
  await note(other).fill("Theirs");
  await press(other, "Save note");
  await done(other, "note");

  await go(one, `day/${date}`, "14 April");
  await sees(one, ".conflict pre", "Theirs");
  await press(one, "Save note");
  assert.deepEqual([await note(one).inputValue(), stored(date).note], ["Mine", "Theirs"]);
  await assertAccessible(one);
  await press(one, "Keep mine");
  await press(one, "Save note");
  await done(one, "note");

  // This one has not left the page, so it is the server that refuses.
  await note(other).fill("Theirs again");
  await press(other, "Save note");
  await sees(other, ".conflict pre", "Mine");
  await press(other, "Take theirs");
  assert.deepEqual([await note(other).inputValue(), stored(date).note], ["Mine", "Mine"]);
});

test("two editors: a stale schedule is shown beside the other's", async () => {
  const [one, other] = [await open("settings", { failing: true }), await open("settings")];
  const text = await one.getByLabel("Tiers").inputValue();
  await one.getByLabel("Tiers").fill(`${text}# Mine`);
  await other.getByLabel("Tiers").fill(`${text}# Theirs`);
  await press(other, "Set the schedule");
  await done(other, "schedule set");
  await press(one, "Set the schedule");
  await sees(one, ".conflict pre", "# Theirs");
  assert.ok((await one.getByLabel("Tiers").inputValue()).endsWith("# Mine"));
  assert.ok(bundle.pipmill(["schedule", "show"]).toml.endsWith("# Theirs"));
});

test("a drawing never brings back a board that was replaced meanwhile", async () => {
  const date = "2027-04-16";
  const page = await open(`editor/${date}`);
  const drawn = await drawWall(page);
  await go(page, `day/${date}`, "16 April");
  await press(page, "Reroll");
  await done(page, "reroll");
  await go(page, `editor/${date}`, "Board editor");
  assert.equal(await page.getByLabel("Code").inputValue(), stored(date).pipstep.code);
  assert.equal(await page.locator(".conflict .board").count(), 2);
  await press(page, "Go on with mine");
  assert.equal(await page.getByLabel("Code").inputValue(), drawn);
});

test("the reason for a waiver stays private, and a released day takes a note", async () => {
  const date = "2027-04-07";
  const page = await open(`editor/${date}`, { failing: true });
  await page.getByLabel("Code").fill("S.1/.../2.F:123");
  await sees(page, "#verdict", "3×3");
  await press(page, "Correct the day");
  await page.getByLabel("Players will see this").fill("A kinder board");
  await press(page, "Correct it");
  await page.getByLabel("Players never see this").fill("The old one was dreadful");
  await press(page, "Waive these rules");
  await sees(page, ".badge", "corrected");
  await page.getByLabel("Private note").fill("Dreadful indeed");
  await press(page, "Save note");
  await done(page, "note");

  bundle.pipmill(["export", "--out", bundle.folder]);
  const told = JSON.stringify([bundle.read("corrections"), bundle.read(`pipstep/${date}`)]);
  assert.ok(told.includes("A kinder board") && !/dreadful/i.test(told), told);
  assert.equal(stored(date).pipstep.waiver.reason, "The old one was dreadful");
});
