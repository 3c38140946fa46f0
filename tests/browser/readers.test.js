// What we publish, given to programs that are not ours: Ajv, a feed parser, and a browser's printer.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import FeedParser from "rss-parser";
import { launchChromium } from "./browser.js";
import { SPRING, TITLE, TODAY, addCollections, exportBundle } from "./bundle.js";

const SITE = "https://games.example/salt&pepper/";

const bundle = exportBundle("2027-04-30");
addCollections(bundle, SPRING);
bundle.pipmill(["export", "--out", bundle.folder, "--site-url", SITE]);
const browser = await launchChromium();
after(() => browser.close().then(bundle.remove));

const read = (path) => readFileSync(join(bundle.folder, path), "utf8");

test("every schema loads in Ajv's default mode, with no warning, and fits its file", (t) => {
  const warned = t.mock.method(console, "warn");
  const files = {
    archive: "archive/2027-04",
    collection: "collections/lessons",
    "collection-index": "collections/index",
    corrections: "corrections",
    index: "index",
    manifest: "manifest",
    pack: "packs/2027-04",
    "pipfold-solution": "pipfold/solutions/2027-04-01",
    pipfold: "pipfold/2027-04-01",
    "pipstep-solution": "pipstep/solutions/2027-04-01",
    pipstep: "pipstep/2027-04-01",
  };
  for (const file of readdirSync(join(bundle.folder, "v1/schema"))) {
    const name = file.replace(".json", "");
    const fits = new Ajv().compile(bundle.read(`schema/${name}`));
    assert.ok(fits(bundle.read(files[name])), JSON.stringify(fits.errors));
    assert.ok(!fits({}), name);
  }
  assert.equal(warned.mock.callCount(), 0);
});

test("a feed parser reads the days that have begun, newest first, with titles as text", async () => {
  const feed = await new FeedParser().parseString(read("feed.xml"));
  assert.deepEqual([feed.link, feed.feedUrl], [SITE, `${SITE}feed.xml`]);
  assert.equal(new Set(feed.items.map(({ id }) => id)).size, 9);
  const [newest] = feed.items;
  assert.equal(newest.link, `${SITE}pipstep/?date=${TODAY}`);
  assert.equal(newest.isoDate, `${TODAY}T00:00:00.000Z`);
  assert.equal(feed.items[5].title, `#4, 2027-04-01: ${TITLE}`);

  const page = await browser.newPage();
  const source = await page.evaluate(
    (html) => new DOMParser().parseFromString(html, "text/html").images[0].src,
    newest.content,
  );
  assert.equal(source, `${SITE}pictures/${TODAY}.png`);
});

test("each page's link preview has its title, and a picture that is in the bundle", async () => {
  const page = await browser.newPage();
  for (const folder of ["", "pipstep/", "pipfold/", "archive/"]) {
    const [title, tags] = await page.evaluate(
      (html) => {
        const { title, head } = new DOMParser().parseFromString(html, "text/html");
        const tags = [...head.querySelectorAll("meta[property]")];
        return [
          title,
          Object.fromEntries(tags.map((tag) => [tag.getAttribute("property"), tag.content])),
        ];
      },
      read(`${folder}index.html`),
    );
    assert.ok(tags["og:title"] === title && tags["og:description"].length > 20, folder);
    assert.ok(read(tags["og:image"].replace(SITE, "")).includes("PNG"));
  }
});

test("a week prints on one sheet of A4 or Letter, and its answers on another", async () => {
  const page = await browser.newPage();
  for (const [through, sheets] of [
    ["2027-04-04", 2],
    ["2027-04-11", 4],
  ]) {
    const line = ["calendar", "print", "--from", "2027-03-29", "--through", through];
    await page.setContent(bundle.pipmill(line).html);
    assert.equal(await page.locator("img").count(), 0);
    for (const format of ["A4", "Letter"]) {
      const pdf = (await page.pdf({ format })).toString("latin1");
      assert.equal(pdf.match(/\/Type \/Page\b/g).length, sheets, format);
    }
  }
});
