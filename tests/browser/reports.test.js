// What the pages report of first tries, and what they never do.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  assertAccessible,
  changeSettings,
  downloaded,
  openSite,
  opened,
  press,
  sees,
} from "./browser.js";
import { TODAY } from "./bundle.js";
import { detourOf, firstRoll, playTurns, rollRoute } from "./players.js";
import { delivered, leave, playsOf, startReporting } from "./reporting.js";

const { bundle, root, visit, close } = await openSite();
after(close);

/** A new player's page, with the tokens that it has sent and the rows of its events. */
async function watch(path, { prepare, ...options } = {}) {
  const [tokens, rows] = [[], []];
  const page = await visit(path, {
    ...options,
    async prepare(page) {
      await page.exposeFunction("told", (row) => rows.push(row));
      await page.addInitScript(() =>
        addEventListener("pipmill:played", ({ detail }) => window.told(detail)),
      );
      page.context().on("request", (request) => {
        tokens.push(...(request.url().match(/(?<=v1\/played\?).*/) ?? []));
      });
      await prepare?.(page);
    },
  });
  /** Leaves the page, and gives the moves of every report so far. */
  async function reported() {
    await leave(page);
    await delivered(page);
    return [...new Set(tokens)].map((token) => token.split("_")[7]);
  }
  return { page, tokens, rows, reported };
}

const storedOn = (page) => page.evaluate(() => Object.keys(localStorage).join());

function importAfresh(log) {
  bundle.pipmill(["plays", "clear", "--all"]);
  assert.equal(bundle.pipmill(["plays", "import", "-"], log).bad, 0);
  return playsOf(bundle);
}

let [route, game] = [];

test("nothing is reported until the studio turns that on", async () => {
  const { page, rows, reported } = await watch("pipstep/");
  await rollRoute(page, "UDLR");
  assert.deepEqual([await reported(), rows], [[], []]);
  assert.equal(await page.locator("[name=reports]").count(), 0);
  assert.doesNotMatch(await storedOn(page), /report/);
  ({ route, game } = startReporting(bundle));
});

test("a board is reported when it is left and when it is first finished", async () => {
  const { page, tokens, rows, reported } = await watch("pipstep/");
  assert.deepEqual(await reported(), []);
  await rollRoute(page, route.slice(0, 3));
  assert.deepEqual(await reported(), [route.slice(0, 3)]);
  await press(page, "Start over");
  const longer = detourOf(route) + route;
  await rollRoute(page, longer);
  await press(page, "Finish");
  await delivered(page);
  assert.equal(tokens.length, 2, "a finish does not wait for the player to leave");

  await page.reload();
  await press(page, "Play again");
  await rollRoute(page, route);
  assert.deepEqual(await reported(), [route.slice(0, 3), longer]);
  assert.ok(tokens.every((token) => /^[\w.-]+$/.test(token)));
  const { player, time } = rows[1];
  assert.deepEqual(rows[1], { player, date: TODAY, number: 9, revision: 1, time, route: longer });
  assert.deepEqual(importAfresh(tokens.toReversed().join("\n")).pipstep, [1, 1, 0]);
  assert.equal(bundle.pipmill(["plays", "import", "-"], JSON.stringify(rows)).imported, 0);

  // The id is for this alone, so the player's own export has another.
  await page.goto(`${root}progress/`);
  await opened(page);
  const file = await downloaded(page, "Export progress");
  assert.ok(!`${file}`.includes(player));
  assert.deepEqual(importAfresh(file).pipstep, [1, 1, 0]);
});

