// Every state of every page on small screens. PIPMILL_SCREENSHOTS names a folder for their pictures.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { catchUp, giveAge, go, signUp } from "./accounts.js";
import { changeSettings, openHostedSite, openSite, press, sees } from "./browser.js";
import { SPRING, TODAY, addCollections } from "./bundle.js";
import { openRoom, takeRounds } from "./friends.js";
import { IS_MADE_UP } from "./made-up.js";
import { detourOf, fillCard, firstRoll, loadDice, playTurns, rollRoute, seat } from "./players.js";

const { bundle, visit, close } = await openSite();
const hosted = await openHostedSite();
after(() => Promise.all([close(), hosted.close()]));

const SCREENS = {
  narrow: { width: 320, height: 568 },
  upright: { width: 360, height: 640 },
  sideways: { width: 568, height: 320 },
  "wide-sideways": { width: 844, height: 340 },
  "large-text": { width: 360, height: 640, text: "200%" },
  "large-text-sideways": { width: 640, height: 360, text: "200%" },
  desktop: { width: 1200, height: 800 },
};

/** The largest board of the week. */
const SUNDAY = "2027-04-04";
const { route } = bundle.read(`pipstep/solutions/${SUNDAY}`);
const FOUR = ["Mum", "Max", "Mia", "Maximilian Jones"];
const allSixes = loadDice([5]);
bundle.correct("2027-04-03", "The title had a typo", "--title", "Saturday's long way round");

addCollections(bundle, SPRING);
const LAST_LESSON = bundle.read("collections/lessons").chapters[6].boards[2].solution.route;

const BOARD = "#board, .arrows button, .tools button";
const TABLE = "#tray, #prompt, .actions button";

/** Each state: its page, what must be in view without scrolling, and how to reach it. */
const STATES = {
  home: ["", "h1"],
  "pipstep-start": ["pipstep/", `${BOARD}, .status`],
  "pipstep-over-par": [
    "pipstep/",
    BOARD,
    async (page) => {
      await page.keyboard.press("f");
      await rollRoute(page, detourOf(route) + route);
    },
  ],
  "pipstep-result": ["pipstep/", "#board, #result, #restart", (page) => rollRoute(page, route)],
  "pipstep-again": [
    "pipstep/",
    `${BOARD}, #best`,
    async (page) => {
      await rollRoute(page, route);
      await press(page, "Play again");
    },
  ],
  "pipstep-corrected": ["pipstep/?date=2027-04-03", `${BOARD}, #correction`],
  "pipstep-solution": ["pipstep/#solution", "", (page) => sees(page, "#solution", "Par is")],
  "pipstep-help": ["pipstep/", "#help header", (page) => press(page, "Help")],
  "pipstep-settings": ["pipstep/", "#settings header", (page) => press(page, "Settings")],
  collections: ["collections/", "#contents h2"],
  collection: ["collections/?name=lessons", "#contents .primary"],
  "lesson-opening": ["collections/?name=lessons&board=1", "#opening header"],
  "lesson-hint": [
    "collections/?name=lessons&board=21",
    `${BOARD}, #advice`,
    async (page) => {
      await rollRoute(page, detourOf(LAST_LESSON));
      await press(page, "Hint");
    },
  ],
  "lesson-result": [
    "collections/?name=lessons&board=21",
    "#board, #onward",
    (page) => rollRoute(page, LAST_LESSON),
  ],
  "no-day": ["pipstep/?date=2027-05-01", "#notice a.primary"],
  "tray-rolled": ["pipfold/", `${TABLE}, .offer`, (page) => press(page, "Roll")],
  "tray-advice": [
    "pipfold/",
    `${TABLE}, #advice`,
    async (page) => {
      await press(page, "Roll");
      await page.keyboard.press("h");
      await sees(page, "#advice", "gives up");
    },
  ],
  "tray-result": ["pipfold/", "#verdict, .sharing, .steps", fillCard],
  "pipfold-menu": ["pipfold/?mode=solo", "#menu header", (page) => press(page, "Menu")],
  "pipfold-help": ["pipfold/", "#help header", (page) => press(page, "Help")],
  "pipfold-abandon": [
    "pipfold/?mode=solo",
    "[role=alertdialog] button",
    async (page) => {
      for (const name of ["Roll", "Menu", "Abandon this game"]) await press(page, name);
    },
  ],
  "house-setup": ["pipfold/?mode=house", "#setup h2"],
  "pass-setup": ["pipfold/?mode=pass", "#setup h2"],
  "two-players": [
    "pipfold/?mode=pass",
    TABLE,
    async (page) => {
      await seat(page, ["Anna", "Annie"]);
      await playTurns(page, ["pipfold", "pipfold", "sixes", "sixes"].map(firstRoll));
      await press(page, "Roll");
    },
  ],
  "four-players": [
    "pipfold/?mode=pass",
    `${TABLE}, #totals`,
    async (page) => {
      await seat(page, FOUR);
      const boxes = ["pipfold", "sixes", "three_of_a_kind"].flatMap((box) => FOUR.map(() => box));
      await playTurns(page, boxes.map(firstRoll));
      await press(page, "Roll");
    },
  ],
  "four-players-result": [
    "pipfold/?mode=pass",
    "#verdict, .steps",
    async (page) => {
      await seat(page, FOUR);
      await fillCard(page, 52);
    },
  ],
  stats: [
    "pipfold/",
    "#headlines",
    async (page) => {
      await fillCard(page);
      await page.getByRole("link", { name: "Stats" }).press("Enter");
      await sees(page, "#headlines", "Games1");
    },
  ],
  archive: ["archive/", "#month"],
  progress: ["progress/", "h2:has(+ #summary)"],
};

