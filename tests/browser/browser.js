// Chromium, pointed at an export. Any error on any page fails the test that opened it.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { TODAY, exportBundle } from "./bundle.js";
import { startHost } from "./host.js";
import { IS_MADE_UP, teachPlaywright, watchLanguage } from "./made-up.js";

export const PHONE = IS_MADE_UP ? { width: 320, height: 900 } : { width: 360, height: 700 };
export const DESKTOP = { width: 1200, height: 800 };

/** Where a browser or its driver is: as the variable `setting` says, or else on the PATH. */
export function findProgram(setting, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[setting] ?? onPath.find(existsSync);
  assert.ok(found, `put ${names[0]} on the PATH, or name it in ${setting}`);
  return found;
}

/** The whole browser, as players have it. */
export const wholeChromium = () => findProgram("CHROMIUM", "chromium");

/** Chromium without its toolbars, which cost a second of CPU time in each new window. */
const headlessShell = () => findProgram("CHROMIUM_SHELL", "chromium-headless-shell");

export function launchChromium(executablePath = headlessShell()) {
  // Players have the back/forward cache, so the tests do too.
  const args = ["--disable-gpu", "--disable-quic", "--enable-bfcache"];
  const ignoreDefaultArgs = ["--disable-back-forward-cache"];
  return chromium.launch({ executablePath, args, ignoreDefaultArgs });
}

/** Exports, serves and launches. Call it once in a file, and `close` it after. */
export const openSite = () => open(exportBundle(), (bundle) => bundle.serve());

/** Exports, starts the desk and launches. It has drafts through May. */
export const openDesk = () => open(exportBundle("2027-05-31"), (bundle) => bundle.desk());

/** Exports, starts the game server with these flags, and launches. */
export const openHostedSite = (...flags) =>
  open(exportBundle(), (bundle) => bundle.host("0", flags));

/** The site on a `host` that can be made to fail. It is mended after each test. */
export async function openFaultySite() {
  const bundle = exportBundle();
  const host = await startHost(bundle.folder);
  const site = await open(bundle, () => host.root);
  afterEach(host.mend);
  return { ...site, host, close: () => site.close().then(host.close) };
}

async function open(bundle, serve) {
  const root = await serve(bundle);
  const { visit, close } = await openBrowser(root);
  return { bundle, root, visit, close: () => close().then(bundle.remove) };
}

/** A phone that has stored nothing. Its clock stands at `now`, unless that is null. */
export async function newContext(browser, now, options) {
  const context = await browser.newContext({
    viewport: PHONE,
    timezoneId: "UTC",
    reducedMotion: "reduce",
    // A worker's requests would pass by `page.route`. offline.test.js lets it run.
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  if (now) await context.clock.setFixedTime(now);
  return context;
}

/** A Chromium of its own, for the site at `root`. */
export async function openBrowser(root) {
  const [browser, errors] = [await launchChromium(), []];
  if (IS_MADE_UP) teachPlaywright(await browser.newPage());

  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(errors.splice(0), []);
  });

  /**
   * A page in a browser that has never seen the site. `prepare` runs before it loads.
   * With no `path` it stays blank. It may ask only the site, and the origins that are `allowed`.
   */
  async function visit(
    path,
    { now = `${TODAY}T12:00Z`, prepare, failing, allowed = [], ...options } = {},
  ) {
    const context = await newContext(browser, now, options);
    context.on("weberror", (thrown) => errors.push(thrown.error().stack));
    context.on("console", (message) => {
      const expected = failing && /^(Failed to load resource|WebSocket conn)/.test(message.text());
      if (message.type() === "error" && !expected) errors.push(message.text());
    });
    context.on("request", (request) => {
      const places = [failing ? new URL(root).origin : root, ...allowed];
      const isOurs = places.some((place) => request.url().startsWith(place));
      if (!isOurs) errors.push(`strayed to ${request.url()}`);
    });
    if (IS_MADE_UP) await watchLanguage(context, errors);
    const page = await context.newPage();
    await prepare?.(page);
    if (path === undefined) return page;
    await page.goto(root + path);
    await opened(page);
    return page;
  }

  return { visit, close: () => browser.close() };
}

/** Waits for a page to start, or to say why it cannot. A key pressed before then would be lost. */
export const opened = (page) =>
  page.waitForFunction(() => !document.querySelector("#notice:not([hidden]) noscript"));

/** Another tab of the same browser. */
export async function openTab(page, url = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await opened(tab);
  return tab;
}

/** Goes Back, and makes sure that the page came out of the back/forward cache. */
export async function leaveAndComeBack(page, url, meanwhile) {
  await page.evaluate(() => (window.wasHere = true));
  await page.goto(url);
  await opened(page);
  await meanwhile();
  await page.goBack({ waitUntil: "commit" });
  await page.waitForFunction(() => window.wasHere);
}

/** Presses a button with the keyboard, which is never taken for a double tap. */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");

/** Long enough for the next tap not to be taken for the second of a pair. */
export const pause = (page) => page.waitForTimeout(550);

/** Waits for the element to be shown with this text, or with text that matches. */
export async function sees(page, selector, hasText) {
  await page.locator(selector).filter({ hasText }).first().waitFor();
}

/** Unlike `waitForFunction`, this awaits what the page answers. */
export async function until(page, isSo, argument) {
  for (let tries = 0; !(await page.evaluate(isSo, argument)); tries++) {
    assert.ok(tries < 300, `never so: ${isSo}`);
    await page.waitForTimeout(100);
  }
}

/** Presses one of the copying buttons, and gives what it copied. */
export async function copied(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.getByRole("button", { name }).press("Enter");
  await sees(page, ".copied", "Copied.");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Presses a button, and gives the bytes of the file that it downloads. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path());
}

/** Opens a game's settings and changes them: `true` or `false` for a box, or a list's choice. */
export async function changeSettings(page, changes) {
  await page.getByRole("button", { name: /^(Settings|Menu)$/ }).press("Enter");
  for (const [name, value] of Object.entries(changes)) {
    const control = page.locator(`dialog [name=${name}]`);
    await (typeof value === "boolean" ? control.setChecked(value) : control.selectOption(value));
  }
  await page.getByRole("button", { name: "Close" }).press("Enter");
}

/** Checks the page as it stands, light on a phone and dark on a desktop. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const [colorScheme, viewport] of Object.entries({ dark: DESKTOP, light: PHONE })) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`);
    assert.deepEqual(found, [], colorScheme);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= viewport.width, `the page is ${width} px wide`);
  }
}
