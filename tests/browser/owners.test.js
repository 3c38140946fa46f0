// A family shares one tablet, through the real pages. family.test.js tries the rest at random.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  MINE,
  NOT_MINE,
  PASSWORD,
  catchUp,
  giveAge,
  go,
  keepCode,
  progressOn,
  signIn,
  signOut,
  signUp,
  submit,
  unfold,
} from "./accounts.js";
import {
  assertAccessible,
  changeSettings,
  copied,
  leaveAndComeBack,
  openHostedSite,
  openTab,
  opened,
  press,
  sees,
} from "./browser.js";
import { TODAY } from "./bundle.js";
import { openRoom } from "./friends.js";
import { fillCard, playHastily, playTurns, rollRoute } from "./players.js";
import { cutOffServer, reconnectServer } from "./stored.js";

const { bundle, root, visit, close } = await openHostedSite();
after(close);

const tray = bundle.pipmill(["pipfold", "solve", "--date", TODAY]);
const { route } = bundle.pipmill(["pipstep", "solve", "--date", TODAY]);
const players = (...args) => bundle.pipmill(["players", ...args]);
const endSessions = (name) => ["ban", "unban"].forEach((command) => players(command, name));
const tablet = () => visit("", { failing: true });
const loseAnswer = (request) => request.fetch().then(() => request.abort());

async function finishBoard(page) {
  await go(page, "pipstep/");
  await rollRoute(page, route);
  await sees(page, "#verdict", "Right on par!");
}

async function assertBoards(page, boards) {
  await go(page, "progress/");
  await sees(page, "#summary", boards ? "1 Pipstep board and 0 Pipfold games" : "no game yet");
}

test("whoever signs up again after their account has gone takes their games along", async () => {
  const page = await tablet();
  await finishBoard(page);
  await signUp(page, "Phoenix", MINE);
  players("delete", "Phoenix");
  await catchUp(page);
  await sees(page, "#ended p:visible", "Phoenix's account is gone");
  await giveAge(page, "May", "1990");
  await submit(page, "Make my account", { name: "Phoenix", password: PASSWORD });
  await keepCode(page);
  await sees(page, "[role=alertdialog]", /Phoenix, whose account is gone.*1 Pipstep board/);
  await assertAccessible(page);
  await press(page, MINE);
  await catchUp(page);
  assert.equal(players("show", "Phoenix").plays[0].route, route);
  await assertBoards(page, 1);
});

test("a child's tray stays the child's, and is not the parent's ranked try", async () => {
  const page = await tablet();
  await signUp(page, "Parent");
  await signOut(page);
  await giveAge(page, "May", "2019");
  await sees(page, "h2:visible", "Play on without an account");
  await go(page, "progress/account/");
  await press(page, "Sign up");
  await sees(page, "h2:visible", "Play on without an account");
  await go(page, "pipfold/");
  await fillCard(page);
  const childs = await page.locator("#verdict").innerText();

  await signIn(page, "Parent", NOT_MINE);
  await go(page, "pipfold/");
  await playTurns(page, tray.games.otis);
  await signOut(page);
  await assertAccessible(page);
  assert.deepEqual(
    players("show", "Parent").plays.map(({ score }) => score),
    [tray.par],
  );
  await go(page, "pipfold/");
  await sees(page, "#verdict", childs);
  await page.clock.setFixedTime(`${TODAY}T13:01Z`);
  await giveAge(page, "May", "1990");
  await sees(page, "h2:visible", "Choose a name");
});

test("someone who sits down under an ended session is told first, and keeps what they play", async () => {
  const page = await tablet();
  await signUp(page, "Absent");
  endSessions("Absent");
  await go(page, "pipfold/");
  await sees(page, "[role=alertdialog]", "Absent has been signed out");
  await assertAccessible(page);
  await Promise.all([page.waitForEvent("load"), press(page, "Play as a guest")]);
  await playTurns(page, tray.games.hazel);
  await signUp(page, "Visitor", MINE);
  await signOut(page);
  await signIn(page, "Absent");
  await assertBoards(page, 0);
  const scores = (name) => players("show", name).plays.map(({ score }) => score);
  assert.deepEqual([scores("Visitor"), scores("Absent")], [[tray.house.hazel], []]);
});

