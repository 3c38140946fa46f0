// What a browser has stored, and what the pages then show. The fixtures keep both from a release.

import { go } from "./accounts.js";
import { opened, sees } from "./browser.js";
import { cardOnPage } from "./friends.js";
import { readTray } from "./players.js";

/** The day on which every fixture is made and opened. */
export const FIXTURE_DAY = "2027-01-04";

/** A browser's cookies and `localStorage`, with nothing that ties them to an address or a time. */
export async function storageOf(page) {
  const cookies = await page.context().cookies();
  return {
    cookies: Object.fromEntries(cookies.map(({ name, value }) => [name, value])),
    localStorage: await page.evaluate(() => ({ ...localStorage })),
  };
}

/** The option with which a new browser has that storage, for the site at `root`. */
export function holding({ cookies, localStorage }, root) {
  const { origin, hostname: domain } = new URL(root);
  const rules = { domain, path: "/", httpOnly: true, sameSite: "Strict" };
  const pairs = (stored) => Object.entries(stored).map(([name, value]) => ({ name, value }));
  const storageState = {
    cookies: pairs(cookies).map((cookie) => ({ ...cookie, ...rules })),
    origins: [{ origin, localStorage: pairs(localStorage) }],
  };
  return { storageState };
}

/**
 * Leaves a tab without the game server, or without these `routes` of it, in place of any earlier cut.
 * It works inside the page, since `page.route` can miss a request that is made as a page is left.
 */
export async function cutOffServer(page, routes = /\/api\//) {
  function cut(pattern) {
    const reach = (window.uncutFetch ??= fetch);
    const isCut = (address) => pattern && new RegExp(pattern).test(address);
    window.fetch = (address, how) =>
      isCut(address) ? Promise.reject(new TypeError("cut off")) : reach(address, how);
  }
  await page.addInitScript(cut, routes?.source);
  await page.evaluate(cut, routes?.source);
}

export const reconnectServer = (page) => cutOffServer(page, null);

/** Imports a file with this `content` on the site at `root`, and waits for the `outcome`. */
export async function importOn(root, page, content, outcome = /^Imported\.$/) {
  await page.goto(`${root}progress/`);
  await opened(page);
  const file = { name: "progress.json", mimeType: "text/plain", buffer: Buffer.from(content) };
  await page.locator("#file").setInputFiles(file);
  await sees(page, "#outcome", outcome);
}

async function readBoard(page) {
  await page.locator("#game").waitFor();
  return page.evaluate(() => ({
    rolls: document.getElementById("rolls").textContent,
    stars: [...document.querySelectorAll(".stars")].map(
      (stars) => stars.querySelectorAll(".earned").length,
    ),
  }));
}

async function readTable(page) {
  await page.locator("#game, #setup").filter({ visible: true }).waitFor();
  const { faces, held } = await readTray(page);
  const card = await page.evaluate(cardOnPage);
  return {
    dice: faces.map((face, place) => `${face || "-"}${held[place] ? " held" : ""}`).join(),
    card: card.map((row) => row.join("/")).join(),
  };
}

async function readStats(page) {
  await sees(page, "#earned", "of");
  const texts = await page.locator("#headlines, #rivals, #earned").allInnerTexts();
  const settings = await page.evaluate(() => {
    const { numbers, sound, speed, dice } = document.documentElement.dataset;
    return { numbers: numbers !== undefined, sound: sound !== undefined, speed, dice };
  });
  return { figures: texts.map((text) => text.match(/[\d.]+/g)?.join() ?? ""), settings };
}

/** What each of `paths` shows of the player's. It is figures alone, so that words may change. */
export async function shownOn(page, paths) {
  const shown = {};
  for (const path of paths) {
    await go(page, path);
    const readPipfold = path.includes("stats") ? readStats : readTable;
    shown[path] = await (path.startsWith("pipfold") ? readPipfold : readBoard)(page);
  }
  return shown;
}
