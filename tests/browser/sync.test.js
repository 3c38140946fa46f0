// Progress on two devices, through the game server.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { MINE, catchUp, go, progressOn, recordsOn, signIn, signUp } from "./accounts.js";
import { changeSettings, downloaded, openHostedSite, openTab, press, sees } from "./browser.js";
import { LAUNCH, TODAY } from "./bundle.js";
import {
  detourOf,
  fillCard,
  playHastily,
  playTurns,
  readyForOffline,
  rollRoute,
} from "./players.js";
import { importOn } from "./stored.js";
import { addPast } from "./years.js";

const { bundle, root, visit, close } = await openHostedSite();
after(close);

const tray = bundle.pipmill(["pipfold", "solve", "--date", TODAY]);
const routeOn = (date) => bundle.pipmill(["pipstep", "solve", "--date", date]).route;
const device = (options) => visit("", { failing: true, ...options });

async function twoDevices(name) {
  const [phone, laptop] = [await device(), await device()];
  await signUp(phone, name);
  await signIn(laptop, name);
  return [phone, laptop];
}

/** Syncs each in turn, and checks that they then agree and have nothing more to say. */
async function assertAgreed(one, other) {
  for (const page of [one, other, one]) assert.equal(await catchUp(page), undefined);
  const cursor = (page) =>
    page.evaluate(() => import("/progress/sync.js").then((sync) => sync.recallLedger().cursor));
  const before = await cursor(one);
  for (const page of [other, one]) await catchUp(page);
  assert.deepEqual([await cursor(one), await cursor(other)], [before, before]);
  assert.deepEqual(await progressOn(one), await progressOn(other));
}

test("two devices agree after one has played offline", async () => {
  const phone = await device({ serviceWorkers: "allow", now: "2027-04-05T12:00Z" });
  await go(phone, "pipfold/");
  await fillCard(phone);
  await phone.clock.setFixedTime(`${TODAY}T12:00Z`);
  await signUp(phone, "Traveller", MINE);
  const laptop = await device();
  await go(laptop, `pipstep/?date=${LAUNCH}`);
  await rollRoute(laptop, routeOn(LAUNCH));
  await signIn(laptop, "Traveller", MINE);

  while (!(await phone.evaluate(readyForOffline, "2027-04-09"))) await phone.waitForTimeout(50);
  await phone.context().setOffline(true);
  await go(phone, "pipfold/");
  // Chromium lets a page that is closing reach the network after all, so these stay open.
  const [board, solo] = [
    await openTab(phone, `${root}pipstep/`),
    await openTab(phone, `${root}pipfold/?mode=solo`),
  ];
  await rollRoute(board, routeOn(TODAY));
  await changeSettings(board, { numbers: true });
  await fillCard(solo);
  await playTurns(phone, tray.games.pim);
  await sees(phone, ".standing", "will be sent");

  await go(laptop, "pipstep/");
  await rollRoute(laptop, detourOf(routeOn(TODAY)) + routeOn(TODAY));
  await press(laptop, "Finish");
  await changeSettings(laptop, { contrast: true });
  await go(laptop, "pipfold/");
  await playTurns(laptop, tray.games.otis);
  await catchUp(laptop);

  await phone.context().setOffline(false);
  await sees(phone, "#verdict", `You scored ${tray.par}`);
  await sees(phone, "#result", `came first, so a ${tray.house.pim} is kept as practice`);
  await sees(phone, ".standing", `Your ${tray.par} ranks 1 of 1.`);
  await assertAgreed(phone, laptop);
  for (const page of [phone, laptop]) {
    await page.locator(":root[data-numbers][data-contrast]").waitFor();
    await go(page, "pipfold/stats/");
    await sees(page, "#headlines", /Games3.*Streak2/);
    await go(page, "pipstep/");
    await page.getByLabel("3 stars of 3").waitFor();
    await go(page, "progress/");
    await sees(page, "#summary", "2 Pipstep boards and 3 Pipfold games");
  }
});

test("a game in hand moves between devices, with what was taken back", async () => {
  const [phone, laptop] = await twoDevices("Commuter");
  for (const page of [phone, laptop]) await go(page, "pipfold/");
  await playTurns(phone, tray.games.otis.slice(0, 5));
  await assertAgreed(phone, laptop);
  await press(laptop, "Undo");
  await assertAgreed(laptop, phone);
  await phone.locator(`[data-box=${tray.games.otis[4].box}] button`).press("Enter");
  await playTurns(phone, tray.games.otis.slice(5));
  await assertAgreed(phone, laptop);
  await sees(laptop, "#verdict", `You scored ${tray.par}`);
});