/** Signs up under a long name, and goes on to `path`. */
async function signUpAndGo(page, initial, path) {
  await signUp(page, initial.padEnd(24, "W"));
  await go(page, path);
}

const LOBBY = "pipfold/?mode=friend";
const invite = async (page) => hosted.visit(`pipfold/?room=${await openRoom(page)}`);

/** The states of the pages that need a game server. */
const HOSTED_STATES = {
  "hosted-home": ["", "h1", (page) => sees(page, ".account-link", "Sign in")],
  "sign-in": ["progress/account/", "#sign-in-form h2"],
  "sign-up": ["", "#sign-up h2", (page) => giveAge(page, "May", "1990")],
  "signed-in": ["", "", (page) => signUpAndGo(page, "A", "progress/account/")],
  "whose-games": [
    "pipstep/",
    "[role=alertdialog] h2",
    async (page) => {
      await changeSettings(page, { numbers: true });
      await signUp(page, "E".padEnd(24, "W"));
      await page.locator("[role=alertdialog]").waitFor();
    },
  ],
  "session-ended": [
    "",
    "[role=alertdialog] h2",
    async (page) => {
      await signUpAndGo(page, "F", "pipstep/");
      await page.evaluate(async () =>
        (await import("/common/server.js")).changeAccount({ ended: true }),
      );
      await page.locator("[role=alertdialog]").waitFor();
    },
  ],
  "pipstep-standing": [
    "",
    "#board, #result, #restart",
    async (page) => {
      await signUpAndGo(page, "B", "pipstep/");
      await rollRoute(page, bundle.pipmill(["pipstep", "solve", "--date", TODAY]).route);
    },
  ],
  "tray-standing": [
    "",
    "#verdict, .sharing, .steps",
    async (page) => {
      await signUpAndGo(page, "C", "pipfold/");
      await fillCard(page);
      await catchUp(page);
      await sees(page, ".standing", "ranks");
    },
  ],
  "solo-on-server": [
    "",
    `${TABLE}, .offer`,
    async (page) => {
      await signUpAndGo(page, "D", "pipfold/?mode=solo");
      await press(page, "Roll");
      await sees(page, "#roll", "2 left");
    },
  ],
  leaderboards: ["pipfold/leaderboards/", "#days"],
  "friend-lobby": [LOBBY, "#setup h2", (page) => sees(page, "#setup", "Open a room")],
  "friend-waiting": [LOBBY, "#room-code", openRoom],
  "friend-away": [
    LOBBY,
    `${TABLE}, #room-status`,
    async (page) => {
      const friend = await invite(page);
      await takeRounds([page, friend], 2);
      await press(page, "Roll");
      await friend.close();
      await sees(page, "#room-status", "away");
    },
  ],
  "friend-result": [
    LOBBY,
    "#verdict, .steps",
    async (page) => {
      await takeRounds([page, await invite(page)], 13);
      await sees(page, "#verdict", /win|tie/);
    },
  ],
};

