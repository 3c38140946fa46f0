// Playing a friend online, when nothing goes wrong with the network.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { go, recordsOn as records, signUp, submit } from "./accounts.js";
import {
  assertAccessible,
  changeSettings,
  copied,
  openHostedSite,
  openSite,
  openTab,
  press,
  sees,
} from "./browser.js";
import { assertSameResult, cardOnPage, meet, openRoom, takeRounds, takeTurn } from "./friends.js";
import { hold, readTray } from "./players.js";

const { root, visit, close } = await openHostedSite();
const [hasty, plain] = [await openHostedSite("--forfeit-after", "6"), await openSite()];
after(() => Promise.all([close(), hasty.close(), plain.close()]));

const LOBBY = "pipfold/?mode=friend";

async function leave(page) {
  for (const name of ["Menu", "Leave the room"]) await press(page, name);
}

test("a friend comes by the link or the code, and a third visitor finds the room full", async () => {
  const host = await visit("pipfold/");
  await host.getByRole("link", { name: "Friend" }).press("Enter");
  await sees(host, "h2", "Play a friend online");
  await assertAccessible(host);
  const code = await openRoom(host);
  assert.equal(await copied(host, "Copy the link"), `${root}pipfold/?room=${code}`);
  await sees(host, "#setup", "5:00 for every move");
  await assertAccessible(host);

  const friend = await visit(LOBBY);
  await submit(friend, "Join", { room: "K7" });
  await sees(friend, "[role=alert]", "four letters and digits");
  await submit(friend, "Join", { room: ` ${[...code.toLowerCase()].join(" ")}` });
  await sees(friend, "#room-status", new RegExp(`^Room ${code} · You are \\w+ \\w+$`));
  await sees(host, "#prompt", "Roll to begin");
  assert.deepEqual([await host.title(), await friend.title()], ["Your turn · Pipfold", "Pipfold"]);
  await assertAccessible(friend);

  const third = await visit(`pipfold/?room=${code}`);
  await sees(third, "h2", `Room ${code} is full`);
  await go(third, "pipfold/?room=AAAA");
  await sees(third, "h2", "There is no room AAAA");
  await go(third, "pipfold/?room=<b>");
  await sees(third, "[role=alert]", "That link is not whole");

  await go(friend, LOBBY);
  await friend.getByRole("link", { name: `Back to room ${code} (playing` }).press("Enter");
  await sees(friend, "#roll", "Their turn");
  const headings = await friend.locator("#card th[title]").allTextContents();
  assert.deepEqual(headings.slice(0, 2), ["Them", "You"]);
});

test("each sees the other's rolls, holds and boxes, and undo lasts until the next roll", async () => {
  const [host, friend] = await meet(visit);
  await changeSettings(host, { sorted: true });
  await changeSettings(friend, { sorted: false });
  await press(host, "Roll");
  await sees(host, "#roll", "2 left");
  const kept = (await readTray(host)).faces.slice(3);
  await hold(host, kept);
  await friend.locator("#tray [aria-pressed=true]").nth(1).waitFor();
  const heldBy = ({ faces, held }) => faces.filter((_, place) => held[place]).sort();
  assert.deepEqual(heldBy(await readTray(friend)), kept);

  for (const key of ["1", "Space"]) await friend.keyboard.press(key);
  await host.keyboard.press("Space");
  await sees(host, "#roll", "1 left");
  await sees(friend, "#prompt", "roll 2 of 3");
  const [own, seen] = [await readTray(host), await readTray(friend)];
  assert.deepEqual([heldBy(own), heldBy(seen), seen.faces.sort()], [kept, kept, own.faces]);
  assert.equal(await friend.locator(".offer").count(), 0);

  await host.locator("[data-box=ones] button").press("Enter");
  await sees(friend, "#prompt", "in Ones. Turn 1 of 13.");
  await friend.locator("#undo[aria-disabled]").waitFor();
  await host.locator("#undo:not([aria-disabled])").press("Enter");
  await sees(friend, "#prompt", "took a box back");
  await host.locator("[data-box=chance] button").press("Enter");
  await sees(friend, "#prompt", `put ${own.faces.reduce((sum, face) => sum + face)} in Chance`);
  await press(friend, "Roll");
  await sees(host, "#prompt", "roll 1 of 3");
  await host.locator("#undo[aria-disabled]").waitFor();
  assert.deepEqual(await host.evaluate(cardOnPage), await friend.evaluate(cardOnPage));
});

