// Pipstep's solution, leg by leg, and where a player's own route left par.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ROLLS, parseBoard, play } from "../../publisher/site/pipstep/rules.js";
import { findSlip } from "../../publisher/site/pipstep/slip.js";
import { assertAccessible, openSite, press, sees } from "./browser.js";
import { TODAY } from "./bundle.js";
import { IS_MADE_UP } from "./made-up.js";
import { DIRECTIONS, detourOf, rollRoute } from "./players.js";

const { bundle, visit, close } = await openSite();
after(close);

const DATE = "2027-03-31";
const day = bundle.read(`pipstep/${DATE}`);
const solution = bundle.read(`pipstep/solutions/${DATE}`);
/** What is said of each leg. In another language it is told from the leg's facts. */
const paragraphs = IS_MADE_UP
  ? [...solution.legs.map(({ face }) => `The ${face} begins`), "The flag is open"]
  : solution.walkthrough;

const control = (page, name) => page.locator("#solution").getByRole("button", { name });
const rolled = (page) => page.locator(".route .rolled");
const reaches = (page, rolls) =>
  rolled(page)
    .nth(rolls - 1)
    .waitFor();

test("Next plays one leg beside its words, and Back takes it back", async () => {
  const page = await visit(`pipstep/?date=${DATE}#solution`);
  let rolls = 0;
  for (const [number, leg] of solution.legs.entries()) {
    await control(page, "Next").click();
    await sees(page, ".telling", paragraphs[number]);
    await reaches(page, (rolls += leg.route.length));
    assert.equal(await page.locator("#solution .chip.done").count(), number + 1);
  }
  await assertAccessible(page);
  await control(page, "Back").click();
  assert.equal(await rolled(page).count(), rolls - solution.legs.at(-1).route.length);
  await sees(page, ".telling", paragraphs.at(-3));

  for (const name of ["Back", "Play", "Next"]) {
    const { x, width, height } = await control(page, name).boundingBox();
    assert.ok(height >= 44 && width >= 44 && x + width <= page.viewportSize().width, name);
  }
});

test("Play runs to the flag, and can be paused and played again", async () => {
  const page = await visit(`pipstep/?date=${DATE}#solution`);
  await control(page, "Play").click();
  await reaches(page, 2);
  await control(page, "Pause").click();
  const paused = await rolled(page).count();
  await page.waitForTimeout(1600);
  assert.equal(await rolled(page).count(), paused);

  await control(page, "Play").click();
  await rolled(page)
    .nth(day.par - 1)
    .waitFor({ timeout: 60_000 });
  await sees(page, ".telling", paragraphs.at(-1));
  assert.equal(await control(page, "Next").getAttribute("aria-disabled"), "true");
  await control(page, "Play").click();
  await sees(page, ".telling", paragraphs[0]);
});

test("a solution from before there were walk-throughs is still played leg by leg", async () => {
  const { date, revision, route } = solution;
  const prepare = (page) =>
    page.route("**/solutions/*", (asked) => asked.fulfill({ json: { date, revision, route } }));
  const page = await visit(`pipstep/?date=${DATE}#solution`, { prepare });
  await control(page, "Next").click();
  await sees(page, ".telling", `To the ${solution.legs[0].face}Roll ${DIRECTIONS[route[0]]}`);
  await reaches(page, solution.legs[0].route.length);
});

test("the player is shown the roll at which their route left par", async () => {
  const before = solution.route.slice(0, 4);
  const isWrong = (roll) => roll !== solution.route[4] && play(day, 99, before + roll).route[4];
  const wrong = ROLLS.find(isWrong);
  const page = await visit(`pipstep/?date=${DATE}`);
  await rollRoute(page, before + wrong);
  await page.getByText("Solution", { exact: true }).click();
  await sees(page, ".own", "Your route left par at roll 5.");
  await control(page, "Show me").click();
  const [theirs, best] = [wrong, solution.route[4]].map((roll) => DIRECTIONS[roll]);
  await sees(page, ".telling", `you rolled ${theirs}. Par needed ${best}.`);
  assert.equal(await page.locator("#solution .cross").count(), 1);
  await assertAccessible(page);
});

test("the line about the player's own route follows it, and keys roll no die while they read", async () => {
  const page = await visit(`pipstep/?date=${DATE}#solution`);
  await sees(page, ".telling", "Par is");
  await rollRoute(page, solution.route.slice(0, 2));
  await page.locator(".telling").click();
  await rollRoute(page, solution.route.slice(0, 2));
  assert.equal(await page.locator("#rolls").textContent(), "0");

  await page.evaluate(() => scrollTo(0, 0));
  await page.locator("#board").focus();
  await rollRoute(page, detourOf(solution.route).repeat(3));
  await sees(page, ".own", "Your route left par at roll");
  await press(page, "Start over");
  await rollRoute(page, solution.route);
  await sees(page, ".own", "You made par.");
  await press(page, "Play again");
  await rollRoute(page, detourOf(solution.route).repeat(3));
  await sees(page, ".own", "Your route left par at roll");
});

test("another route at par is no slip", () => {
  const board = parseBoard("S4./.../..F:123");
  assert.equal(findSlip(board, "RDDR", "RRDD"), undefined);
  assert.deepEqual(findSlip(board, "RDDR", "URRDL"), { before: "RRD", rolled: "L", better: "D" });
  assert.deepEqual(findSlip(board, "RDDR", "D"), { before: "", rolled: "D", better: "R" });
});

test("today's board has no solution to open, however it is asked for", async () => {
  const page = await visit(`pipstep/?date=${TODAY}#solution`);
  await page.locator("#game").waitFor();
  assert.ok(await page.locator("#solution").isHidden());
  assert.equal(await page.locator(".walkthrough").count(), 0);
});
