// Players' results on the desk.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { addDays } from "../../publisher/site/common/dates.js";
import { DESKTOP, assertAccessible, openDesk, sees } from "./browser.js";
import { LAUNCH } from "./bundle.js";

const { bundle, visit, close } = await openDesk();
after(close);

const DAYS = 56;
const SURPRISE = addDays(LAUNCH, 7);
const BACK = { U: "D", D: "U", L: "R", R: "L" };
const open = (page) => visit(`#/${page}`, { viewport: DESKTOP });

/** Eight weeks of 200 players, who mind slack more than length, and find one Monday very hard. */
function importPlays() {
  bundle.pipmill(["export", "--out", bundle.folder, "--release-through", addDays(LAUNCH, DAYS)]);
  let state = 1;
  const luck = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const rows = [];
  for (let day = 0; day < DAYS; day++) {
    const date = addDays(LAUNCH, day);
    const { pipstep, pipfold } = bundle.pipmill(["calendar", "show", date, "--solution"]);
    const { route, par, slack } = pipstep;
    const rating = 0.04 * par + 0.9 * slack - 4 + (date === SURPRISE ? 2.2 : 0);
    const games = Object.values(pipfold.games);
    for (let player = 0; player < (day === 3 ? 12 : 200); player++) {
      const right = 1 + Math.floor(luck() ** 2 * (par - 1));
      const [begun, last] = [route.slice(0, right), route[right - 1]];
      const missed = luck() < 0.3 ? begun : `${begun}${BACK[last]}${route.slice(right - 1)}`;
      const made = luck() < 1 / (1 + Math.exp(rating - ((player % 9) - 4) / 2));
      rows.push({ player, date, route: made ? route : missed, seconds: 9 * par + player });
      if (player < 20) rows.push({ player, date, game: games[player % games.length] });
    }
  }
  bundle.pipmill(["plays", "import", "-"], JSON.stringify(rows));
}

test("with no plays, the page says how to get some", async () => {
  await sees(await open("plays"), "main", "pipmill plays import");
  await sees(await open(`plays/${LAUNCH}`), "main", "This day has no plays.");
  importPlays();
});

test("the charts show what the report says, and lead to a day", async () => {
  const { days, week } = bundle.pipmill(["plays", "report"]);
  const page = await open("plays");
  await sees(page, "h2", "Ratings");
  const dots = page.locator(".chart").first().locator(".dot");
  const heights = await dots
    .locator("circle")
    .evaluateAll((all) => all.map((dot) => dot.cy.baseVal.value));
  const order = (figures) =>
    [...figures.keys()].sort((one, other) => figures[one] - figures[other]);
  assert.deepEqual(order(heights), order(days.map(({ rating }) => -rating)));
  assert.equal(await page.locator(".chart").first().locator(".provisional").count(), 1);
  await sees(page, "section", week.trend === "falls" ? "does not rise" : "No step down");
  await assertAccessible(page);

  await page.setViewportSize(DESKTOP);
  await dots.nth(7).locator("circle").click();
  await sees(page, "h1", "5 April 2027");
  const {
    days: [day],
    trays: [tray],
  } = bundle.pipmill(["plays", "report", SURPRISE]);
  const [{ x, y }] = day.slips;
  const there = day.slips.filter((slip) => slip.x === x && slip.y === y);
  const share = (100 * there.reduce((sum, { players }) => sum + players, 0)) / day.plays;
  await sees(
    page,
    `.slip[transform^="translate(${x * 100 - 26} ${y * 100 - 26})"]`,
    `${Math.round(share)}%`,
  );
  await sees(page, ".figures", `± ${day.error.toFixed(2)}`);
  await sees(page, ".rows", tray.decisions[0].dice.join(""));
  await assertAccessible(page);

  await page.getByRole("link", { name: "The day" }).click();
  await page.getByRole("link", { name: "Plays", exact: true }).click();
  await sees(page, "h2", "Pipstep, par");
});

test("a fit that wins can be adopted and undone, and its par rates are shown", async () => {
  const page = await open("plays");
  await page.getByRole("button", { name: "Fit a model" }).click();
  await page.getByRole("button", { name: "Adopt it" }).click();
  await sees(page, "section", "come from fitted model 1");
  await sees(page, "li", /Mon.* 5 Apr.*harder than predicted/);

  const date = "2027-05-28";
  const rate = `${bundle.pipmill(["calendar", "show", date]).pipstep.par_rate}%`;
  for (const [address, selector] of [
    ["month", `#day-${date}`],
    ["editor", "#verdict"],
    ["day", ".figures"],
  ]) {
    await page.goto(page.url().replace(/#.*/, `#/${address}/${date}`));
    await sees(page, selector, rate);
  }
  await page.getByRole("button", { name: "Undo “adopt a model”" }).click();
  await page.getByText("Par rate").waitFor({ state: "detached" });
});

test("last week is one click from the first page, sorts, and takes in new plays by itself", async () => {
  const page = await open("month");
  await sees(page, "#inbox", /Last week: 1212 plays of Pipstep \(\d+% made par/);
  await page.getByRole("link", { name: "See the week" }).click();
  const table = page.getByLabel("Boards, the latest first");
  const column = (place) => table.locator(`tbody td:nth-child(${place})`).allTextContents();
  await table.getByRole("button", { name: "At par" }).click();
  const atPar = (await column(4)).map(parseFloat);
  assert.equal(atPar.length, 7);
  assert.deepEqual(
    atPar,
    atPar.toSorted((one, other) => other - one),
  );

  const { route } = bundle.pipmill(["calendar", "show", SURPRISE, "--solution"]).pipstep;
  bundle.pipmill(
    ["plays", "import", "-"],
    JSON.stringify([{ player: "new", date: SURPRISE, route }]),
  );
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await sees(page, "td", /^201$/);
  await sees(page, "[aria-sort=descending]", "At par");
});
