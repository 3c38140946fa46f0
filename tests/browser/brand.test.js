// A studio's own site, from a night and its upload to play with no network. PIPMILL_SCREENSHOTS names
// a folder for pictures of its pages.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import {
  assertAccessible,
  changeSettings,
  openBrowser,
  opened,
  press,
  sees,
  until,
} from "./browser.js";
import { startBucket } from "./bucket.js";
import { LAUNCH, TODAY, exportBundle } from "./bundle.js";
import { DROP, startHost } from "./host.js";
import { fillCard, readyForOffline, rollRoute } from "./players.js";

const NAME = "Acme <i>&</i> Sons";
const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 20">
  <rect width="60" height="20" rx="5" fill="#d9480f"/><path d="M8 16l6-12 6 12M26 10h26" fill="none" stroke="#fff" stroke-width="3"/></svg>`;

const bundle = exportBundle();
const uploaded = join(bundle.home, "bucket");
const [bucket, host] = [await startBucket(uploaded), await startHost(uploaded)];
const [stats, stranger] = [await startHost(uploaded), await startHost(uploaded)];
const [STATS, STRANGER] = [stats, stranger].map(({ root }) => new URL(root).origin);
const { visit, close } = await openBrowser(host.root);
afterEach(host.mend);
after(async () => {
  await close().then(bundle.remove);
  for (const server of [bucket, host, stats, stranger]) server.close();
});

function setSite(more) {
  const publish = `out = "${bundle.folder}"\nupload = "s3://games"\nsite_url = "${host.root}"`;
  const site = `name = "${NAME}"\nlinks = [{ text = "Privacy", to = "privacy/" }]\nallow = ["${STATS}"]`;
  bundle.write("pipmill.toml", `[publish]\n${publish}\n[site]\n${site}\n${more}`);
}

/** Carries a change to the bucket, without the time that a night takes. */
const publish = () => bundle.run(["calendar", "publish"], bucket.env);

setSite('accent = "#9c36b5"');
bundle.write("site/logo.svg", LOGO);
bundle.write(
  "site/style.css",
  ":root { --rim: #3b1f47; --display: serif } #today { background: url('our art/dot.svg') no-repeat -99px 0 }",
);
bundle.write("site/static/our art/dot.svg", LOGO);
bundle.write("site/static/count.js", "window.counted = true;");
bundle.write(
  "site/head.html",
  `<script defer src="count.js" onload="window.loaded = true"></script>
   <script>navigator.sendBeacon("${stats.root}v1/index.json")</script>
   <style>:root { --from-head: yes }</style>`,
);
bundle.write(
  "site/pages/privacy.md",
  "# Privacy\n\nWe count *visits*. [Play](pipstep/), or <mail@games.example>.\n\n## What we keep\n\n" +
    "| What | Days |\n| :-- | --: |\n| Visits | 30 |\n\n- No names\n- No cookies\n\n![Our mark](<our art/dot.svg>)",
);
assert.deepEqual((await bundle.run(["nightly"], bucket.env)).warnings, []);

const visitOurs = (path, options) => visit(path, { allowed: [STATS], ...options });
const variable = (page, name) =>
  page.evaluate((name) => getComputedStyle(document.body).getPropertyValue(name), name);

async function photograph(page, name) {
  const folder = process.env.PIPMILL_SCREENSHOTS;
  for (const colorScheme of folder ? ["dark", "light"] : []) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({
      path: join(folder, `brand-${name}.${colorScheme}.png`),
      fullPage: true,
    });
  }
}

test("after a night, status is green, and each page is branded and accessible", async () => {
  assert.deepEqual((await bundle.run(["status"], bucket.env)).problems, []);
  const page = await visitOurs();
  for (const path of ["", "pipstep/", "pipfold/", "archive/", "privacy/"]) {
    await page.goto(host.root + path);
    await opened(page);
    assert.ok((await page.title()).endsWith(NAME));
    assert.ok(await page.locator("header img").evaluate((logo) => logo.naturalWidth > 0));
    await page.locator("footer").getByRole("link", { name: "Privacy" }).waitFor();
    await assertAccessible(page);
    await photograph(page, path.slice(0, -1) || "home");
  }
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await sees(page, "#heading", "#9");
  assert.equal(await page.title(), `Pipstep #9 · ${NAME}`);
});

test("the studio's head runs and reaches what is allowed, and nothing else can be reached", async () => {
  const page = await visitOurs("pipfold/stats/");
  assert.deepEqual(await page.evaluate(() => [window.counted, window.loaded]), [true, true]);
  assert.equal(await variable(page, "--from-head"), "yes");
  assert.ok(stats.asked.length > 0);

  // The refusals are errors in the console, so they are provoked where none is heard.
  const context = await page.context().browser().newContext();
  const other = await context.newPage();
  await other.goto(host.root);
  const refused = await other.evaluate(async (origin) => {
    document.head.append(
      Object.assign(document.createElement("script"), { text: "window.ran = 1" }),
    );
    return [await fetch(origin, { mode: "no-cors" }).catch(() => "blocked"), window.ran];
  }, STRANGER);
  assert.deepEqual([refused, stranger.asked], [["blocked", undefined], []]);
});

