// Two invited editors and a tester work on one week, and then a correction goes to a bucket.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DESKTOP, assertAccessible, openBrowser, sees } from "./browser.js";
import { startBucket } from "./bucket.js";
import { TITLE, TODAY, exportBundle } from "./bundle.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** `standInFront` takes the desk's own address, and gives the one that editors open as `root`. */
export async function testEditors(standInFront) {
  const [bundle, port] = [exportBundle("2027-05-31"), `${await findFreePort()}`];
  const bucketFolder = join(bundle.home, "bucket");
  const bucket = await startBucket(bucketFolder);
  const front = await standInFront(`http://127.0.0.1:${port}/`, bundle);
  bundle.write(
    "pipmill.toml",
    `[publish]\nout = "host/games"\nupload = "s3://games"\n[desk]\naddress = "${front.root}"\n`,
  );
  await bundle.run(["upload"], bucket.env);
  await bundle.desk(port, { env: bucket.env });
  const browser = await openBrowser(front.root);
  after(async () => {
    await Promise.all([browser.close(), front.close?.(), bucket.close()]);
    await bundle.remove();
  });
  const stored = (date) => bundle.pipmill(["calendar", "show", date]);

  async function signIn(name, role = "editor") {
    const { link } = bundle.pipmill(["editors", "invite", name, "--role", role]);
    const options = { viewport: DESKTOP, ignoreHTTPSErrors: true, failing: true };
    const page = await browser.visit(link.slice(front.root.length), options);
    await sees(page, "h1", `Welcome, ${name}`);
    await page.getByRole("button", { name: "Sign in" }).dblclick();
    await sees(page, "h1", "April 2027");
    return page;
  }

  test("two editors and a tester work on one week at once", async () => {
    const [first, second, tester] = await Promise.all([
      signIn("first"),
      signIn("second"),
      signIn(TITLE, "tester"),
    ]);
    await sees(first, "#inbox", "7 days due without approval: Sat 10 Apr, Sun 11 Apr");
    assert.equal(await tester.locator("#inbox, nav, #undo, .week button").count(), 0);
    await tester.locator("#day-2027-04-13").click();
    await tester.frameLocator("iframe").locator("#game").waitFor();
    await tester.getByLabel("Note", { exact: true }).fill("Harder than <b>Friday</b>");
    await second.locator("#day-2027-04-14").click();
    await second.getByLabel("Title").fill("Midweek");

    await Promise.all([press(tester, "Leave note"), press(second, "Save title")]);
    await sees(tester, "q", "Harder than <b>Friday</b>");
    await sees(second, "#news", "Done: title Wed 14 Apr");
    await assertAccessible(tester);
    await press(first, "Approve week of Mon 12 Apr");
    await sees(first, "#news", "has changed since you last looked");
    await press(first, "Reload");
    await sees(first, "#inbox p", /^<img.*friends, .*Harder than <b>Friday/);
    await assertAccessible(first);
    await first.setViewportSize(DESKTOP);
    await press(first, "Mark as read");
    await first.locator("#inbox", { hasNotText: "Friday" }).waitFor();
    await press(first, "Approve week of Mon 12 Apr");
    await sees(first, "#inbox", "2 days due without approval");
    const { approved_by, approval_claimed, title } = stored("2027-04-14");
    assert.deepEqual([approved_by, approval_claimed, title], ["first", false, "Midweek"]);

    await second.getByLabel("Private note").fill("Not lost");
    await second.waitForLoadState("networkidle");
    await bundle.stop();
    await bundle.desk(port, { env: bucket.env });
    await second.reload();
    await second.waitForLoadState("networkidle");
    await sees(second, ".facts", /Approved by first(?! \(claimed)/);
    assert.equal(await second.getByLabel("Private note").inputValue(), "Not lost");
    bundle.pipmill(["editors", "remove", "second"]);
    await press(second, "Save note");
    await sees(second, ".trouble", "You are not signed in any more");
    await second.reload();
    await sees(second, "h1", "You are not signed in");
    await press(tester, "Sign out");
    await tester.locator("dialog").getByRole("button", { name: "Sign out" }).click();
    await sees(tester, "h1", "You are not signed in");
  });

  test("a correction reaches the bucket, and no new day does", async () => {
    await bundle.stop();
    await bundle.desk(port, { env: bucket.env, on: "2027-04-07" });
    const page = await signIn("first");
    await sees(page, "#inbox .trouble", "the nightly job has missed a night");
    await page.locator(`#day-${TODAY}`).click();
    await page.getByLabel("Title").fill("Corrected");
    await press(page, "Correct title");
    await page.getByLabel("Why?").fill("It had none");
    await press(page, "Correct it");
    await sees(page, ".corrections", "Players do not have it yet");
    await page.locator(".brand").click();
    await sees(page, "#inbox .corrections", "It had none");
    await press(page, "Publish");
    await press(page, "Publish them");
    await sees(page, ".corrections", "Players have it");
    assert.equal(await page.locator("#publish").count(), 0);

    const inBucket = (path) => JSON.parse(readFileSync(join(bucketFolder, `v1/${path}.json`)));
    assert.equal(inBucket(`pipstep/${TODAY}`).title, "Corrected");
    assert.equal(inBucket("index").last, "2027-04-09");
    assert.ok(!readdirSync(join(bucketFolder, "v1/pipstep")).includes("2027-04-10.json"));
    assert.equal(stored("2027-04-10").state, "draft");
  });
}
