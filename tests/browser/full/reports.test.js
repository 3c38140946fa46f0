// Plays from Chromium to the desk, by way of real nginx's access log and the night.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, changeSettings, openBrowser, opened, press, sees, until } from "../browser.js";
import { TODAY, exportBundle } from "../bundle.js";
import { detourOf, playTurns, readyForOffline, rollRoute } from "../players.js";
import { delivered, playsOf, startReporting } from "../reporting.js";
import { startNginx } from "./nginx.js";

const bundle = exportBundle();
const log = join(bundle.home, "logs/access.log");
mkdirSync(join(bundle.home, "logs"));
const nginx = await startNginx(bundle.folder, { accessLog: log });
const { visit, close } = await openBrowser(nginx.root);
after(() => close().then(nginx.close).then(bundle.remove));

const reportsLogged = () => readFileSync(log, "utf8").match(/v1\/played/g)?.length ?? 0;
const night = () => bundle.pipmill(["nightly", "--out", bundle.folder]).plays;

async function play(route, options) {
  const page = await visit("pipstep/", options);
  await rollRoute(page, route);
  return page;
}

/** Closes the tab as a player does, and waits for its report. */
async function closeTab(page) {
  const before = reportsLogged();
  await page.close({ runBeforeUnload: true });
  for (let tries = 0; reportsLogged() === before; await sleep(50)) assert.ok(tries++ < 200);
}

test("the desk shows exactly the plays that nginx logged", async () => {
  const early = await play("UDLR");
  await early.goto(nginx.root);
  const { route, game } = startReporting(bundle, 'logs = "logs"');

  const refuser = await visit("pipstep/");
  await changeSettings(refuser, { reports: false });
  await rollRoute(refuser, route);
  await sees(refuser, "#result", /./);
  await refuser.goto(nginx.root);
  assert.equal(reportsLogged(), 0);

  await delivered(await play(route));
  await closeTab(await play(route.slice(0, 4)));
  const returner = await play(route.slice(0, 2));
  const device = returner.context();
  await closeTab(returner);
  const folder = await visit("pipfold/");
  await playTurns(folder, game.slice(0, 3));
  await closeTab(folder);
  assert.equal(night().imported, 4);
  assert.deepEqual(playsOf(bundle), { pipstep: [3, 1, 1], pipfold: [1, 0] });

  renameSync(log, `${log}.1`);
  nginx.reopenLog();
  while (!existsSync(log)) await sleep(20);
  execFileSync("gzip", [`${log}.1`]);

  const again = await device.newPage();
  await again.goto(`${nginx.root}pipstep/`);
  await rollRoute(again, route.slice(2));
  await delivered(again);

  // This one plays both games with no network, and is on the home page when it returns.
  const traveller = await visit("", { serviceWorkers: "allow", failing: true });
  await until(traveller, readyForOffline, "2027-04-09");
  // Chromium lets a closing page's requests past its own offline mode.
  await nginx.close();
  const before = reportsLogged();
  await traveller.goto(`${nginx.root}pipstep/`);
  await rollRoute(traveller, detourOf(route) + route);
  await press(traveller, "Finish");
  await traveller.goto(`${nginx.root}pipfold/`);
  await playTurns(traveller, game);
  await traveller.goto(nginx.root);
  await opened(traveller);
  await nginx.start();
  assert.equal(reportsLogged(), before);
  await traveller.evaluate(() => dispatchEvent(new Event("online")));
  await delivered(traveller);

  assert.deepEqual([night().imported, night().files], [3, 0]);
  assert.deepEqual(playsOf(bundle), { pipstep: [4, 3, 2], pipfold: [2, 1] });
  assert.equal(bundle.pipmill(["status"]).healthy, true);

  const desk = await bundle.desk();
  const page = await visit(undefined, { viewport: DESKTOP, allowed: [new URL(desk).origin] });
  await page.goto(desk);
  await page.getByRole("link", { name: "Players" }).press("Enter");
  await sees(page, "main", "6 plays");
  const rows = await page
    .locator("tbody tr", { has: page.locator(`[href$="${TODAY}"]`) })
    .allInnerTexts();
  assert.equal(rows.length, 2);
  assert.match(rows[0], /\t4\t25%\t50%\t/, "boards: plays, gave up, at par");
  assert.match(rows[1], /\t2\t50%\t/, "trays: plays, gave up");
});
