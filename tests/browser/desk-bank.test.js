// The bank, search and boards to order, on the desk.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, sees } from "./browser.js";
import { TITLE } from "./bundle.js";
import { bundle, done, go, layout, open, press, stored } from "./desk.js";

const banked = () => bundle.pipmill(["bank", "list"]).boards;
const first = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

test("boards go into the bank in each way, and out to a day that they fit", async () => {
  const page = await open("bank", { failing: true });
  await page.getByLabel("Board code").fill("S.1/.../2.F:123");
  await page.getByLabel("Note", { exact: true }).fill(TITLE);
  await page.getByLabel("Author, if").fill(TITLE);
  await press(page, "Add it");
  await sees(page, ".banked li", `by ${TITLE}`);
  const buffer = Buffer.from("code,note\nS.3/.1./2.F:123,From a file\n");
  await page.getByLabel("Or a file").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await press(page, "Make 1 change");
  await sees(page, ".banked li", "Board 2");
  await page.getByLabel("Tier").selectOption("wednesday");
  await press(page, "Make them");
  await sees(page, ".banked li", /Board 3.*Fits \d days/);
  await assertAccessible(page);

  const [date] = banked()[2].fits;
  const replaced = stored(date).pipstep.code;
  await go(page, `day/${date}`, "April");
  await page.getByLabel("Put the board that I replace in the bank").check();
  await press(page, "Look in the bank");
  await press(page, "Use");
  await done(page, `bank use 3 ${date}`);
  await press(page, "Find candidates");
  await first(page, "Bank it");
  await done(page, `bank a candidate for ${date}`);
  assert.deepEqual(
    banked().map(({ id, note }) => [id, note]),
    [
      [1, TITLE],
      [2, "From a file"],
      [4, `Was on ${date}`],
      [5, null],
    ],
  );
  assert.equal(banked()[2].code, replaced);
});

test("a heart drawn in the editor becomes a puzzle with no waiver", async () => {
  const date = "2027-04-18";
  const heart = "#..#..#/......./......./......./#.....#/##...##/###.###";
  const page = await open(`editor/${date}`, { failing: true });
  await page
    .getByLabel("Code")
    .fill(`${heart.replace("#..#", "#S.#").replace(".###", "F###")}:123`);
  await page.getByLabel("Keep the start").uncheck();
  await page.getByLabel("Keep the flag").uncheck();
  await press(page, "Keep these pieces and make it a puzzle");
  await first(page, "Pick");
  await sees(page, "h1", "18 April");
  assert.equal(layout(date).split(":")[0].replace(/[oSF]/g, "."), heart);
  assert.equal(stored(date).pipstep.waiver, null);
  assert.ok(await page.locator("#unsaved").isHidden());

  await go(page, "editor/2027-04-19", "Board editor");
  await page.getByLabel("Code").fill("S#.../##.../...../...../....F:123");
  await press(page, "Keep these pieces and make it a puzzle");
  await sees(page, ".trouble", "cut the piece at (4, 4) off");
});

test("find shows what the command finds, and leads to the day", async () => {
  const page = await open("find", { failing: true });
  await page.getByLabel("Idea").first().selectOption("order");
  await page.getByLabel("Sort").selectOption("difficulty");
  await page.getByLabel("Highest first").check();
  await page.getByLabel("Par", { exact: true }).fill("22..30");
  await page.keyboard.press("Enter");
  const line = "calendar find --idea order --par 22..30 --sort difficulty --reverse";
  const { boards } = bundle.pipmill(line.split(" "));
  await sees(page, "[role=status]", new RegExp(`^${boards.length} boards`));
  const links = page.locator(".candidates a");
  assert.deepEqual(
    await links.evaluateAll((all) => all.map((link) => link.hash)),
    boards.map(({ date }) => (date ? `#/day/${date}` : "#/bank")),
  );
  await links.first().click();
  await sees(page, "code", boards[0].code);
  await page.goBack();
  assert.equal(await page.getByLabel("Par", { exact: true }).inputValue(), "22..30");
  await page.getByLabel("Par", { exact: true }).fill("twelve");
  await page.keyboard.press("Enter");
  await sees(page, ".trouble", "is no range");
});