test("a tray's reports go on from each other, and practice has none", async () => {
  const { page, tokens, rows, reported } = await watch("pipfold/");
  const [first, second, ...rest] = game;
  await playTurns(page, [first, { ...second, box: rest[0].box }]);
  assert.equal((await reported()).length, 1);
  assert.deepEqual([rows[0].game, importAfresh(tokens[0]).pipfold], [[first], [1, 0]]);
  await press(page, "Undo");
  await page.locator(`[data-box=${second.box}] button`).press("Enter");
  await playTurns(page, rest);
  await delivered(page);
  assert.deepEqual([rows[1].game, importAfresh(tokens.join("\n")).pipfold], [game, [1, 1]]);

  await page.goto(`${root}pipfold/?mode=practice`);
  await playTurns(page, [firstRoll("chance"), firstRoll("ones")]);
  assert.equal((await reported()).length, 2);
  await page.goto(`${root}progress/`);
  await opened(page);
  assert.deepEqual(importAfresh(await downloaded(page, "Export progress")).pipfold, [1, 1]);
  assert.equal(
    bundle.pipmill(["plays", "report"]).trays[0].best,
    bundle.read(`pipfold/${TODAY}`).par,
  );
});

test("a report outlasts a failing host and a tab that was killed", async () => {
  const { page, tokens, rows, reported } = await watch("pipstep/", { failing: true });
  await page.route(/v1\/played/, (route) => route.fulfill({ status: 503 }));
  await rollRoute(page, route.slice(0, 2));
  await Promise.all([page.waitForResponse(/v1\/played/), leave(page)]);
  await page.unrouteAll();
  assert.deepEqual([await reported(), tokens.length, rows.length], [[route.slice(0, 2)], 2, 1]);

  await rollRoute(page, route[2]);
  const storageState = await page.context().storageState();
  const next = await watch("", { storageState });
  await delivered(next.page);
  assert.equal(next.rows[0].route, route.slice(0, 3));
});

test("a game that has had a hint, advice or its solution is not reported", async () => {
  const past = "2027-04-01";
  const solution = bundle.read(`pipstep/solutions/${past}`).route;
  const hinted = await watch(`pipstep/?date=${past}`);
  await rollRoute(hinted.page, solution[0]);
  await press(hinted.page, "Hint");
  await hinted.page.waitForFunction(() => Object.values(localStorage).join().includes("unaided"));
  await rollRoute(hinted.page, solution.slice(1));
  await sees(hinted.page, "#result", /./);
  assert.deepEqual(await hinted.reported(), []);

  const shown = await watch(`pipstep/?date=${past}#solution`);
  await sees(shown.page, "#solution-body button", /./);
  await shown.page.goto(`${root}pipstep/?date=${past}`);
  await rollRoute(shown.page, solution);
  await sees(shown.page, "#result", /./);
  assert.deepEqual(await shown.reported(), []);

  const advised = await watch("pipfold/");
  await press(advised.page, "Roll");
  await advised.page.locator("#advise").press("Enter");
  await advised.page.waitForFunction(() => Object.values(localStorage).join().includes("advised"));
  assert.deepEqual(await advised.reported(), []);
});

test("the page says what is sent, and the player or their browser can refuse", async () => {
  const { page, reported } = await watch("");
  await sees(page, "footer p:visible", "under a random id");
  await page.goto(`${root}pipstep/`);
  await rollRoute(page, route[0]);
  assert.match(await storedOn(page), /reporter/);
  await press(page, "Settings");
  await sees(page, "label", "the day, your moves");
  await assertAccessible(page);
  await press(page, "Close");
  await changeSettings(page, { reports: false });
  await rollRoute(page, route.slice(1));
  await page.goto(`${root}pipfold/`);
  await playTurns(page, game.slice(0, 2));
  assert.deepEqual(await reported(), []);
  assert.doesNotMatch(await storedOn(page), /report/);

  const prepare = (page) => page.addInitScript(() => (navigator.globalPrivacyControl = true));
  const other = await watch("pipstep/", { prepare });
  await rollRoute(other.page, route);
  assert.deepEqual([await other.reported(), other.rows], [[], []]);
  const box = other.page.locator("[name=reports]");
  assert.deepEqual([await box.isChecked(), await box.isDisabled()], [false, true]);
});

test("a preview reports nothing", async () => {
  bundle.pipmill(["export", "--preview", "--out", "host/preview"]);
  const preview = root.replace("games/", "preview/");
  const { page, reported } = await watch(undefined, { allowed: [preview] });
  await page.goto(`${preview}pipstep/`);
  await rollRoute(page, route);
  await sees(page, "#result", /./);
  assert.deepEqual(await reported(), []);
});