test("a finished game counts once, and a rematch keeps the room", async () => {
  const [host, friend] = await meet(visit);
  const address = host.url();
  await takeRounds([host, friend], 13);
  await sees(host, "#verdict", /win|tie/);
  await press(friend, "Undo last box");
  await sees(host, "#prompt", "took a box back");
  assert.deepEqual(await records(friend), []);
  await friend.locator(".offer").first().press("Enter");
  await assertSameResult(host, friend);
  await assertAccessible(host);
  await sees(await openTab(host), "#verdict", /win|tie/);
  assert.deepEqual([(await records(host)).length, (await records(friend)).length], [1, 1]);

  await press(host, "Rematch");
  await sees(host, "#room-status", "Waiting for your friend to agree");
  await sees(friend, "#room-status", "would like a rematch");
  assert.equal(await friend.getByRole("button", { name: "Undo last box" }).count(), 0);
  await press(friend, "Accept rematch");
  await takeRounds([friend, host], 1);
  assert.deepEqual([host.url(), (await records(friend)).length], [address, 1]);
});

test("leaving asks first, and gives the friend the game", async () => {
  const [host, friend] = await meet(visit);
  await press(host, "Roll");
  await host.locator("[data-box=ones] button").press("Enter");
  await sees(friend, "#roll", /^Roll$/);
  await leave(friend);
  await press(friend, "Keep playing");
  await press(friend, "Roll");
  await friend.locator("[data-box=chance] button").press("Enter");
  await sees(host, "#prompt", "in Chance");
  await leave(friend);
  await press(friend, "Leave");
  await sees(friend, "h2", "Play a friend online");
  assert.equal(await friend.getByRole("link", { name: /Back to room/ }).count(), 0);
  await sees(host, "#verdict", "You win!");
  await sees(host, "#room-status", "Your friend has left the room");
  await sees(host, "#result a:visible", "Another room");
  await sees(host, ".ranking li:first-child", /^You\d/);
  assert.deepEqual(await records(host), []);
  await friend.goto(host.url());
  await sees(friend, "h2", "You left room");
});

test("a player with a full card may leave, and the friend finishes", async () => {
  const [host, friend] = await meet(visit);
  await takeRounds([host, friend], 12);
  await takeTurn(host);
  await leave(host);
  await sees(friend, "#room-status", "Your friend has left the room");
  await takeTurn(friend);
  await sees(friend, "#result a:visible", "Another room");
  await sees(host, "h2", "Play a friend online");
  assert.deepEqual([(await records(host)).length, (await records(friend)).length], [1, 1]);
});

test("after a last box is taken back, each side's stats have the card that the room has", async () => {
  const [host, friend] = await meet(visit);
  await takeRounds([host, friend], 13);
  await sees(host, ".new-awards", "First card");
  const first = await records(friend);
  // Its storage is put back, as if the answer to the undo had been lost.
  await friend.evaluate(() => (window.kept = { ...localStorage }));
  await press(friend, "Undo last box");
  await sees(friend, ".offer", /\d/);
  await friend.evaluate(() => void Object.assign(localStorage, window.kept));
  assert.deepEqual(await records(friend), first);
  await friend.reload();
  await sees(friend, ".offer", /\d/);
  assert.deepEqual(await records(friend), []);
  await leave(friend);
  await press(friend, "Leave");
  await sees(host, "#result", "forfeited");
  await sees(host, ".new-awards", "First card");
  await sees(friend, "h2", "Play a friend online");
  assert.deepEqual([(await records(host)).length, await records(friend)], [1, []]);
});

test("a room that its host has closed is gone", async () => {
  const host = await visit(LOBBY);
  const code = await openRoom(host);
  await press(host, "Close the room");
  await sees(host, "h2", "Play a friend online");
  await sees(await visit(`pipfold/?room=${code}`), "h2", `There is no room ${code}`);
});

test("someone who keeps the other waiting for the first roll is warned, and then forfeits", async () => {
  const [host, friend] = await meet(hasty.visit, { now: null });
  await Promise.all([
    sees(host, "#room-status", /Move within 0:0\d, or you forfeit/),
    sees(friend, "#room-status", /Your friend has 0:0\d to move/),
  ]);
  await sees(friend, "#verdict", "You win!");
  await sees(host, "#result", "You ran out of time");
});

test("a member plays under their own name, with the joker rule of the host", async () => {
  const host = await visit("");
  await signUp(host, "Ada");
  await go(host, LOBBY);
  await changeSettings(host, { joker: "free" });
  const friend = await visit(`pipfold/?room=${await openRoom(host)}`);
  await sees(friend, "#prompt", "Ada begins.");
  await sees(friend, "#room-status", "Free jokers");
});

test("a seat outlasts a reload where nothing can be stored", async () => {
  const prepare = (page) =>
    page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    });
  const [host, friend] = await meet(visit, { prepare });
  await takeTurn(host);
  await friend.reload();
  await takeTurn(friend);
  await sees(host, "#prompt", "Turn 2 of 13");
});

test("with no server, the mode is not offered", async () => {
  const page = await plain.visit("pipfold/");
  await sees(page, "#roll", "Roll");
  assert.equal(await page.getByRole("link", { name: "Friend" }).count(), 0);
  await page.goto(`${plain.root}pipfold/?room=K7M2`);
  await sees(page, "#notice", "This site has no online rooms");
});