/** Runs in the page, and lists what does not fit. */
function findMisfits(wanted) {
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const shown = (selector) =>
    [...scope.querySelectorAll(selector)].filter((one) =>
      one.checkVisibility({ visibilityProperty: true }),
    );
  const name = (one) => one.id || one.ariaLabel || one.textContent.trim().slice(0, 20) || one.name;
  const misfits = [];
  if (document.documentElement.scrollWidth > innerWidth) misfits.push("the page is too wide");
  if (scope.scrollWidth > scope.clientWidth + 6) misfits.push("it scrolls sideways");
  if (wanted && shown(wanted).length === 0) misfits.push(`there is no ${wanted}`);
  for (const one of wanted ? shown(wanted) : []) {
    const { top, bottom } = one.getBoundingClientRect();
    if (top < -1 || bottom > innerHeight + 1) misfits.push(`${name(one)} is out of view`);
  }
  for (const one of shown("a, button, select, input, summary")) {
    const { width, height } = one.getBoundingClientRect();
    if (Math.min(width, height) < 31.5) misfits.push(`${name(one)} is ${width} by ${height}`);
  }
  for (const one of shown(".bar a, .bar button, .modes a, #heading a, a.solution")) {
    const { height } = one.getBoundingClientRect();
    if (height < 43.5) misfits.push(`${name(one)} is ${height} high`);
  }
  for (const one of shown("#undo")) {
    const [words, button] = [document.createRange(), one.getBoundingClientRect()];
    words.selectNodeContents(one);
    if (words.getBoundingClientRect().width > button.width - 4) misfits.push("Undo is cramped");
  }
  for (const one of shown(
    "#card :is(th:not([title]), td), button:not(.die, .offer), .button, h1",
  )) {
    if (one.scrollWidth > one.clientWidth + 1) misfits.push(`${name(one)} spills over`);
  }
  return misfits;
}

async function assertFits(page, state, wanted, reach) {
  await reach?.(page);
  const misfits = [];
  for (const [screen, { text = "", ...viewport }] of Object.entries(SCREENS)) {
    await page.setViewportSize(viewport);
    await page.evaluate(async (text) => {
      document.documentElement.style.fontSize = text;
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    }, text);
    const folder = process.env.PIPMILL_SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${state}.${screen}.png`) });
    // Longer words may push a control below the fold, but never off the side.
    const found = await page.evaluate(findMisfits, IS_MADE_UP ? "" : wanted);
    misfits.push(...found.map((misfit) => `${screen}: ${misfit}`));
  }
  assert.deepEqual(misfits, []);
}

for (const [state, [path, wanted, reach]] of Object.entries(STATES)) {
  test(`${state} fits every screen`, async () => {
    const page = await visit(path, { now: `${SUNDAY}T12:00Z`, prepare: allSixes, hasTouch: true });
    await assertFits(page, state, wanted, reach);
  });
}

for (const [state, [path, wanted, reach]] of Object.entries(HOSTED_STATES)) {
  test(`${state} fits every screen`, async () => {
    await assertFits(await hosted.visit(path, { hasTouch: true }), state, wanted, reach);
  });
}

test("four players on a phone each have their own card, a tap away", async () => {
  const page = await visit("pipfold/?mode=pass", { viewport: SCREENS.narrow, prepare: allSixes });
  await seat(page, FOUR);
  await playTurns(page, ["sixes", "chance"].map(firstRoll));
  await press(page, "Roll");
  const filled = () => page.locator("tbody tr:has(b:visible) th").allInnerTexts();
  assert.deepEqual(await filled(), []);
  await page.getByRole("button", { name: "Max 30" }).click();
  assert.deepEqual(await filled(), ["Chance"]);
  await page.getByRole("rowheader", { name: "Ones" }).click();
  await sees(page, "#totals [aria-current]", "Mia");
  await page.getByRole("button", { name: "Mum 30" }).click();
  assert.deepEqual(await filled(), ["Sixes"]);

  await page.setViewportSize(SCREENS.desktop);
  const columns = await page.locator("table:first-child th[scope=col]").allInnerTexts();
  assert.deepEqual(columns, ["Mum", "Ma2", "Mia", "Ma4"]);
});

test("advice leaves the joker's message in view", async () => {
  const page = await visit("pipfold/?mode=solo", { prepare: allSixes });
  await changeSettings(page, { advice: "Always" });
  await playTurns(page, [firstRoll("pipfold")]);
  await press(page, "Roll");
  await sees(page, "#prompt", "A joker, and 100 more! Advice: Put 30 in Sixes.");
});
