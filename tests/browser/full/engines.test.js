// Both daily games, played through in Firefox and in WebKit, and an editor's way into the desk.

import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { placesOf } from "../../../publisher/site/pipfold/rules.js";
import { openBrowser } from "../browser.js";
import { LAUNCH, TODAY, exportBundle } from "../bundle.js";
import { startFirefox, startWebKit } from "./engines.js";
import { cardOnPage, openRoom, takeTurn } from "../friends.js";
import { DROP, startHost } from "../host.js";
import { ARROWS, readyForOffline } from "../players.js";
import { addPast } from "../years.js";

const bundle = exportBundle();
// These browsers keep the machine's clock, by which the bundle's days may not have begun.
const lead = Date.parse("2027-04-09T12:00Z") - Date.now();
const later = `{ const { now } = Date; Date.now = () => now() + ${lead}; }\n`;
appendFileSync(join(bundle.folder, "common/dates.js"), later);
const host = await startHost(bundle.folder);
const hosted = await bundle.host();
const [desk, port] = [exportBundle("2027-04-30"), `${await findFreePort()}`];
desk.write("pipmill.toml", `[desk]\naddress = "http://127.0.0.1:${port}"\n`);
await desk.desk(port);
after(desk.remove);
const chromium = await openBrowser(hosted);
after(() => chromium.close().then(bundle.remove).then(host.close));

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await start()));
    after(() => browser?.close().then(host.mend));

    async function until(isSo, argument) {
      for (let tries = 0; !(await browser.run(isSo, argument)); tries++) {
        assert.ok(tries < 600, `never so: ${isSo} of ${argument}`);
        await sleep(50);
      }
    }
    const sees = (selector, text = "") =>
      until(
        ([selector, text]) => {
          const found = document.querySelector(selector);
          return found?.checkVisibility() && found.textContent.includes(text);
        },
        [selector, text],
      );

    async function open(path) {
      await browser.open(host.root + path);
      await sees("#game");
    }

    async function keepPicture(state) {
      const folder = process.env.PIPMILL_SCREENSHOTS;
      if (folder)
        writeFileSync(join(folder, `${state}.${name}.png`), await browser.picture(), "base64");
    }

    test("Pipstep is played to three stars, by button and by key, through a reload", async () => {
      const { route } = bundle.read(`pipstep/solutions/${LAUNCH}`);
      await open(`pipstep/?date=${LAUNCH}`);
      for (const roll of route.slice(0, 5)) await browser.click(`#roll-${roll}`);
      await open(`pipstep/?date=${LAUNCH}`);
      await keepPicture("pipstep");
      for (const roll of route.slice(5)) await browser.press(ARROWS[roll]);
      await sees(
        "#share-line",
        bundle.pipmill(["pipstep", "check", "--date", LAUNCH, route]).share,
      );
      const selection = await browser.run(() => {
        const { userSelect, webkitUserSelect } = getComputedStyle(
          document.querySelector("#share-line"),
        );
        return userSelect ?? webkitUserSelect;
      });
      assert.equal(selection, "all");
    });

    test("Otis's game on the Daily Tray makes par, with advice on the way", async () => {
      await open(`pipfold/?date=${LAUNCH}`);
      async function roll() {
        await browser.press(" ");
        await sees(".offer");
      }
      for (const [turn, { holds, box }] of bundle
        .read(`pipfold/solutions/${LAUNCH}`)
        .games.otis.entries()) {
        await roll();
        if (turn === 3) {
          await browser.click("#advise");
          await sees("#advice", "expect");
          await keepPicture("pipfold");
        }
        for (const values of holds) {
          const dice = await browser.run(() =>
            [...document.querySelectorAll("#tray button")].map((die) => [
              die.ariaLabel,
              die.ariaPressed,
            ]),
          );
          const faces = dice.map(([label]) => Number(label.match(/shows (\d)/)[1]));
          for (const [place, wanted] of placesOf(faces, values).entries()) {
            if (`${wanted}` !== dice[place][1]) await browser.press(`${place + 1}`);
          }
          await roll();
        }
        await browser.click(`[data-box=${box}] button`);
      }
      await sees("#verdict", `You scored ${bundle.read(`pipfold/${LAUNCH}`).par}`);
    });

    // Before any visit to another origin: WebDriver's WebKit is a private window, which may empty
    // an origin's caches once none of its pages is open.
    test("a page opens without its slash, and then without a network", async () => {
      await open(`pipstep?date=2027-04-08`);
      await until(readyForOffline, "2027-04-09");
      host.fault = () => DROP;
      await open("pipfold/?date=2027-04-09");
      await sees("#heading", "#12");
    });

    test("ten years of both games fit", async () => {
      await browser.open(`${host.root}progress/`);
      await browser.run(addPast, [3652, "shelf", LAUNCH]);
      await browser.open(`${host.root}progress/`);
      await sees("#summary", "3653 Pipstep boards and 3653 Pipfold games");
    });

    test("a player signs up on the game server, and a result reaches it", async () => {
      const fill = (form, fields) =>
        browser.run(
          ([form, fields]) => {
            const { elements } = document.getElementById(form);
            for (const [name, text] of fields) elements.namedItem(name).value = text;
            document.getElementById(form).querySelector(".primary").click();
          },
          [form, Object.entries(fields)],
        );
      await browser.open(`${hosted}progress/account/`);
      await sees("#sign-in");
      await browser.click("#begin-sign-up");
      await fill("age", { month: "05", year: "1990" });
      await sees("#sign-up");
      await fill("sign-up", { name, password: "six green kettles" });
      await sees("#code", "-");
      await until(() => document.getElementById("synced").textContent.includes("up to date"));
      await browser.open(`${hosted}pipstep/?date=${TODAY}`);
      await sees("#game");
      const { route } = bundle.pipmill(["pipstep", "solve", "--date", TODAY]);
      for (const roll of route) await browser.press(ARROWS[roll]);
      const plays = () => bundle.pipmill(["players", "show", name]).plays;
      for (let tries = 0; tries < 100 && !plays()[0]?.score; tries++) await sleep(100);
      assert.equal(plays()[0].route, route);
    });

    test("a friend in Chromium is played to the end, through a reload", async () => {
      const friend = await chromium.visit("pipfold/?mode=friend");
      const link = `${hosted}pipfold/?room=${await openRoom(friend)}`;
      for (let turn = 0; turn < 13; turn++) {
        if (turn % 7 === 0) await browser.open(link);
        await takeTurn(friend);
        await sees("#roll", "Roll");
        await browser.press(" ");
        await sees(".offer");
        await browser.click(".offer");
      }
      await sees("#verdict");
      await friend.locator("#verdict").waitFor();
      assert.deepEqual(await browser.run(cardOnPage), await friend.evaluate(cardOnPage));
      await keepPicture("friend");
    });

    test("an invited editor signs in to the desk, and approves a week", async () => {
      await browser.open(desk.pipmill(["editors", "invite", name]).link);
      await browser.click("button");
      await sees("#inbox", "7 days due without approval");
      await browser.click("#week-2027-04-05");
      await sees("#inbox", "5 days due without approval");
      assert.equal(desk.pipmill(["calendar", "show", "2027-04-10"]).approved_by, name);
      desk.pipmill(["calendar", "undo"]);
    });
  });
}
