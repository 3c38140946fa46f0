// What browsers stored with each release, kept in tests/fixtures/, and opened on today's pages.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { catchUp, go, signIn, signOut } from "./accounts.js";
import { openBrowser, sees } from "./browser.js";
import { exportFixture } from "./bundle.js";
import { assertSameResult, takeRounds } from "./friends.js";
import { FIXTURE_DAY, cutOffServer, holding, importOn, shownOn } from "./stored.js";

// 0.1.0 has no such folder: upgrade.test.js plays on its pages instead.
const releases = readdirSync("tests/fixtures").filter((name) =>
  existsSync(`tests/fixtures/${name}/browser`),
);
assert.notDeepEqual(releases, []);

for (const release of releases) {
  const bundle = exportFixture(`tests/fixtures/${release}`, FIXTURE_DAY);
  const root = await bundle.host();
  const { visit, close } = await openBrowser(root);
  after(() => close().then(bundle.remove));

  const fileOf = (name) => `tests/fixtures/${release}/browser/${name}.json`;
  const read = (name) => JSON.parse(readFileSync(fileOf(name), "utf8"));
  const { shown, room, soloScore } = read("answers");

  const open = (options) => visit("", { now: `${FIXTURE_DAY}T12:00Z`, failing: true, ...options });
  const openHolding = (name, options) => open({ ...holding(read(name), root), ...options });
  const assertShows = async (page, name) =>
    assert.deepEqual(await shownOn(page, Object.keys(shown[name])), shown[name]);

  for (const name of ["guest", "session-ended", "signed-in"]) {
    test(`${release}: the ${name} browser shows all its games, with no server`, async () => {
      await assertShows(await openHolding(name, { prepare: cutOffServer }), name);
    });
  }

  test(`${release}: a returning player is not greeted as a new one`, async () => {
    if (!bundle.read("collections/index").collections.some(({ name }) => name === "lessons")) {
      bundle.pipmill(["collection", "lessons"]);
      bundle.pipmill(["collection", "release", "lessons"]);
      bundle.pipmill(["export", "--out", bundle.folder]);
    }
    await sees(await open(), "#offer", "New here?");
    // The script that moves their older games is slower to come than the list of collections.
    const prepare = (page) => page.route("**/upgrade.js", () => {});
    const page = await openHolding("guest", { prepare });
    await page.locator(".with-collections:not([hidden])").first().waitFor();
    assert.equal(await page.locator("#offer").isVisible(), false);
  });

  for (const name of ["progress-export", "account-download"]) {
    test(`${release}: the ${name} is imported whole`, async () => {
      const page = await open();
      await importOn(root, page, readFileSync(fileOf(name)));
      await assertShows(page, name);
    });
  }

  test(`${release}: a browser is still signed in, and sends what was waiting`, async () => {
    const page = await openHolding("signed-in");
    assert.equal(await catchUp(page), undefined);
    await go(page, "pipfold/leaderboards/");
    await sees(page, "#solo-board tbody", `1Player Four${soloScore}`);

    const elsewhere = await open();
    await signIn(elsewhere, "Player Four");
    await assertShows(elsewhere, "signed-in");
  });

  test(`${release}: two browsers keep their seats, and finish their room's game`, async () => {
    const pages = [await openHolding("guest"), await openHolding("signed-in")];
    for (const page of pages) await go(page, `pipfold/?room=${room}`);
    await takeRounds(pages, 11);
    await assertSameResult(...pages);
  });

  // It comes last, since it ends the fixture's session.
  test(`${release}: a game that was put aside comes back to its owner`, async () => {
    const page = await openHolding("signed-in");
    await signOut(page);
    await signIn(page, "Player Three");
    await assertShows(page, "session-ended");
  });
}
