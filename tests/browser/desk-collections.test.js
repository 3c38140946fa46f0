// Collections on the desk, and the book that is printed of one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, sees } from "./browser.js";
import { SPRING, TITLE } from "./bundle.js";
import { bundle, done, go, history, open, press } from "./desk.js";
import { ARROWS } from "./players.js";

const boards = (name = "spring") =>
  bundle.pipmill(["collection", "show", name]).chapters.flatMap((it) => it.boards);

test("a collection is made, played, changed, taken back and released", async () => {
  const page = await open("collections", { failing: true });
  await page.getByLabel("The collection, in TOML").fill(SPRING.replace("sunday", "someday"));
  await press(page, "Make it");
  await sees(page, "#news p", "line 11: in chapter 2, there is no tier");
  await page.getByLabel("The collection, in TOML").fill(SPRING);
  await press(page, "Make it");
  await done(page, "collection make spring");
  await assertAccessible(page);
  await go(page, "collections/spring", TITLE);
  await assertAccessible(page);

  const before = boards();
  await page.locator("#play-2").click();
  const game = page.frameLocator("iframe");
  await game.locator("link[href$='playtest.css']").waitFor({ state: "attached" });
  await game.locator("#game").waitFor();
  for (const roll of before[1].solution.route) await page.keyboard.press(ARROWS[roll]);
  await game.locator(".stars .earned").nth(2).waitFor();
  await page.getByRole("dialog", { name: "Playtest" }).getByRole("button").press("Enter");

  await page.locator("#replace-2").press("Enter");
  await done(page, "collection replace spring 2");
  assert.notEqual(boards()[1].code, before[1].code);
  await page.locator("#undo").press("Enter");
  await done(page, "undo collection replace spring 2");
  assert.deepEqual(boards(), before);

  // Someone else's change to the collection must be seen before it is released.
  bundle.pipmill(["bank", "make", "--tier", "friday"]);
  bundle.pipmill(["collection", "replace", "spring", "5"]);
  const release = async () => {
    await page.locator("#release").press("Enter");
    await page.locator("#go-on").press("Enter");
  };
  await release();
  await sees(page, "#news p", "collection spring has changed since you last looked");
  await page.getByRole("button", { name: "Reload" }).press("Enter");
  await page.getByLabel("Number").fill("3");
  await page.getByLabel("Board code").fill("1");
  await page.locator("#put").press("Enter");
  await done(page, "collection replace spring 3");
  await release();
  await sees(page, ".heading", "goes out with the next export");
  assert.deepEqual([history()[0], boards()[2].size], ["collection release spring", 6]);
});

test("each page of a book is one sheet of A4 and of Letter, and the contents give its number", async () => {
  const long = "A long title, or text. ".repeat(26);
  const chapter = (count) =>
    `[[chapters]]\ntitle = "${long.slice(0, 200)}"\ntext = "${long}"\ncount = ${count}\n`;
  const small = `${chapter(1)}size = 4\nchips = 2\nwalls = 0\npar = [8, 12]\n`;
  const file = `name = "long"\ntitle = "${long.slice(0, 200)}"\n${chapter(16)}tier = "sunday"\n${small.repeat(99)}`;
  bundle.pipmill(["collection", "make", "-"], file);
  bundle.pipmill(["collection", "lessons"]);

  const page = await open("collections");
  await page.goto("about:blank");
  for (const [name, sheets] of Object.entries({ lessons: 2 + 7 + 2, long: 2 + 2 + 99 + 11 })) {
    await page.setContent(bundle.pipmill(["collection", "print", name]).html);
    assert.equal(await page.locator("section").count(), sheets);
    for (const format of ["A4", "Letter"]) {
      const pdf = (await page.pdf({ format })).toString("latin1");
      assert.equal(pdf.match(/\/Type \/Page\b/g).length, sheets, `${name} on ${format}`);
    }
    const numbers = await page
      .locator("nav a")
      .evaluateAll((links) =>
        links.map((link) => [
          Number(link.lastChild.textContent),
          1 + [...document.querySelectorAll("section")].indexOf(document.querySelector(link.hash)),
        ]),
      );
    assert.ok(numbers.length > 7 && numbers.every(([said, is]) => said === is));
  }
});
