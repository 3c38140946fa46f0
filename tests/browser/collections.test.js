// The lessons, other collections, and hints.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { play } from "../../publisher/site/pipstep/rules.js";
import { catchUp, go, signIn, signUp } from "./accounts.js";
import {
  assertAccessible,
  copied,
  downloaded,
  openHostedSite,
  opened,
  press,
  sees,
  until,
} from "./browser.js";
import { LAUNCH, SPRING, TITLE, TODAY, addCollections, reviseSpring } from "./bundle.js";
import { DIRECTIONS, detourOf, rollRoute } from "./players.js";
import { importOn } from "./stored.js";

const { bundle, root, visit, close } = await openHostedSite();
after(close);
addCollections(bundle, SPRING);

const boardsOf = (name) => bundle.read(`collections/${name}`).chapters.flatMap((it) => it.boards);
const at = (name, number) => `collections/?name=${name}${number ? `&board=${number}` : ""}`;
const link = (page, name) => page.getByRole("link", { name, exact: true });
const rolled = async (page) => Number(await page.locator("#rolls").textContent());

/** Waits for the board with this number, and closes any opening. */
async function arrive(page, number) {
  await sees(page, "#heading", new RegExp(`(?<!\\d)${number} of`));
  if (await page.locator("#opening[open]").count()) await press(page, "Try it");
}

async function solve(page, name, number) {
  await go(page, at(name, number));
  await arrive(page, number);
  await rollRoute(page, boardsOf(name)[number - 1].solution.route);
  await sees(page, "#verdict", "Right on par!");
}

test("a first visit offers the lessons beside today's board, until the player says no or finishes one", async () => {
  const page = await visit("pipstep/", { viewport: { width: 320, height: 568 } });
  await sees(page, "#offer", "New here?");
  await until(
    page,
    () => document.querySelector(".tools").getBoundingClientRect().bottom <= innerHeight,
  );
  assert.equal(await page.locator("#hint").isVisible(), false);
  const { route } = bundle.pipmill(["pipstep", "solve", "--date", TODAY]);
  await page.keyboard.press("h");
  await rollRoute(page, route[0]);
  assert.deepEqual([await rolled(page), await page.locator("#advice").isVisible()], [1, false]);
  await assertAccessible(page);
  await press(page, "No thanks");

  const finisher = await visit("");
  await sees(finisher, "#offer", "New here?");
  await go(finisher, "pipstep/");
  await rollRoute(finisher, route);
  for (const player of [page, finisher]) {
    await go(player, "");
    await link(player, "More boards").waitFor();
    assert.equal(await player.locator("#offer").isVisible(), false);
  }
});

test("the lessons lead from the offer through every trick to today's board", async () => {
  const page = await visit("pipstep/");
  await page.locator("#offer a").press("Enter");
  await sees(page, "#opening[open]", "Opposite faces add up to 7");
  const top = (face) => page.locator("#example").getByLabel(`Top ${face}, front`).waitFor();
  await top(1);
  await top(4);
  await top(1);
  await assertAccessible(page);

  for (const { boards } of bundle.read("collections/lessons").chapters) {
    await page.locator("#opening[open] #example .board").waitFor();
    for (const { number, solution } of boards) {
      await arrive(page, number);
      await rollRoute(page, solution.route);
      await sees(page, "#verdict", "Right on par!");
      if (number === 21) await assertAccessible(page);
      await page.keyboard.press("Enter");
    }
  }
  await page.waitForURL(`${root}pipstep/`);
  await page.locator(".with-lessons:not([hidden])").waitFor({ state: "attached" });
  assert.equal(await page.locator("#offer").isVisible(), false);
  await go(page, at("lessons"));
  await sees(page, "#contents", "63 of 63 stars");
  await sees(page, "#contents", "Every board is done.");
  await assertAccessible(page);
});

test("a player who has left the lessons is led back, and a chip that does not count says why", async () => {
  const page = await visit("");
  await solve(page, "lessons", 1);
  for (const path of ["", "pipstep/"]) {
    await go(page, path);
    await link(page, "Go on with the lessons").press("Enter");
    await link(page, "Go on with board 2").waitFor();
  }
  await go(page, at("spring", 1));
  await arrive(page, 1);
  const [board] = boardsOf("spring");
  const isWaiting = ({ x, y, done }) =>
    board.chips.some((chip) => chip.x === x && chip.y === y && !done.includes(chip.face));
  const routes = Array.from({ length: 4 ** 5 }, (_, it) =>
    it.toString(4).replace(/./g, (digit) => "UDLR"[digit]),
  );
  const tries = routes.map((route) => play(board, board.par, route));
  const { route, position } = tries.find((it) => isWaiting(it.position));
  await rollRoute(page, route);
  await sees(page, "#goal", `still waits: the die has ${position.die.top} on top.`);
});

test("a collection shows its stars, goes on where the player left off, and keeps its words as text", async () => {
  const page = await visit(at("spring", 1));
  await sees(page, "#opening[open]", "<b>Three</b> to begin with.");
  await solve(page, "spring", 2);
  await go(page, at("spring", 4));
  await rollRoute(page, boardsOf("spring")[3].solution.route.slice(0, 5));

  await go(page, "collections/");
  await sees(page, ".collections li", TITLE);
  await sees(page, ".collections li", "3 of 15 stars");
  await assertAccessible(page);
  await link(page, TITLE).press("Enter");
  await link(page, "Board 2, 3 stars of 3").waitFor();
  await link(page, "Go on with board 4").press("Enter");
  await arrive(page, 4);
  assert.equal(await rolled(page), 5);

  for (const [path, why] of [
    [at("autumn"), "There is no such collection."],
    [at("..%2Findex"), "There is no such collection."],
    [at("spring", 6), "This collection has no such board."],
  ]) {
    await go(page, path);
    await sees(page, "#notice", why);
  }
});

