// The service worker: play with no network, and new versions that arrive whole.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { openFaultySite, opened, press, sees, until, wholeChromium } from "./browser.js";
import { TODAY } from "./bundle.js";
import { DROP, HANG } from "./host.js";
import { fillCard, playHastily, readyForOffline, rollRoute } from "./players.js";

const { bundle, host, root, visit, close } = await openFaultySite();
after(close);

const LAST = "2027-04-09";
const cutOff = (how = DROP) => (host.fault = () => how);
const workers = (page) =>
  page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length);

async function visitOnce(path) {
  const page = await visit(path, { serviceWorkers: "allow", failing: true });
  await until(page, readyForOffline, LAST);
  return page;
}

/** Makes the host's files those of another version. Each script says so as it runs. */
function deploy(version, isUploaded = () => true) {
  const before = host.edit;
  host.edit = (text, path) => {
    if (!isUploaded(path)) return before(text, path);
    if (path === "worker.js") return text.replace(/"version":"\w+"/, `"version":"${version}"`);
    const mark = path.endsWith(".js")
      ? `(globalThis.versions ??= new Set()).add("${version}");`
      : "";
    return text.replace(/^(\S+ Site version) \w+/m, `${mark}\n$1 ${version}`);
  };
}

async function versionsAfterReload(page) {
  await page.reload({ waitUntil: "commit" });
  await sees(page, "#heading", "#9");
  return page.evaluate(() => [...globalThis.versions]);
}

test("one visit under `pipmill serve` is enough for today and the days ahead", async () => {
  const served = await bundle.serve();
  const browser = await chromium.launch({ executablePath: wholeChromium() });
  after(() => browser.close());
  const page = await browser.newPage({ timezoneId: "UTC", reducedMotion: "reduce" });
  await page.clock.setFixedTime(`${TODAY}T12:00Z`);
  await page.goto(served);
  await until(page, readyForOffline, LAST);
  await bundle.stop();

  await page.getByRole("link", { name: "Play Pipfold" }).click();
  await fillCard(page);
  await sees(page, "#result", "Streak: 1 day.");
  await page.clock.setFixedTime(`${LAST}T12:00Z`);
  await page.goto(`${served}pipstep`);
  const { code } = bundle.read(`pipstep/${LAST}`);
  await rollRoute(page, bundle.pipmill(["pipstep", "solve", "--board", code]).route);
  await sees(page, "#share-line", "Pipstep #12 ⭐⭐⭐");
  await page.goto(`${served}archive/`);
  await page.getByLabel("3 stars of 3").waitFor();
});

test("past the days that it has, it asks for the network, and goes on when that returns", async () => {
  const page = await visitOnce("pipstep/");
  cutOff();
  await page.clock.setFixedTime("2027-04-10T12:00Z");
  await page.reload();
  await sees(page, "#notice", /The board for Saturday,? 10 April 2027 is not on this device/);
  host.mend();
  await page.evaluate(() => void dispatchEvent(new Event("online")));
  await sees(page, "#notice", "There is no board for Saturday");
});

test("a network that hangs, or a host that is down, is as good as none", async () => {
  const page = await visitOnce("pipstep/");
  for (const how of [HANG, (reply) => reply.writeHead(503).end()]) {
    cutOff(how);
    await page.goto(`${root}pipfold/`);
    await sees(page, "#heading", "#9");
  }
});

test("advice that has been used once works offline", async () => {
  const page = await visitOnce("pipfold/");
  await press(page, "Roll");
  await page.keyboard.press("h");
  await sees(page, "#advice", "expect");
  const { tables } = bundle.read("../pipfold/engine");
  await until(page, async (url) => Boolean(await caches.match(url)), root + tables.standard);
  cutOff();
  await page.goto(`${root}pipfold/?mode=house`);
  await press(page, "Start");
  await playHastily(page);
  await press(page, "Skip ahead");
  await sees(page, "#prompt", "Pim put");
});