test("the owner may play on under an ended session, and it ranks once they sign in", async () => {
  const page = await tablet();
  await signUp(page, "Stayer");
  endSessions("Stayer");
  await go(page, "pipstep/");
  await press(page, "Play on as them");
  await rollRoute(page, route);
  await sees(page, ".standing", "You are signed out.");
  await signUp(page, "Next");
  await assertBoards(page, 0);
  await signOut(page);
  await signIn(page, "Stayer");
  assert.equal(players("show", "Stayer").plays[0].route, route);
});

test("a deleted account's games go to nobody who does not ask for them", async () => {
  const page = await tablet();
  await signUp(page, "Sibling");
  await signOut(page);
  await signUp(page, "Quitter");
  await finishBoard(page);
  await go(page, "progress/account/");
  await unfold(page, "Delete your account");
  await submit(page, "Delete my account", { password: PASSWORD });
  await press(page, NOT_MINE);
  await signIn(page, "Sibling", NOT_MINE);
  assert.deepEqual([await progressOn(page), players("show", "Sibling").progress], [{}, {}]);
  await signOut(page);
  await press(page, "These are mine");
  await press(page, MINE);
  await assertBoards(page, 1);
});

test("signing out works with no network, and the cookie that it leaves is of no use", async () => {
  const page = await tablet();
  await signUp(page, "Offline");
  await cutOffServer(page);
  await finishBoard(page);
  await go(page, "progress/account/");
  await page.context().setOffline(true);
  await press(page, "Sign out");
  await sees(page, "#news", "You have signed out.");
  await page.context().setOffline(false);
  await assertBoards(page, 0);

  await cutOffServer(page, /\/sessions$/);
  await go(page, "pipfold/?mode=friend");
  const friend = await visit(`pipfold/?room=${await openRoom(page)}`);
  await sees(friend, "#prompt", /^\w+ \w+ begins/);
  assert.equal(players("show", "Offline").sessions_expire.length, 1);
  await reconnectServer(page);
  await Promise.all([page.waitForResponse("**/sessions"), go(page, "progress/account/")]);
  assert.deepEqual(players("show", "Offline").sessions_expire, []);
  await press(page, "Remove");
  await sees(page, "[role=alertdialog]", "Some are in no account, and will be lost");
  await press(page, "Keep them");
  await signIn(page, "Offline", NOT_MINE);
  assert.equal(players("show", "Offline").plays[0].route, route);
});

test("the games of an ended session can be put away, and removed", async () => {
  const page = await tablet();
  await signUp(page, "Lodger");
  await finishBoard(page);
  await catchUp(page);
  endSessions("Lodger");
  await go(page, "progress/account/");
  await press(page, "Put their games away");
  await press(page, "Remove");
  await sees(page, "[role=alertdialog]", "Their account had them all");
  await press(page, "Remove them");
  await page.waitForFunction(() => localStorage.length === 0);
});

test("games from after a backup reach the restored server, though their owner had signed out", async () => {
  const page = await tablet();
  await signUp(page, "Survivor");
  players("backup", "earlier.db");
  await finishBoard(page);
  await go(page, "pipfold/");
  await fillCard(page);
  await go(page, "pipfold/?mode=solo");
  await playHastily(page);
  await signOut(page);
  const { progress, plays } = players("show", "Survivor");
  // With the file lost, so is the solo game's secret tray.
  bundle.write("players.db", "");
  players("restore", "earlier.db");
  assert.deepEqual(players("show", "Survivor").progress, {});
  await signIn(page, "Survivor");
  await catchUp(page);
  const restored = players("show", "Survivor");
  assert.deepEqual([restored.progress, restored.plays.length], [progress, plays.length]);

  await go(page, "pipfold/?mode=solo");
  await press(page, "Roll");
  await sees(page, "[role=alertdialog]", "It no longer has this game.");
  assert.deepEqual(await page.locator("[role=alertdialog] button").allInnerTexts(), ["Play on"]);
  await press(page, "Play on");
  await sees(page, "#heading", "Not for the leaderboard");
});

