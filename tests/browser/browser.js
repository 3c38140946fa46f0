// Chromium, pointed at an export. Any error on any page fails the test that opened it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { TODAY, exportBundle } from "./bundle.js";

export const PHONE = { width: 360, height: 700 };
export const DESKTOP = { width: 1200, height: 800 };

export function launchChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "put chromium on the PATH, or name it in CHROMIUM");
  const args = ["--disable-gpu", "--disable-quic"];
  // Players have the back/forward cache, so the tests do too.
  const ignoreDefaultArgs = ["--disable-back-forward-cache"];
  return chromium.launch({ executablePath, args, ignoreDefaultArgs });
}

/** Exports, serves and launches. Call it once in a file, and `close` it after. */
export const openSite = () => open(exportBundle(), "serve");

/** The same for the desk, with drafts through May. */
export const openDesk = () => open(exportBundle("2027-05-31"), "desk");

async function open(bundle, server) {
  const [root, browser] = await Promise.all([bundle[server](), launchChromium()]);
  const errors = [];

  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(errors.splice(0), []);
  });

  /** A page in a browser that has never seen the site. `prepare` runs before it loads. */
  async function visit(path, { now = `${TODAY}T12:00Z`, prepare, failing, ...options } = {}) {
    const context = await browser.newContext({
      viewport: PHONE,
      timezoneId: "UTC",
      reducedMotion: "reduce",
      // A worker's requests would pass by `page.route`. offline.test.js lets it run.
      serviceWorkers: "block",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.on("weberror", (thrown) => errors.push(thrown.error().stack));
    context.on("console", (message) => {
      const expected = failing && message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !expected) errors.push(message.text());
    });
    context.on("request", (request) => {
      if (!request.url().startsWith(root)) errors.push(`strayed to ${request.url()}`);
    });
    await context.clock.setFixedTime(now);
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(root + path);
    await opened(page);
    return page;
  }

  const close = () => browser.close().then(bundle.remove);
  return { bundle, root, visit, close };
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

/** Long enough for the next tap not to be taken for the second of a pair. */
export const pause = (page) => page.waitForTimeout(550);

/** Waits for the element to be shown with this text, or with text that matches. */
export async function sees(page, selector, hasText) {
  await page.locator(selector).filter({ hasText }).first().waitFor();
}

/** Presses one of the copying buttons, and gives what it copied. */
export async function copied(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.getByRole("button", { name }).press("Enter");
  await sees(page, ".copied", "Copied.");
  return page.evaluate(() => navigator.clipboard.readText());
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
