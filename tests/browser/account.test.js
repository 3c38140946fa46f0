// Accounts and leaderboards, on the game server.

import { noteTyped } from "./made-up.js";
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  MINE,
  PASSWORD,
  catchUp,
  giveAge,
  go,
  keepCode,
  signIn,
  signUp,
  submit,
  unfold,
} from "./accounts.js";
import {
  assertAccessible,
  changeSettings,
  downloaded,
  openHostedSite,
  press,
  sees,
} from "./browser.js";
import { TODAY } from "./bundle.js";
import { detourOf, fillCard, playHastily, playTurns, readTray, rollRoute } from "./players.js";
import { cutOffServer, importOn, reconnectServer } from "./stored.js";

const { bundle, root, visit, close } = await openHostedSite();
after(close);

const tray = bundle.pipmill(["pipfold", "solve", "--date", TODAY]);
const { route } = bundle.pipmill(["pipstep", "solve", "--date", TODAY]);
const dataOf = (name) => bundle.pipmill(["players", "show", name]);

async function newPlayer(name) {
  const page = await visit("", { failing: true });
  await signUp(page, name);
  return page;
}

test("a child plays on, and nothing is sent, nor their age kept", async () => {
  const asked = [];
  const prepare = (page) => page.on("request", (request) => asked.push(request.url()));
  const page = await visit("", { prepare });
  await page.getByRole("link", { name: "Sign in or sign up" }).waitFor();
  await giveAge(page, "April", "2014");
  await sees(page, "h2:visible", "Play on without an account");
  await assertAccessible(page);
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), [
    "pipmill:/:device/turned-away",
  ]);
  await go(page, "pipstep/");
  await rollRoute(page, route);
  await page.locator("#result").getByRole("link", { name: "How others did" }).waitFor();
  assert.deepEqual(
    asked.filter((url) => url.includes("/api/")),
    [],
  );
});

test("the forms say what is wrong, and a recovery code lets a player back in", async () => {
  const page = await visit("progress/account/", { failing: true });
  await assertAccessible(page);
  await giveAge(page, "March", "2014");
  await submit(page, "Make my account", { name: "0tis", password: PASSWORD });
  await sees(page, "#sign-up [role=alert]", "That name is taken, or looks too much like one");
  await submit(page, "Make my account", { name: "Ada", password: "short" });
  await sees(page, "#sign-up [role=alert]", "15 to 256");
  await assertAccessible(page);
  await submit(page, "Make my account", { password: PASSWORD });
  const firstCode = await keepCode(page);
  assert.equal(await page.evaluate(() => document.cookie), "");

  await unfold(page, "Change your password");
  await assertAccessible(page);
  await submit(page, "Change password", { password: PASSWORD, new_password: "nine blue teapots" });
  const code = await keepCode(page);
  await press(page, "Sign out");
  await sees(page, "#news", "You have signed out.");
  await submit(page, "Sign in", { name: "Ada", password: PASSWORD });
  await sees(page, "#sign-in [role=alert]", "The name or the password is wrong.");
  await press(page, "I forgot my password");
  const fields = { name: "Ada", recovery_code: firstCode, new_password: PASSWORD };
  await submit(page, "Set the new password", fields);
  await sees(page, "#recover [role=alert]", "recovery code is wrong");
  await submit(page, "Set the new password", { recovery_code: code });
  await keepCode(page);
  bundle.pipmill(["players", "rename", "Ada", "Player 9"]);
  noteTyped("Player 9");
  await page.reload();
  await sees(page, "h2", "Signed in as Player 9");
});