test("a game in hand and the settings stay with their owner", async () => {
  const page = await tablet();
  await signUp(page, "First");
  await go(page, "pipfold/?mode=solo");
  await changeSettings(page, { contrast: true });
  await playHastily(page);
  await sees(page, "#prompt", "Turn 2 of 13");
  const solo = await openTab(page);
  await signOut(page);
  await sees(solo, "#prompt", "Roll to begin.");
  await solo.close();
  await page.locator(":root:not([data-contrast])").waitFor();
  await signUp(page, "Second");
  assert.deepEqual(players("show", "Second").progress, {});
  await go(page, "pipfold/?mode=solo");
  await fillCard(page, 3);
  await signOut(page);
  await signIn(page, "First");
  await go(page, "pipfold/?mode=solo");
  await sees(page, ":root[data-contrast] #prompt", "Turn 2 of 13");
});

test("a seat in a room stays with its owner, and the next one's tab does not take the other", async () => {
  const page = await tablet();
  await signUp(page, "Host");
  const room = await openTab(page, `${root}pipfold/?mode=friend`);
  const code = await openRoom(room);
  await signOut(page);
  await sees(room, "#setup", `The seat in room ${code} is with whoever`);
  await visit(`pipfold/?room=${code}`);
  await signIn(page, "Host");
  await sees(room, "#prompt", "Roll to begin");
});

test("nothing that one player typed is left for the next", async () => {
  const page = await tablet();
  const typed = () =>
    page.locator("input").evaluateAll((fields) => fields.map(({ value }) => value).join(""));
  await giveAge(page, "May", "1990");
  const field = page.locator("#sign-up [name=password]");
  await press(page, "Show");
  assert.equal(await field.getAttribute("type"), "text");
  await submit(page, "Make my account", { name: "Typist", password: PASSWORD });
  await sees(page, "#code", "-");
  assert.equal(await copied(page, "Copy"), await keepCode(page));
  assert.equal(await field.getAttribute("type"), "password");

  await unfold(page, "Change your password");
  await page.locator("#change-password [name=password]").fill(PASSWORD);
  await press(page, "Sign out");
  await sees(page, "#news", "You have signed out.");
  assert.equal(await typed(), "");
  await page.locator("#sign-in [name=password]").fill(PASSWORD);
  await leaveAndComeBack(page, root, () => {});
  assert.equal(await typed(), "");
  await submit(page, "Sign in", { name: "Typsit", password: PASSWORD });
  await sees(page, "#sign-in [role=alert]", "wrong");
  assert.equal(await typed(), "Typsit");
});

test("a lost answer to a new password is found out, or else owned up to", async () => {
  const page = await tablet();
  const change = async (password, new_password) => {
    await go(page, "progress/account/");
    await unfold(page, "Change your password");
    await submit(page, "Change password", { password, new_password });
  };
  await page.route("**/accounts", loseAnswer);
  await signUp(page, "Unheard");
  await page.route("**/password", (request) => request.abort(), { times: 1 });
  await change(PASSWORD, "nine blue teapots");
  await sees(page, "#change-password [role=alert]", "That did not reach the server.");
  assert.ok(await page.locator("#lacks-code").isHidden());

  await page.route("**/password", loseAnswer, { times: 1 });
  await change(PASSWORD, "nine blue teapots");
  await sees(page, "#code:visible", "-");
  await page.reload();
  await opened(page);
  await sees(page, "#lacks-code:visible", "change your password");

  await page.route("**/{password,sessions}", loseAnswer);
  await change("nine blue teapots", "five red ladders");
  await sees(page, "#change-password [role=alert]", "may have worked or not");
  await page.unrouteAll();
  await change("five red ladders", "five red ladders");
  const recovery_code = await keepCode(page);
  assert.ok(await page.locator("#lacks-code").isHidden());
  await signOut(page);
  await press(page, "I forgot my password");
  await submit(page, "Set the new password", {
    name: "Unheard",
    recovery_code,
    new_password: PASSWORD,
  });
  await keepCode(page);
});
