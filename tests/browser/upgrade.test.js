// Games played on the pages of version 0.1.0, and then opened on today's. It needs that commit.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { changeSettings, copied, openFaultySite, opened, press, sees } from "./browser.js";
import { LAUNCH, NEW_BOARD } from "./bundle.js";
import { detourOf, fillCard, playHastily, readTray, rollRoute, seat } from "./players.js";

const RELEASE = "c10790b";

const { bundle, host, root, visit, close } = await openFaultySite();
after(close);

const routeOn = (date) => bundle.read(`pipstep/solutions/${date}`).route;

/** A copy of the bundle, with those of the release's files that `paths` match. */
function withReleased(name, ...paths) {
  const folder = join(bundle.folder, `../${name}`);
  cpSync(bundle.folder, folder, { recursive: true });
  const input = execFileSync("git", ["archive", `${RELEASE}:publisher/site`, ...paths]);
  execFileSync("tar", ["-x", "-C", folder], { input });
  return folder;
}

test("everything that 0.1.0's pages stored is read whole", async () => {
  host.folder = withReleased("released");
  const [replayed, retitled, replaced] = ["2027-03-30", "2027-03-31", "2027-04-01"];
  const page = await visit(`pipstep/?date=${LAUNCH}`);
  const open = (path) => page.goto(root + path).then(() => opened(page));
  assert.equal(await page.locator("link[rel=manifest]").count(), 0);

  const long = detourOf(routeOn(LAUNCH)) + routeOn(LAUNCH);
  await rollRoute(page, long);
  await press(page, "Finish");
  await changeSettings(page, { numbers: true, sound: false });
  await open(`pipstep/?date=${replayed}`);
  await rollRoute(page, routeOn(replayed));
  const line = await copied(page, "Copy result");
  await press(page, "Play again");
  for (const date of [retitled, replaced]) {
    await open(`pipstep/?date=${date}`);
    await rollRoute(page, routeOn(date).slice(0, 3));
  }
  await open("pipfold/");
  await fillCard(page);
  const trayLine = await copied(page, "Copy result");
  await changeSettings(page, { dice: "Walnut" });
  await open(`pipfold/?date=${retitled}`);
  await fillCard(page, 4);
  await open("pipfold/?mode=pass");
  await seat(page, ["Max", "Max"]);
  await fillCard(page, 3);
  await open("pipfold/?mode=solo");
  await press(page, "Roll");
  await page.keyboard.press("2");
  const dice = await readTray(page);
  await open("pipfold/stats/");
  await sees(page, "#earned", "of");
  const stats = await page.locator("main").innerText();

  host.mend();
  bundle.correct(retitled, "A typo", "--title", "Wednesday");
  bundle.correct(replaced, "A repeat", ...NEW_BOARD);
  await open("pipfold/stats/");
  await sees(page, "#earned", "of");
  assert.equal(await page.locator("link[rel=manifest]").count(), 1);
  assert.equal(await page.locator("main").innerText(), stats);
  await open("pipfold/?mode=solo");
  assert.deepEqual(await readTray(page), dice);
  await page.locator(":root[data-numbers][data-dice=walnut]:not([data-sound])").waitFor();
  await open("pipfold/?mode=pass");
  await sees(page, "#prompt", "Max is next.");
  await open("pipfold/");
  assert.equal(await copied(page, "Copy result"), trayLine);
  await open(`pipfold/?date=${retitled}`);
  await sees(page, "#prompt", "Turn 5 of 13.");
  await open(`pipstep/?date=${LAUNCH}`);
  await page.getByLabel("2 stars of 3").waitFor();
  assert.equal(await copied(page, "Copy my moves"), long);
  await open(`pipstep/?date=${replayed}`);
  assert.equal(await copied(page, "Copy result"), line);
  await open(`pipstep/?date=${retitled}`);
  await sees(page, "#rolls", /^3$/);
  await open(`pipstep/?date=${replaced}`);
  await sees(page, "#rolls", /^0$/);
  await sees(page, "#correction", "This is a new board");
});

test("today's scripts run in pages that a studio has kept from 0.1.0", async () => {
  host.folder = withReleased("kept", "pipstep/index.html", "pipfold/index.html");
  const page = await visit(`pipstep/?date=${LAUNCH}`);
  await rollRoute(page, routeOn(LAUNCH));
  await page.getByLabel("3 stars of 3").waitFor();
  await page.goto(`${root}pipfold/`);
  await playHastily(page);
  await sees(page, "#prompt", "Turn 2 of 13.");
});