test("results from before signing up and after it reach the leaderboards", async () => {
  const early = await visit("pipfold/");
  await playTurns(early, tray.games.otis);
  await go(early, "pipstep/");
  await rollRoute(early, detourOf(route) + route);
  await press(early, "Finish");
  await press(early, "Play again");
  await rollRoute(early, route);
  await signUp(early, "Early", MINE);

  const late = await newPlayer("Late");
  await go(late, "pipstep/");
  await rollRoute(late, route);
  await sees(late, ".standing", "1 of 2 players made par.");
  await go(late, "pipfold/");
  await playTurns(late, tray.games.pim);
  await late.getByRole("button", { name: "Undo last box" }).waitFor();
  await sees(late, ".standing", `Your ${tray.house.pim} ranks 2 of 2.`);
  assert.ok(await late.getByRole("button", { name: "Undo last box" }).isHidden());

  await late.getByRole("link", { name: "Leaderboard", exact: true }).press("Enter");
  await sees(late, "#tray-board tbody", `1Early${tray.par}2Late${tray.house.pim}`);
  await sees(late, "#tray-board .own", "Late");
  await sees(late, "#board-results", /Made par50%Two stars50%.*2 players/);
  await assertAccessible(late);
  await late.getByRole("link", { name: "The day before" }).press("Enter");
  await sees(late, "#tray-board", "Nobody is on this board.");
});

test("players who are left out of a long tie show as a gap", async () => {
  const page = await visit("");
  const entries = [false, true].map((after_gap) => ({ rank: 1, name: "A", score: 9, after_gap }));
  await page.route("**/pipfold/solo", (route) => route.fulfill({ json: { entries } }));
  await go(page, "pipfold/leaderboards/");
  await page.locator("#solo-board tr:not(.after-gap) + .after-gap").waitFor();
});

test("a game with foresight is said to wait for review", async () => {
  const page = await newPlayer("Seer");
  const tomorrow = "2027-04-07";
  await go(page, `pipfold/?date=${tomorrow}`);
  await playTurns(page, bundle.pipmill(["pipfold", "solve", "--date", tomorrow]).games.ceiling);
  await catchUp(page);
  await sees(page, ".standing", "waits for review");
});

test("closing the page sends a result, and games that were only begun", async () => {
  const page = await newPlayer("Hasty");
  await go(page, "pipstep/");
  await rollRoute(page, detourOf(route) + route);
  await go(page, "pipfold/");
  await playHastily(page);
  await catchUp(page);
  const plays = () => Object.fromEntries(dataOf("Hasty").plays.map((play) => [play.of, play]));
  assert.deepEqual([plays().pipfold.game, plays().pipstep.score], [[], null]);
  await fillCard(page, 12);
  const score = Number((await page.locator("#verdict").innerText()).match(/\d+/));
  await page.goto("about:blank");
  for (let tries = 0; tries < 50 && !plays().pipfold.score; tries++) await page.waitForTimeout(100);
  assert.equal(plays().pipfold.score, score);
});

test("a device whose clock is days out still hands in the open day", async () => {
  const page = await visit("", { now: "2027-04-09T12:00Z" });
  await signUp(page, "Adrift");
  await go(page, `pipstep/?date=${TODAY}`);
  await rollRoute(page, route);
  await sees(page, ".standing", "players made par");
  await catchUp(page);
  assert.equal(dataOf("Adrift").plays[0].route, route);
});

test("the server rolls a solo game, and a lost answer buys no second roll", async () => {
  const page = await newPlayer("Soloist");
  await go(page, "pipfold/?mode=solo");
  await changeSettings(page, { sorted: true });
  await sees(page, "#heading", /^For the leaderboard/);
  await press(page, "Roll");
  await sees(page, "#roll", "2 left");
  let rolled;
  await page.route("**/solos/*", async (request) => {
    rolled = await (await request.fetch()).json();
    await request.abort();
  });
  await page.keyboard.press("1");
  await press(page, "Roll (2 left)");
  await press(page, "Wait");
  await page.unrouteAll();
  await page.reload();
  await sees(page, "#roll", "2 left");
  await page.keyboard.press("2");
  await press(page, "Roll (2 left)");
  await sees(page, "#roll", "1 left");
  const { faces, held } = await readTray(page);
  assert.deepEqual(faces, [...rolled.holds[0], ...rolled.throws[1]].sort());
  assert.equal(held.filter(Boolean).length, 1);

  await page.locator(".offer").first().press("Enter");
  await press(page, "Undo");
  await page.locator(".offer").last().press("Enter");
  await fillCard(page, 12);
  await press(page, "Undo last box");
  await page.locator(".offer").first().press("Enter");
  const score = (await page.locator("#verdict").innerText()).match(/\d+/);
  await press(page, "Play again");
  await catchUp(page);
  await go(page, "pipfold/leaderboards/");
  await sees(page, "#solo-board tbody", `1Soloist${score}`);
});

