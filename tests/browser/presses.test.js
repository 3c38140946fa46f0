// One press does one thing, and no slip loses what a player has earned.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  assertAccessible,
  changeSettings,
  opened,
  openSite,
  pause,
  press,
  sees,
} from "./browser.js";
import { LAUNCH, TODAY } from "./bundle.js";
import { detourOf, fillCard, playHastily, readTray, rollRoute } from "./players.js";

const { bundle, visit, close } = await openSite();
after(close);

const best = bundle.read(`pipstep/solutions/${LAUNCH}`).route;
// A wholly false clock would stamp the taps with its own times.
const prepare = (page) =>
  page.addInitScript((now) => void (Date.now = () => now), Date.parse(`${TODAY}T12:00Z`));
const PLAIN = { hasTouch: true, now: null, prepare };
const visitBoard = () => visit(`pipstep/?date=${LAUNCH}`, PLAIN);
const visitTray = (query = `?date=${LAUNCH}`) => visit(`pipfold/${query}`, PLAIN);
const text = (page, selector) => page.locator(selector).innerText();

async function middle(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Two taps on one spot, stamped 150 ms apart however slow the machine is. */
async function doubleTap(page, selector, between = () => {}) {
  await pause(page);
  const [point, input] = [await middle(page, selector), await page.context().newCDPSession(page)];
  const first = Date.now() / 1000;
  for (const timestamp of [first, first + 0.15]) {
    if (timestamp > first) await between(point);
    await input.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [point],
      timestamp,
    });
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
  }
  await pause(page);
}

async function holdKey(page, key) {
  for (let repeat = 0; repeat < 8; repeat++) await page.keyboard.down(key);
  await page.keyboard.up(key);
}