test("Hint goes back to where par was lost, tells the next leg alone, and marks the result", async () => {
  const page = await visit(at("spring", 4));
  const [first, second, third] = boardsOf("spring")[3].solution.legs;
  await rollRoute(page, first.route + detourOf(second.route) + second.route[0]);
  await press(page, "Hint");
  await sees(page, "#advice", "That took back 2 rolls, to where par was lost.");
  assert.equal(await rolled(page), first.route.length + 1);
  await sees(page, "#advice", `Go for chip ${second.face}.`);
  await sees(page, "#advice", new RegExp(`Roll ${DIRECTIONS[second.route[1]]}`));
  assert.ok(!(await page.locator("#advice").textContent()).match(`(chip|its|the) ${third.face}`));
  const shown = await page.locator("#board .trail").getAttribute("points");
  assert.equal(shown.split(" ").length, second.route.length);
  await assertAccessible(page);

  const height = async () => (await page.locator("#advice").boundingBox()).height;
  const atFirst = await height();
  await rollRoute(page, second.route.slice(1, -1));
  await sees(page, "#advice", `Roll ${DIRECTIONS[second.route.at(-1)]}.`);
  assert.equal(await height(), atFirst);
  await rollRoute(page, second.route.at(-1));
  assert.equal(await page.locator("#advice").isVisible(), false);
  await page.reload();
  await opened(page);
  await rollRoute(
    page,
    boardsOf("spring")[3].solution.route.slice((first.route + second.route).length),
  );
  await sees(page, "#result", "You had a hint.");
  await go(page, at("spring"));
  await link(page, "Board 4, 3 stars of 3 with a hint").waitFor();
});

test("hints alone make par from any route, also one that keeps par on another way than the solution's", async () => {
  const page = await visit(at("lessons"));
  const boards = [...boardsOf("spring"), ...boardsOf("lessons")];
  assert.ok(boards[0].solution.routes > 1);
  const followed = await page.evaluate(async (boards) => {
    const { findHint } = await import("/pipstep/hint.js");
    const { play } = await import("/pipstep/rules.js");
    return boards.flatMap((board) =>
      ["U", "D", "L", "R", "RD", "DR", "DRR", "RRDL", "LLUURR"].map((tried) => {
        let [{ route }, hints] = [play(board, board.par, tried), 0];
        for (; play(board, board.par, route).stars < 3 && hints < 9; hints++) {
          route = findHint(board, board.solution, route).to;
        }
        return { board, route, hints };
      }),
    );
  }, boards);
  for (const { board, route, hints } of followed) {
    assert.ok(play(board, board.par, route).stars === 3 && hints <= board.chips.length + 1, route);
  }
  assert.ok(followed.some(({ board, route }) => route !== board.solution.route));
});

test("a past day has hints once its solution is out, and only stars that took one are marked", async () => {
  const { route } = bundle.read(`pipstep/solutions/${LAUNCH}`);
  const page = await visit(`pipstep/?date=${LAUNCH}`);
  await page.keyboard.press("h");
  await sees(page, "#advice", "Go for chip");
  await rollRoute(page, route);
  assert.match(await copied(page, "Copy result"), /💡/);
  await go(page, "archive/?month=2027-03");
  await sees(page, ".result", "★★★💡");

  const unaided = await visit(`pipstep/?date=${LAUNCH}`);
  await rollRoute(unaided, route);
  await press(unaided, "Play again");
  await unaided.keyboard.press("h");
  await sees(unaided, "#advice", "Go for chip");
  assert.doesNotMatch(await copied(unaided, "Copy result"), /💡/);
  await go(unaided, "pipstep/?date=2027-04-05");
  assert.equal(await unaided.locator("#hint").isVisible(), false);
});

test("the lessons play offline after any first visit, and other collections once they are listed", async () => {
  const page = await visit("pipstep/", { serviceWorkers: "allow", failing: true });
  const isKept = async (names) => {
    const copies = names.map((name) => caches.match(`/v1/${name}.json`));
    return navigator.serviceWorker.controller && (await Promise.all(copies)).every(Boolean);
  };
  await until(page, isKept, ["index", "collections/index", "collections/lessons"]);
  await page.context().setOffline(true);
  await solve(page, "lessons", 5);
  await page.context().setOffline(false);
  await go(page, "collections/");
  await until(page, isKept, ["collections/spring"]);
  await page.context().setOffline(true);
  await solve(page, "spring", 3);
});

test("progress is synced and exported, and a new revision keeps the stars of the boards that stay", async () => {
  const [phone, laptop, tablet] = [
    await visit("", { failing: true }),
    await visit("", { failing: true }),
    await visit(""),
  ];
  await signUp(phone, "Collector");
  for (const number of [4, 3, 2]) await solve(phone, "spring", number);
  assert.equal(await catchUp(phone), undefined);
  await signIn(laptop, "Collector");
  assert.equal(await catchUp(laptop), undefined);
  await go(phone, "progress/");
  await sees(phone, "#summary", "3 Pipstep boards");
  await importOn(root, tablet, await downloaded(phone, "Export progress"));

  reviseSpring(bundle, ["replace", "spring", "3"]);
  // The first chapter loses a board, so every later one has another number.
  reviseSpring(bundle, ["make", "-"], SPRING.replace(/codes.*\ncount = 3/, "count = 2"));
  for (const page of [phone, laptop, tablet]) {
    await go(page, at("spring"));
    await sees(page, "#contents", "6 of 12 stars");
    await link(page, "Board 3, 3 stars of 3").waitFor();
  }
});