test("with the server down the games play on, and results are sent when it is back", async () => {
  const page = await newPlayer("Patient");
  await go(page, "pipfold/");
  const solo = await page.context().newPage();
  await solo.goto(`${root}pipfold/?mode=solo`);
  await playHastily(solo);
  await bundle.stop();
  await press(solo, "Roll");
  await press(solo, "Play on");
  await sees(solo, "#heading", "Not for the leaderboard");
  await solo.locator(".offer").first().press("Enter");
  await fillCard(solo, 11);
  await sees(solo, ".standing", "This device's dice do not rank.");
  await press(solo, "Play again");
  await playHastily(solo);
  await solo.close();
  await playTurns(page, tray.games.otis);
  await sees(page, ".standing", "will be sent while its day is open");

  await bundle.host(new URL(root).port);
  await page.clock.fastForward(60_000);
  await sees(page, ".standing", `Your ${tray.par} ranks 1 of`);
  const { plays, progress } = dataOf("Patient");
  assert.deepEqual(
    plays.map((play) => play.of),
    ["pipfold"],
  );
  assert.equal(Object.keys(progress).filter((key) => key.startsWith("record:")).length, 2);
});

test("a player is told why a game is not for the leaderboard", async () => {
  const page = await newPlayer("Curious");
  for (const [date, why] of [
    ["2027-04-05", "takes no more scores"],
    ["2027-04-09", "Come back on its day"],
  ]) {
    // The server goes by its own clock.
    await page.clock.setFixedTime(`${date}T23:00Z`);
    await go(page, `pipfold/?date=${date}`);
    await fillCard(page);
    await sees(page, ".standing", why);
  }
  await cutOffServer(page);
  await go(page, "pipfold/?date=2027-04-05");
  await sees(page, ".standing", "takes no more scores");
  // Only rolls get through, or else a sync might be the first to find that the session has ended.
  await cutOffServer(page, /\/api\/(?!v1\/solos)/);
  await go(page, "pipfold/?mode=solo");
  await playHastily(page);
  for (const command of ["ban", "unban"]) bundle.pipmill(["players", command, "Curious"]);
  await press(page, "Roll");
  await press(page, "Play on as them");
  await press(page, "Roll");
  await sees(page, "[role=alertdialog]", "You have been signed out.");
  await reconnectServer(page);
  await signIn(page, "Curious");
  await go(page, "pipfold/?mode=solo");
  await playHastily(page);
  await sees(page, "#heading", /^For the leaderboard/);
});

test("a player downloads their data and deletes the account, and the device keeps its games", async () => {
  const page = await newPlayer("Leaver");
  await go(page, "pipstep/");
  await rollRoute(page, route);
  await go(page, "pipfold/?date=2027-04-01");
  await fillCard(page);
  await go(page, "progress/account/");
  await sees(page, "#synced", "up to date");
  await unfold(page, "Download your data");
  const file = await downloaded(page, "Download my data");
  assert.equal(JSON.parse(file).plays[0].route, route);
  await unfold(page, "Delete your account");
  await submit(page, "Delete my account", { password: PASSWORD });
  await sees(page, "#news", "has been deleted");
  await press(page, MINE);
  assert.deepEqual(bundle.pipmill(["players", "list", "Leaver"]).players, []);
  await go(page, "progress/");
  await sees(page, "#summary", "1 Pipstep board and 1 Pipfold game");
  const other = await visit();
  await importOn(root, other, file);
  await sees(other, "#summary", "1 Pipstep board and 1 Pipfold game");
});