/** Notes, as each arrives, whether a finger would reach the controls in `selector`. */
const watchReach = (page, selector) =>
  page.evaluate((selector) => {
    const observer = new MutationObserver(() => {
      const shown = [...document.querySelectorAll(selector)].filter((one) => one.offsetParent);
      if (shown.length === 0) return;
      observer.disconnect();
      window.reached = shown.map((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      });
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  }, selector);

test("a double tap on Roll spends one roll, and on a die holds it once", async () => {
  const page = await visitTray();
  await doubleTap(page, "#roll");
  assert.equal(await text(page, "#roll"), "Roll (2 left)");
  await page.locator("#tray .die").first().dblclick();
  assert.equal((await readTray(page)).held[0], true);
  await page.locator("#roll").tap();
  assert.equal(await text(page, "#roll"), "Roll (1 left)");
});

test("a held key presses once", async () => {
  const page = await visitTray();
  await holdKey(page, "Space");
  assert.equal(await text(page, "#roll"), "Roll (2 left)");
  await page.locator(".offer").first().focus();
  await holdKey(page, "Enter");
  await sees(page, "#prompt", "Turn 2 of 13.");
  await holdKey(page, "Enter");
  assert.equal(await text(page, "#roll"), "Roll (2 left)");
  await holdKey(page, "Escape");
  await sees(page, "dialog[open]", "Menu");
});

test("the arrows and Undo take quick taps one by one, but a square does not", async () => {
  const page = await visitBoard();
  await rollRoute(page, best.slice(0, 4));
  await doubleTap(page, "#undo");
  assert.equal(await text(page, "#rolls"), "2");
  await doubleTap(page, "#board .die .shadow");
  assert.equal(await page.locator("#preview").getAttribute("aria-pressed"), "true");
});

test("a second tap does not land on what the first has put there", async () => {
  const page = await visitTray();
  await doubleTap(page, "[data-opens=help]");
  await sees(page, "dialog[open]", "How to play");
  await press(page, "Close");
  await fillCard(page, 12);
  await press(page, "Roll");
  await doubleTap(page, ".offer");
  await sees(page, "#verdict", "You scored");
  assert.doesNotMatch(page.url(), /practice/);

  const board = await visitBoard();
  await rollRoute(board, detourOf(best) + best);
  await doubleTap(board, "#finish");
  await board.getByLabel("2 stars of 3").waitFor();
  assert.ok(await board.locator("#result").isVisible());
  assert.equal(await text(board, ".copied"), "");
});

/** Puts a button that counts its presses `gap` pixels to the right of `point`. */
const plantButton = (page, point, gap) =>
  page.evaluate(
    ([{ x, y }, gap]) => {
      const planted = document.body.appendChild(document.createElement("button"));
      Object.assign(planted.style, { position: "fixed", left: `${x + gap}px`, top: `${y - 20}px` });
      Object.assign(planted, { id: "planted", textContent: "0" });
      planted.onclick = () => planted.textContent++;
    },
    [point, gap],
  );

test("nor on a control that has appeared just beside the finger", async () => {
  const page = await visitBoard();
  await doubleTap(page, "#rolls", (point) => plantButton(page, point, 4));
  assert.equal(await text(page, "#planted"), "0");
  const { x, y } = await middle(page, "#rolls");
  await page.touchscreen.tap(x, y);
  assert.equal(await text(page, "#planted"), "1");
});

test("nor on the page that a link has opened", async () => {
  const page = await visit("", PLAIN);
  await doubleTap(page, "a[href='pipfold/']", async (point) => {
    await page.waitForURL("**/pipfold/");
    await opened(page);
    await plantButton(page, point, -10);
  });
  assert.equal(await text(page, "#planted"), "0");
  await page.locator("#planted").tap();
  assert.equal(await text(page, "#planted"), "1");
});

test("a result that appears by itself is out of reach for a moment", async () => {
  const page = await visitTray("?mode=house");
  await press(page, "Start");
  for (let turn = 0; turn < 12; turn++) {
    await playHastily(page);
    await press(page, "Skip ahead");
  }
  await changeSettings(page, { speed: "instant" });
  await watchReach(page, "#result button");
  await playHastily(page);
  await sees(page, "#verdict", "!");
  assert.deepEqual(await page.evaluate(() => window.reached), [false, false, false]);
  await page.getByRole("button", { name: "Play again" }).tap();
  await sees(page, "#totals", "You 0Pim 0");
});

test("Enter on the open flag finishes, whatever was pressed before", async () => {
  const page = await visitBoard();
  await rollRoute(page, best.slice(0, 2));
  await page.getByRole("button", { name: "Start over" }).click();
  await page.getByRole("button", { name: "Start over" }).focus();
  await rollRoute(page, detourOf(best) + best.slice(0, 3));
  await page.keyboard.press("Enter");
  assert.equal(await text(page, "#rolls"), "5");
  await rollRoute(page, best.slice(3));
  await page.keyboard.press("Enter");
  await page.getByLabel("2 stars of 3").waitFor();
});

test("Undo takes back Start over, after a reload too", async () => {
  const page = await visitBoard();
  await rollRoute(page, best.slice(0, -1));
  await press(page, "Start over");
  await page.reload();
  await opened(page);
  await page.keyboard.press("z");
  await rollRoute(page, best.at(-1));
  await page.getByLabel("3 stars of 3").waitFor();
});

test("abandoning a game asks first, and the menu ends in Done", async () => {
  const page = await visitTray("?mode=solo");
  await playHastily(page);
  await press(page, "Menu");
  assert.equal(await text(page, "#menu form > :last-child"), "Done");
  await doubleTap(page, "#new-game");
  await sees(page, "[role=alertdialog]", "Abandon this game?");
  await assertAccessible(page);
  for (const name of ["Keep playing", "Menu", "Abandon this game"]) await press(page, name);
  await page.keyboard.press("Enter");
  await page.getByRole("alertdialog").waitFor({ state: "detached" });
  await sees(page, "#prompt", "Turn 2 of 13.");
  for (const name of ["Menu", "Abandon this game", "Abandon it"]) await press(page, name);
  await sees(page, "#prompt", "Roll to begin.");
});

test("after Play again, Enter rolls", async () => {
  const page = await visitTray("?mode=solo");
  await fillCard(page);
  await press(page, "Play again");
  await page.keyboard.press("Enter");
  assert.equal(await text(page, "#roll"), "Roll (2 left)");
});

test("the keys work again once Solution or Help is closed", async () => {
  const page = await visitBoard();
  await page.locator("summary").click();
  await sees(page, "#solution", "Par is");
  await pause(page);
  await page.locator("summary").click();
  await rollRoute(page, best.slice(0, 2));
  assert.equal(await text(page, "#rolls"), "2");

  const tray = await visitTray();
  await tray.getByRole("button", { name: "Help" }).click();
  await tray.keyboard.press("Escape");
  await tray.keyboard.press("Space");
  assert.equal(await text(tray, "#roll"), "Roll (2 left)");
  assert.equal(await tray.locator("dialog[open]").count(), 0);
});

test("the hold keys need no Shift on a French keyboard, nor H a Latin one", async () => {
  const page = await visitTray();
  await press(page, "Roll");
  const input = await page.context().newCDPSession(page);
  for (const [code, key] of Object.entries({ Digit1: "&", Digit2: "é", Digit4: "'", KeyH: "р" })) {
    await input.send("Input.dispatchKeyEvent", { type: "keyDown", code, key });
  }
  assert.deepEqual((await readTray(page)).held, [true, true, false, true, false]);
  await sees(page, "#advice", "expect");
});
