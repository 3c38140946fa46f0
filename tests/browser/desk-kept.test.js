// What is on the screen stays put: choices, unsaved work, and room to reach them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab, sees } from "./browser.js";
import { bundle, done, go, open, press, stored } from "./desk.js";

const banked = () => bundle.pipmill(["bank", "list"]).boards;
const card = (page, id) => page.locator(".banked li", { hasText: `Board ${id},` });
const settled = (page) => page.locator("main:not([aria-busy]) h1").waitFor();

bundle.pipmill(["bank", "make", "--tier", "saturday", "--count", "4", "--note", "One\nTwo"]);

test("no control of any page is reset by a refresh or a reload", async () => {
  // A drawing's own controls change one another, and a file cannot be chosen again.
  const controls = "main :is(input:not([type=file]), select, textarea):visible";
  const read = (all) => all.map((it) => (it.type === "checkbox" ? it.checked : it.value));
  const pages = ["day/2027-05-20", "bank", "find", "collections", "plays", "health", "settings"];
  for (const name of [...pages, "editor/2027-05-20"]) {
    const page = await open(name, { failing: true });
    await settled(page);
    const all = page.locator(name.startsWith("editor") ? "main [type=checkbox]" : controls);
    const usual = await all.evaluateAll(read);
    for (const control of await all.all()) {
      const type = await control.evaluate((it) => it.type);
      if (type === "checkbox") await control.click();
      else if (type === "select-one") await control.selectOption({ index: 1 });
      else await control.fill({ date: "2027-05-29" }[type] ?? "3");
    }
    const chosen = await all.evaluateAll(read);
    assert.ok(chosen.length > 0 && chosen.every((value, at) => value !== usual[at]), name);
    await page.evaluate(async () => (await import("./common/desk.js")).refresh());
    assert.deepEqual(await all.evaluateAll(read), chosen, name);
    await page.reload();
    await settled(page);
    await page.waitForLoadState("networkidle");
    assert.deepEqual(await all.evaluateAll(read), chosen, `${name}, reloaded`);
  }
});

test("a banked board and a swap go to the chosen day, and an approved one only after a question", async () => {
  const page = await open("bank", { failing: true });
  const [usual, chosen] = [banked()[0].fits[0], banked()[0].fits[2]];
  const before = [usual, chosen].map((date) => stored(date).pipstep.code);
  bundle.pipmill(["calendar", "approve", chosen]);
  await card(page, 1).getByLabel("Day").fill(chosen);
  await card(page, 1).getByLabel("Note").pressSequentially("!");
  await card(page, 1).getByRole("button", { name: "Save" }).click();
  await done(page, "bank note 1");
  assert.match(banked()[0].note, /^!?One\nTwo!?$/);
  await card(page, 1).getByRole("button", { name: "Use" }).click();
  await sees(page, "dialog", "It is approved by");
  await press(page, "Replace it");
  await done(page, `bank use 1 ${chosen}`);
  assert.equal(stored(usual).pipstep.code, before[0]);
  assert.notEqual(stored(chosen).pipstep.code, before[1]);

  await go(page, "day/2027-04-12", "12 April");
  await page.getByLabel("Swap boards with").fill("2027-05-13");
  await page.getByLabel("Private note").fill("Swap it");
  await press(page, "Save note");
  await done(page, "note 2027-04-12");
  await press(page, "Swap");
  await sees(page, "dialog li", "Thu 13 May: ");
});

test("a typed bank note is asked about, and one whose board has gone can be read and discarded", async () => {
  const page = await open("bank");
  await card(page, 2).getByLabel("Note").fill("For a holiday");
  await card(page, 2).getByRole("button", { name: "Use" }).click();
  await sees(page, "#question", "The note on board 2 is not saved");
  await press(page, "Save it and go on");
  await sees(page, "#news", "put board 2 of the bank");
  assert.ok(await page.locator("#unsaved").isHidden());

  await card(page, 3).getByLabel("Note").fill("Too late");
  bundle.pipmill(["bank", "remove", "3"]);
  await page.reload();
  await press(page, "Discard the note on board 3");
  await sees(page, "dialog", "Too late");
  await press(page, "Discard it");
  await page.locator("#unsaved").waitFor({ state: "hidden" });
});

test("a typed title outlasts its tab, shows in another, and stops Approve week for a question", async () => {
  const first = await open("day/2027-05-04");
  await first.getByLabel("Title, which").fill("Half");
  const second = await openTab(first);
  await sees(second, "#unsaved", "the title of Tue 4 May");
  await first.getByLabel("Title, which").fill("Half a title");
  await second.waitForFunction(() => document.querySelector(".unsaved")?.value === "Half a title");
  const [context, address] = [first.context(), first.url()];
  await Promise.all([first.close(), second.close()]);

  const page = await context.newPage();
  await page.goto(address.replace("#/day", "#/month"));
  await press(page, "Approve week of Mon 3 May");
  await sees(page, "#question", "The title of Tue 4 May is not saved");
  await page.getByRole("link", { name: "Go and save it" }).click();
  assert.equal(await page.getByLabel("Title, which").inputValue(), "Half a title");
  assert.ok(!stored("2027-05-04").approved);
});

test("messages name days and boards, cover nothing, and stay on their own page", async () => {
  const page = await open("day/2027-05-11", { failing: true });
  await press(page, "Find candidates");
  const id = (await page.locator("[id^=keep-]").first().getAttribute("id")).slice(5);
  await page.locator("[id^=keep-]").first().click();
  await sees(page, "#undo", "Undo “bank a candidate for Tue 11 May”");
  await page.getByLabel("Private note").fill("Unsaved");
  await page.locator("#undo").click();
  await sees(page, "#news", "This reverts a change (bank a candidate for Tue 11 May, by");

  const covered = await page.locator("button:visible, a:visible").evaluateAll((all) =>
    all.flatMap((control) => {
      control.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = control.getClientRects()[0];
      return control.contains(document.elementFromPoint(x + width / 2, y + height / 2))
        ? []
        : control.textContent;
    }),
  );
  assert.deepEqual(covered, []);
  await go(page, "history", "History");
  assert.equal(await page.locator("#news").textContent(), "");
  assert.ok(!(await page.locator("body").textContent()).includes(id));
});

test("a range outside the calendar says so, and downloads nothing", async () => {
  const page = await open("settings", { failing: true });
  page.on("download", () => assert.fail("it downloaded"));
  await page.getByLabel("From", { exact: true }).fill("2030-01-01");
  await page.getByLabel("Through").fill("2030-02-01");
  await press(page, "Download as CSV");
  await sees(page, "#news .trouble", "it runs from 2027-03-29 to 2027-05-31");
});