test("it plays offline with its own files, and the copy renews when they change", async () => {
  // A blocker of trackers must not cost the player the offline copy.
  host.fault = (path) => path === "count.js" && DROP;
  const page = await visitOurs("", { serviceWorkers: "allow", failing: true });
  await until(page, readyForOffline, "2027-04-09");
  bundle.write("site/pages/privacy.md", "# Privacy\n\nNew words. ![Our mark](<our art/dot.svg>)");
  await publish();
  await page.reload();
  const isRenewed = async (url) => (await (await caches.match(url))?.text())?.includes("New words");
  await until(page, isRenewed, `${host.root}privacy/`);

  host.fault = () => DROP;
  await page.getByRole("link", { name: "Privacy" }).click();
  await sees(page, "main", "New words.");
  await until(page, () => [...document.images].every((picture) => picture.naturalWidth > 0));
  await page.goto(`${host.root}pipstep/`);
  await rollRoute(page, bundle.pipmill(["pipstep", "solve", "--date", TODAY]).route);
  await sees(page, "#verdict", "Right on par!");
  assert.equal(await variable(page, "--rim"), "#3b1f47");
});

test("an accent that is unreadable is warned of, and can be read in every mode", async () => {
  setSite('accent = "#ffe600"');
  assert.match((await publish()).warnings[0], /#ffe600 is unreadable/);
  const page = await visitOurs("pipfold/?mode=pass");
  await page.getByLabel("Player 1").fill("Anna");
  await page.getByLabel("Player 2").fill("Ben");
  await press(page, "Start");
  await fillCard(page, 3);
  await assertAccessible(page);
  await photograph(page, "yellow");
  await changeSettings(page, { contrast: true });
  await assertAccessible(page);
  await photograph(page, "contrast");
});

test("plurals, dates and the legs of a solution follow the language, and what it lacks is English", async () => {
  setSite('language = "ru"');
  const forms = 'one = "{count} ход", few = "{count} хода", other = "{count} ходов"';
  const strings = [
    `pipstep.rolled = { ${forms} }`,
    'leg.rolls = "Катите: {directions}."',
    'game.undo = "<b>Назад</b>"',
  ];
  bundle.write("site/strings.toml", strings.join("\n"));
  await publish();
  const page = await visitOurs(`pipstep/?date=${LAUNCH}#solution`);
  const { route, legs, walkthrough } = bundle.read(`pipstep/solutions/${LAUNCH}`);
  await sees(page, "html[lang=ru] #heading", "пн, 29 мар.");
  await sees(page, "#undo", "<b>Назад</b>");
  await press(page, "Next");
  await sees(
    page,
    ".telling",
    new RegExp(`The ${legs[0].face} begins .* Катите: .* lands with the ${legs[0].face} on top`),
  );
  assert.ok(!(await page.locator(".telling").innerText()).includes(walkthrough[0]));

  await page.locator("#solution summary").press("Enter");
  for (const [place, words] of ["1 ход", "2 хода", "3 хода", "4 хода", "5 ходов"].entries()) {
    await rollRoute(page, route[place]);
    await sees(page, ".counter", `${words}par`);
  }
  // In Russian, 21 takes the form for one. An English string keeps the English rule.
  const say = async (root) =>
    (await import(`${root}common/language.js`)).say("pipstep.took", { count: 21 });
  assert.equal(await page.evaluate(say, host.root), "You took 21 rolls.");
});

test("a right-to-left site mirrors its text, and not the board, the arrows or the dice", async () => {
  setSite('language = "ar"');
  bundle.write("site/strings.toml", 'game.undo = "تراجع"\npipstep.start_over = "ابدأ من جديد"');
  await publish();
  const page = await visitOurs("pipstep/");
  const lefts = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().left));
  const runsRight = (places) => places.every((left, at) => at === 0 || left > places[at - 1]);
  assert.ok(!runsRight(await lefts(".bar > *")));
  assert.ok(runsRight((await lefts("#board .tile")).slice(0, 5)));
  assert.ok(
    runsRight(await lefts("#roll-L, #roll-D, #roll-R")) && runsRight(await lefts("#chips li")),
  );
  await rollRoute(page, bundle.pipmill(["pipstep", "solve", "--date", TODAY]).route);
  await assertAccessible(page);
  await photograph(page, "rtl-pipstep");
  await page.goto(`${host.root}pipfold/`);
  await press(page, "Roll");
  assert.ok(runsRight(await lefts("#tray .die")));
  await assertAccessible(page);
  await photograph(page, "rtl-pipfold");
});