test("a correction arrives at the next load, and one of a day ahead is kept too", async () => {
  const page = await visitOnce("pipstep/");
  bundle.correct(TODAY, "A typo", "--title", "Mended");
  bundle.correct(LAST, "Another typo", "--title", "Mended ahead");
  await page.reload();
  await sees(page, "#title", "Mended");
  const isKept = async (url) => (await (await caches.match(url)).text()).includes("Mended ahead");
  await until(page, isKept, `${root}v1/pipfold/${LAST}.json`);
  cutOff();
  await page.clock.setFixedTime(`${LAST}T12:00Z`);
  await page.goto(`${root}pipstep/`);
  await sees(page, "#title", "Mended ahead");
  await sees(page, "#correction", "Another typo");
});

test("a new version arrives at the next load, and then replaces the copy", async () => {
  deploy("first");
  const page = await visitOnce("pipstep/");
  deploy("second");
  assert.deepEqual(await versionsAfterReload(page), ["second"]);
  const copies = async () =>
    `${(await caches.keys()).flatMap((name) => name.split(" site ")[1] ?? [])}`;
  await until(page, `(${copies})().then((versions) => versions === "second")`);
  cutOff();
  assert.deepEqual(await versionsAfterReload(page), ["second"]);
});

test("a version that is half uploaded, or half fetched, is never mixed with the last", async () => {
  deploy("first");
  const page = await visitOnce("pipstep/");
  deploy("second", (path) => !path.startsWith("common/"));
  assert.deepEqual(await versionsAfterReload(page), ["first"]);
  deploy("second", (path) => !path.endsWith(".css"));
  assert.deepEqual(await versionsAfterReload(page), ["first"]);
  deploy("second");
  host.fault = (path) => path === "common/cube.js" && DROP;
  assert.deepEqual(await versionsAfterReload(page), ["first"]);
  cutOff();
  assert.deepEqual(await versionsAfterReload(page), ["first"]);
  host.fault = () => {};
  assert.deepEqual(await versionsAfterReload(page), ["second"]);
});

test("a preview registers no worker, and dismisses one that was at its address", async () => {
  const preview = join(bundle.folder, "../../preview");
  bundle.pipmill(["export", "--preview", "--out", preview]);
  const regular = await visitOnce("pipstep/");
  host.folder = preview;
  await regular.reload();
  await until(regular, async () => !(await navigator.serviceWorker.getRegistration()));

  const page = await visit("", { serviceWorkers: "allow" });
  for (const path of ["pipstep/", "pipfold/?mode=solo", "archive/"]) {
    await page.goto(root + path, { waitUntil: "networkidle" });
    await opened(page);
  }
  assert.equal(await workers(page), 0);
});

test("the site can go on a home screen, where Safari does not erase it", async () => {
  // The other tests' headless shell and private windows install nothing.
  const profile = mkdtempSync(join(tmpdir(), "pipmill-profile-"));
  const executablePath = wholeChromium();
  const context = await chromium.launchPersistentContext(profile, { executablePath });
  after(() => context.close().then(() => rmSync(profile, { recursive: true })));
  const page = await context.newPage();
  const tools = await context.newCDPSession(page);
  for (const path of ["", "pipstep/", "pipfold/stats/"]) {
    await page.goto(root + path);
    const { errors, manifest } = await tools.send("Page.getAppManifest");
    assert.deepEqual([errors, manifest.startUrl, manifest.display], [[], root, "kStandalone"]);
    assert.deepEqual((await tools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
    const icon = await page.locator("link[rel=apple-touch-icon]").evaluate((link) => link.href);
    assert.equal((await fetch(icon)).status, 200);
  }
});

test("Progress says that the games play offline only once today's are saved", async () => {
  host.fault = (path) => path.startsWith("v1/packs/") && DROP;
  const page = await visit("progress/", { serviceWorkers: "allow", failing: true });
  await until(page, () => navigator.serviceWorker.controller !== null);
  await page.waitForTimeout(2500);
  assert.ok(host.asked.some(host.fault) && (await page.locator("#offline").isHidden()));
  host.mend();
  await page.reload();
  await sees(page, "#offline", "Ready to play offline");
});