test("of two solo games in hand the further goes on, and Undo brings back the other", async () => {
  const [phone, laptop] = await twoDevices("Juggler");
  for (const page of [phone, laptop]) {
    await go(page, "pipfold/?mode=solo");
    await page.route("**/sync", (request) => request.abort());
  }
  await fillCard(phone, 2);
  await fillCard(laptop, 5);
  for (const page of [phone, laptop]) await page.unrouteAll();
  await assertAgreed(phone, laptop);
  await sees(phone, "#prompt", "You have another try.");
  await press(phone, "Undo");
  await fillCard(phone, 11);
  await sees(phone, "#verdict", "You scored");
  await assertAgreed(phone, laptop);
  assert.equal((await recordsOn(laptop)).length, 1);
});

test("an answer that is lost undoes nothing that was done since", async () => {
  const [phone, laptop] = await twoDevices("Unlucky");
  await go(phone, "pipfold/");
  await playHastily(phone);
  await phone.route("**/sync", (request) => request.fetch().then(() => request.abort()));
  assert.match(await catchUp(phone), /could not be reached/);
  await press(phone, "Undo");
  await phone.unrouteAll();
  await assertAgreed(phone, laptop);
  await sees(phone, "#roll", "2 left");
});

test("whatever the order of play, of syncs and of lost messages, all devices end with all of it", async () => {
  const devices = [...(await twoDevices("Shuffler")), await device()];
  await signIn(devices[2], "Shuffler");
  let seed = 1;
  const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const faults = [
    (request) => request.continue(),
    (request) => request.abort(),
    (request) => request.fetch().then(() => request.abort()),
  ];
  let fault = faults[0];
  for (const page of devices) await page.route("**/sync", (request) => fault(request));

  const [bestStars, games] = [{}, new Set()];
  for (let step = 0; step < 150; step++) {
    const [page, stars, id] = [devices[below(3)], 1 + below(3), `${below(40)}`];
    const key = `pipstep:other:2027-03-${10 + below(20)}:1`;
    bestStars[key] = Math.max(bestStars[key] ?? 0, stars);
    games.add(id);
    await page.evaluate(
      async ([key, stars, id, points]) => {
        const { mergeEntries } = await import("/progress/merge.js");
        const { BOXES } = await import("/pipfold/rules.js");
        const card = { boxes: Object.fromEntries(BOXES.map((box) => [box, points])), bonuses: 0 };
        mergeEntries({
          [key]: { route: "U".repeat(20 - stars), handedIn: true, stars },
          [`record:${id}`]: { id, date: "2027-03-10", card, rivals: {} },
        });
      },
      [key, stars, id, step],
    );
    fault = faults[below(3)];
    await catchUp(devices[below(3)]);
  }
  fault = faults[0];
  await catchUp(devices[2]);
  await assertAgreed(devices[0], devices[1]);
  await assertAgreed(devices[1], devices[2]);
  const [records, all] = [await recordsOn(devices[0]), await progressOn(devices[0])];
  const stars = Object.entries(all).flatMap(([key, { stars }]) => (stars ? [[key, stars]] : []));
  assert.deepEqual(Object.fromEntries(stars), bestStars);
  assert.deepEqual(records.map(({ id }) => id).sort(), [...games].sort());
});

test("ten years fit in a browser, an account and a file, and go up again after a restore", async (context) => {
  const DAYS = 3653;
  const phone = await visit("pipfold/", { failing: true });
  await playTurns(phone, tray.games.otis);
  await go(phone, "pipstep/");
  await rollRoute(phone, routeOn(TODAY));
  await phone.evaluate(addPast, [DAYS - 1, "shelf", TODAY]);
  await signUp(phone, "Veteran", "No, leave them");
  bundle.pipmill(["players", "backup", "copy.db"]);
  await press(phone, "These are mine");
  await press(phone, MINE);
  await catchUp(phone);
  const laptop = await device();
  await signIn(laptop, "Veteran");
  await assertAgreed(phone, laptop);
  const used = await laptop.evaluate(() => Object.entries(localStorage).flat().join("").length);
  // The least room that any browser gives is 5 MB, at two bytes each.
  assert.ok(used < 2_100_000, `${used} characters`);

  await go(laptop, "progress/");
  const [file, other] = [await downloaded(laptop, "Export progress"), await visit()];
  await importOn(root, other, file);
  await sees(other, "#summary", `${DAYS} Pipstep boards and ${DAYS} Pipfold games`);

  bundle.pipmill(["players", "restore", "copy.db"]);
  await catchUp(phone);
  await signIn(phone, "Veteran");
  const { progress, plays } = bundle.pipmill(["players", "show", "Veteran"]);
  assert.deepEqual([Object.keys(progress).length, plays.length], [3 * DAYS, 2]);
  const kept = JSON.stringify(progress).length;
  context.diagnostic(`browser: ${used} characters; account: ${kept} bytes; file: ${file.length}`);
});
