import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { addDays } from "../../publisher/site/common/dates.js";
import { ROLLS, STEPS, advance, opening, play } from "../../publisher/site/pipstep/rules.js";
import {
  DESKTOP,
  PHONE,
  assertAccessible,
  changeSettings,
  copied,
  openSite,
  press,
  sees,
} from "./browser.js";
import { LAUNCH } from "./bundle.js";
import { IS_MADE_UP } from "./made-up.js";
import { ARROWS, DIRECTIONS, detourOf, rollRoute } from "./players.js";

const { bundle, visit, close } = await openSite();
after(close);

const monday = bundle.read(`pipstep/${LAUNCH}`);
const best = bundle.read(`pipstep/solutions/${LAUNCH}`).route;
const detour = detourOf(best);
const visitMonday = (options) => visit(`pipstep/?date=${LAUNCH}`, options);
const rolls = (page) => page.locator("#rolls").innerText().then(Number);

/** The middle of the square `step` away from the die. */
async function beside(page, day, route, step = { x: 0, y: 0 }) {
  const { x, y } = play(day, day.par, route).position;
  const tile = page.locator("#board .tile").nth((y + step.y) * day.size + x + step.x);
  const box = await tile.boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

const WAYS = {
  "arrow keys": (page, day, route) => rollRoute(page, route),
  WASD: (page, day, route) => rollRoute(page, route, { U: "w", D: "s", L: "a", R: "D" }),
  async buttons(page, day, route) {
    for (const roll of route) await page.getByLabel(`Roll ${DIRECTIONS[roll]}`).tap();
  },
  async taps(page, day, route) {
    for (const [done, roll] of [...route].entries()) {
      await page.touchscreen.tap(...(await beside(page, day, route.slice(0, done), STEPS[roll])));
    }
  },
  async swipes(page, day, route) {
    const [x, y] = await beside(page, day, "");
    for (const roll of route) {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + 30 * STEPS[roll].x, y + 30 * STEPS[roll].y);
      await page.mouse.up();
    }
  },
};

for (let weekday = 0; weekday < 7; weekday++) {
  const date = addDays(LAUNCH, weekday);
  const [way, rollBy] = Object.entries(WAYS)[weekday % 5];
  test(`${date} is played to three stars with ${way}`, async () => {
    const { route } = bundle.read(`pipstep/solutions/${date}`);
    const reducedMotion = weekday >= 5 ? "no-preference" : "reduce";
    const device = { viewport: weekday % 2 ? PHONE : DESKTOP, hasTouch: true, reducedMotion };
    const page = await visit("pipstep/", { now: `${date}T09:00Z`, ...device });
    await rollBy(page, bundle.read(`pipstep/${date}`), route);
    await page.getByLabel("3 stars of 3").waitFor();
    const { share } = bundle.pipmill(["pipstep", "check", "--date", date, route]);
    assert.equal(await page.locator("#share-line").innerText(), share);
  });
}

test("two rolls over par waits for Finish, earns two stars, and can be bettered", async () => {
  const page = await visitMonday();
  await rollRoute(page, detour + best);
  await sees(page, "#announcer", "over par");
  assert.ok(await page.locator("#result").isHidden());
  await page.getByRole("button", { name: "Finish" }).click();
  await page.getByLabel("2 stars of 3").waitFor();
  await assertAccessible(page);

  const moves = await copied(page, "Copy my moves");
  const checked = bundle.pipmill(["pipstep", "check", "--date", LAUNCH, moves]);
  assert.deepEqual([checked.stars, checked.rolls], [2, monday.par + 2]);
  assert.equal(await copied(page, "Copy result"), checked.share);

  await page.getByRole("button", { name: "Play again" }).click();
  await rollRoute(page, `${best}UDLR`);
  await page.reload();
  await page.getByLabel("3 stars of 3").waitFor();
  assert.equal(await rolls(page), monday.par);
});

test("chips turn gold and open the flag, and undo takes that back", async () => {
  const page = await visitMonday();
  const state = () =>
    Promise.all(
      ["#board .chip.done", "#chips .done", ".flag.open"].map((part) => page.locator(part).count()),
    );
  await rollRoute(page, best.slice(0, -1));
  assert.deepEqual(await state(), [2, 2, 1]);
  for (let left = best.length - 1; left > 0; left--) {
    await page.keyboard.press(left % 2 ? "z" : "Backspace");
  }
  assert.deepEqual([await state(), await rolls(page)], [[0, 0, 0], 0]);
});