test("a sketch is typed as a grid, and a heart that is finished by hand has no idle walls", async () => {
  const date = "2027-04-25";
  const rows = "#..#..#/......./......./......./#.....#/##...##/###.###".split("/");
  const page = await open(`editor/${date}`);
  await page.getByLabel("Code").fill(rows.map((row) => [...row].join(" ")).join("\n"));
  await sees(page, "#verdict", "There are no chips yet");
  const { y, height } = await page.locator("#complete").boundingBox();
  assert.ok(y + height < (await page.locator("#bar").boundingBox()).y);
  assert.equal(await page.locator(".trouble").count(), 0);
  assert.ok(!(await page.getByLabel("Keep the start").isChecked()));

  const asked = ["calendar", "candidates", date, "--count", "1", "--sketch", rows.join("/")];
  const [{ code }] = bundle.pipmill(asked).candidates;
  await page.getByLabel("Code").fill(code);
  await page.locator("#verdict", { hasText: "Par" }).waitFor();
  const renamed = (await page.locator("#verdict").textContent()).match(
    /same puzzle is (\S+:\d{3})/,
  );
  if (renamed) await page.getByLabel("Code").fill(renamed[1]);
  await sees(page, "#verdict", "It meets every rule");
  await press(page, "Put it on the day");
  await sees(page, ".badge", "sketched");
  assert.equal(stored(date).pipstep.waiver, null);
  await go(page, `editor/${date}`, "Board editor");
  await sees(page, "#verdict", "It meets every rule");
  assert.equal(await page.locator(".idle").count(), 0);
  await page.getByLabel("The walls are a picture").uncheck();
  await page.locator(".idle").first().waitFor();
});

test("the board that a drawing replaces is banked if asked, and newer strokes go only after a question", async () => {
  const date = "2027-05-09";
  const page = await open(`day/${date}`, { failing: true });
  const isBanked = (code) => banked().some((board) => board.code === code);
  await page.getByLabel("Put the board that I replace in the bank").check();
  const generated = stored(date).pipstep.code;
  await page.getByRole("link", { name: "Edit board" }).click();
  await page.getByLabel("Code").fill("S1../..../..2./.3.F:123");
  await page.locator("#save:not([aria-disabled])").click();
  await page.getByLabel("say why").fill("Small");
  await press(page, "Waive these rules");
  await sees(page, "h1", "9 May");
  assert.ok(isBanked(generated));

  await page.getByRole("link", { name: "Edit board" }).click();
  await page.getByLabel("Code").fill(`#.....#${"/.......".repeat(6)}`);
  await press(page, "Make it a puzzle");
  await page.getByRole("button", { name: "Pick" }).first().waitFor();
  await page.getByLabel("column 4, row 4:").click();
  await first(page, "Pick");
  await sees(page, "#question", "Discard your newer drawing?");

  await press(page, "Pick it");
  await sees(page, "h1", "9 May");
  assert.ok(isBanked("S1../..../..2./.3.F:123"));
});

test("find pages through all that it finds and shows a matching note, and the month has the history", async () => {
  bundle.pipmill(["bank", "add", "S..1/..../.2../...F:123", "--note", "For the solstice"]);
  bundle.pipmill(["import", "-"], "date,code\n2027-02-10,S.../.1../..2./F...:123\n");
  const all = bundle.pipmill(["calendar", "find"]).boards.length;
  const page = await open("find");
  await sees(page, "main", `${all} boards, of which these are the first 60`);
  await press(page, "Show more");
  assert.equal(await page.locator(".candidates li").count(), all);
  await page.getByLabel("Text").fill("solstice");
  await press(page, "Find");
  await sees(page, ".candidates li", "For the solstice");

  await go(page, "month/2027-03-29", "March 2027");
  await page.getByRole("link", { name: "Previous" }).click();
  await sees(page, ".day", /Wed 10 Feb.*history/s);
});
