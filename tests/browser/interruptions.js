// Two browsers play a friend's game to its end, through all that can come between them.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { leaveAndComeBack, openBrowser, openTab, press, sees } from "./browser.js";
import { exportBundle } from "./bundle.js";
import { assertSameResult, openRoom, takeRounds, takeTurn } from "./friends.js";
import { startNetwork } from "./network.js";
import { readTray } from "./players.js";

export const bundle = exportBundle();
const FLAGS = ["--trusted-proxy", "127.0.0.1"];
/** The game server's own address. */
export const direct = await bundle.host("0", FLAGS);
after(bundle.remove);

async function roll(page, left) {
  await page.locator("#roll:not([aria-disabled])").press("Space");
  await sees(page, "#roll", `${left} left`);
}

async function finishTurn(page) {
  await page.locator(".offer").first().press("Enter");
  await sees(page, "#prompt", "You put");
}

/** Each is a round of the game. The friend is on the phone, behind `network`. */
const INTERRUPTIONS = {
  async "a reload"({ laptop, phone }) {
    await takeTurn(laptop);
    await roll(phone, 2);
    await phone.keyboard.press("2");
    await laptop.locator("#tray [aria-pressed=true]").waitFor();
    const tray = await readTray(phone);
    await phone.reload();
    await sees(phone, "#roll", "2 left");
    assert.deepEqual(await readTray(phone), tray);
    await finishTurn(phone);
  },

  async "a visit to another page"({ laptop, phone, network }) {
    await leaveAndComeBack(phone, `${network.root}archive/`, async () => {
      await sees(laptop, "#room-status", /^Your friend is away\.$/);
      await takeTurn(laptop);
      await sees(laptop, "#room-status", /Your friend is away\. You win in [45]:\d\d/);
    });
    await takeTurn(phone);
  },

  async "a change of network, with a roll on its way"({ laptop, phone, network }) {
    await takeTurn(laptop);
    await sees(phone, "#roll", /^Roll$/);
    network.change();
    await press(phone, "Roll");
    await sees(phone, "#roll", "2 left");
    await finishTurn(phone);
  },

  async "a change of network, with the answer on its way"({ laptop, phone, network }) {
    await takeTurn(laptop);
    await roll(phone, 2);
    network.change("answers");
    await phone.keyboard.press("Space");
    await sees(laptop, "#prompt", "roll 2 of 3");
    const tray = await readTray(laptop);
    await sees(phone, "#roll", "1 left");
    assert.deepEqual(await readTray(phone), tray, "the roll that was sent again counts once");
    await finishTurn(phone);
  },

  async "a sleeping phone"({ laptop, phone, network }) {
    const tools = await phone.context().newCDPSession(phone);
    await tools.send("Debugger.enable");
    await Promise.all([
      tools.send("Debugger.pause"),
      new Promise((stopped) => tools.once("Debugger.paused", stopped)),
    ]);
    await sees(laptop, "#room-status", "Your friend is away");
    network.change();
    await takeTurn(laptop);
    await tools.detach();
    await takeTurn(phone);
    await sees(laptop, "#room-status", "Room");
  },

  async "a second tab"({ laptop, phone }) {
    const tab = await openTab(laptop);
    await roll(tab, 2);
    await sees(laptop, "#roll", "2 left");
    await roll(laptop, 1);
    await sees(tab, "#roll", "1 left");
    await finishTurn(tab);
    await tab.close();
    await takeTurn(phone);
  },

  async "a crash of the server"({ laptop, phone }) {
    await roll(laptop, 2);
    await bundle.stop("SIGKILL");
    for (const page of [laptop, phone]) await sees(page, "#room-status", "Reconnecting");
    await laptop.locator(".offer").first().press("Enter");
    await bundle.host(new URL(direct).port, FLAGS);
    await takeTurn(phone);
  },

  async "a restart of the server"({ laptop, phone }) {
    await bundle.stop();
    await bundle.host(new URL(direct).port, FLAGS);
    await takeRounds([laptop, phone], 1);
  },
};

/** Adds the test, for browsers that reach the game server at `root`. */
export async function testInterruptions(way, root) {
  const network = await startNetwork(root);
  const browsers = [await openBrowser(root), await openBrowser(network.root)];
  after(() => Promise.all([network, ...browsers].map((each) => each.close())));

  test(`two browsers finish a game ${way}, through every interruption`, async () => {
    const options = { failing: true, now: null, ignoreHTTPSErrors: true };
    const laptop = await browsers[0].visit("pipfold/?mode=friend", options);
    const phone = await browsers[1].visit(`pipfold/?room=${await openRoom(laptop)}`, options);
    for (const [name, interrupt] of Object.entries(INTERRUPTIONS)) {
      await interrupt({ laptop, phone, network }).catch((cause) => {
        throw new Error(`The game did not get through ${name}.`, { cause });
      });
    }
    await takeRounds([laptop, phone], 13 - Object.keys(INTERRUPTIONS).length);
    const totals = await assertSameResult(laptop, phone);
    network.reset();
    await phone.reload();
    assert.deepEqual(await assertSameResult(laptop, phone), totals);
  });
}