test("a blocked roll is announced and not counted", async () => {
  const page = await visitMonday();
  await rollRoute(page, "U".repeat(monday.size));
  await sees(page, "#announcer", "The way up is blocked.");
  assert.equal(await rolls(page), play(monday, monday.par, "UUUUU").route.length);
});

test("progress survives a reload, until Start over", async () => {
  const page = await visitMonday();
  await rollRoute(page, best.slice(0, 4));
  await page.reload();
  await sees(page, "#rolls", "4");
  const { top, front, right } = play(monday, monday.par, best.slice(0, 4)).position.die;
  await page.getByLabel(`Top ${top}, front ${front}, right ${right}`).waitFor();
  await page.getByRole("button", { name: "Start over" }).click();
  assert.equal(await rolls(page), 0);
});

test("the preview shows one step ahead, also after a reload, unless it is turned off", async () => {
  const page = await visitMonday();
  const ahead = ROLLS.filter((roll) => advance(monday, opening(monday), roll));
  await page.mouse.click(...(await beside(page, monday, "")));
  assert.equal(await page.locator(".preview").count(), ahead.length);
  for (const roll of ahead) {
    const { top } = advance(monday, opening(monday), roll).die;
    await page.getByLabel(`Roll ${DIRECTIONS[roll]}, brings up ${top}`).waitFor();
  }
  await assertAccessible(page);
  await page.reload();
  await page.locator(".preview").first().waitFor();
  await page.keyboard.press("f");
  assert.equal(await page.locator(".preview").count(), 0);
  await changeSettings(page, { preview: false });
  await page.keyboard.press("f");
  assert.equal(await page.locator(".preview").count(), 0);
});

test("numbers, sound and vibration follow the settings", async () => {
  const countCues = () => {
    window.cues = { sounds: 0, buzzes: 0 };
    navigator.vibrate = () => window.cues.buzzes++;
    OscillatorNode.prototype.start = () => window.cues.sounds++;
    OscillatorNode.prototype.stop = () => {};
  };
  const prepare = (page) => page.addInitScript(countCues);
  const page = await visitMonday({ prepare, hasTouch: true });
  await page.getByLabel(`Roll ${DIRECTIONS[best[0]]}`).click();
  assert.ok(await page.evaluate(() => window.cues.sounds > 0 && window.cues.buzzes > 0));
  await changeSettings(page, { numbers: true, sound: false, vibration: false });
  await page.reload();
  await page.getByLabel(`Roll ${DIRECTIONS[best[1]]}`).click();
  assert.deepEqual(await page.evaluate(() => window.cues), { sounds: 0, buzzes: 0 });
  assert.ok(await page.locator("#board .die .numeral").first().isVisible());
  assert.ok(await page.locator("#board .die .pip").first().isHidden());
});

test("the Vibration switch is offered only where there is something to shake", async () => {
  for (const hasTouch of [false, true]) {
    const page = await visitMonday({ hasTouch });
    await press(page, "Settings");
    assert.equal(await page.getByLabel("Vibration").isVisible(), hasTouch);
  }
});

test("Help tells of the dashed start, the closed flag and Finish", async () => {
  const page = await visitMonday();
  await press(page, "Help");
  await sees(page, "#help", /dashed square[^]*closed, and you may roll across[^]*press\s+Finish/);
});

test("the keys rest while a dialog is open", async () => {
  const page = await visitMonday();
  await page.getByRole("button", { name: "Help" }).click();
  await page.keyboard.press(ARROWS[best[0]]);
  await assertAccessible(page);
  assert.equal(await rolls(page), 0);
});

test("the page loads in under 52 kB compressed", async (t) => {
  const bodies = [];
  const prepare = (page) => page.on("response", (reply) => bodies.push(reply.body()));
  await (await visitMonday({ prepare })).locator("#game").waitFor();
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  const size = sizes.reduce((one, other) => one + other);
  t.diagnostic(`${size} bytes in ${sizes.length} files`);
  // The made-up language has longer words, and two bytes to a letter.
  assert.ok(size < (IS_MADE_UP ? 56_000 : 52_000));
});
