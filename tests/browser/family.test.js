// A model of three people, two devices and one server, against the site's own modules in Chromium.
// PIPMILL_SEQUENCES is how many seeds to run.
//
// The model knows only which games each owner has played, or has said are theirs. After every step,
// no shelf has any other, and none has lost a game unless that step was the choice to move or
// remove it. Whenever a device has caught up, its account has all that it has.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PASSWORD } from "./accounts.js";
import { openHostedSite } from "./browser.js";
import { TODAY } from "./bundle.js";

const { bundle, root, visit, close } = await openHostedSite("--rate-factor", "1000");
after(close);

const SEEDS = Number(process.env.PIPMILL_SEQUENCES ?? 4);
const STEPS = 200;
const DATES = ["2027-04-04", TODAY, "2027-04-07"];

/** Runs in a page that has no script of its own, so that nothing happens between the steps. */
async function equip(password) {
  const paths =
    "common/bundle common/export common/packing common/server common/storage pipfold/match " +
    "pipfold/progress pipfold/records pipstep/progress progress/account/passwords " +
    "progress/import progress/results progress/session progress/shelves progress/sync";
  const modules = await Promise.all(paths.split(" ").map((path) => import(`/${path}.js`)));
  const site = Object.assign({}, ...modules);
  const index = await site.fetchIndex();
  const unlessCutOff = (promise) =>
    promise.catch((error) => {
      if (!(error instanceof site.Trouble)) throw error;
    });
  const nameTray = (game) => `tray ${game.map(({ box }) => box)}`;

  /** The finished games among these entries, and the stars of each board. */
  function finishedIn(entries) {
    const [games, routes, stars] = [[], [], {}];
    for (const [key, value] of Object.entries(entries)) {
      if (key.startsWith("record:solo")) games.push(value.id);
      if (value.moves) {
        const over = [value, ...(value.others ?? [])].filter((it) => site.tableOf(it).over);
        games.push(...over.map((match) => nameTray(site.gameOf(match))));
      }
      if (value.stars) routes.push(value.best, value.first);
      if (value.stars) stars[key] = value.stars;
    }
    return { games, routes, stars };
  }

  window.device = {
    look() {
      const owned = site.shelves().filter((shelf) => shelf !== site.DEVICE);
      const read = (shelf) => [shelf, finishedIn(site.onShelf(shelf, site.progressOnShelf))];
      const isIn = Boolean(site.signedIn());
      return { open: site.openShelf(), isIn, shelves: Object.fromEntries(owned.map(read)) };
    },
    readAccount({ progress, plays }) {
      const entries = Object.entries(progress).map(([key, value]) => [key, site.unpack(value)]);
      const ranked = plays.filter(({ score, route }) => score || route);
      const results = ranked.map(({ game, route }) => route ?? nameTray(game));
      return { ...finishedIn(Object.fromEntries(entries)), results };
    },
    async playTray(date, picks) {
      const day = await site.fetchJson(`v1/pipfold/${date}.json`, () => true);
      if (site.recallRecord(date)) return undefined;
      const { key, match: begun } = site.recallTray(index, day, "daily");
      let match = begun ?? site.newMatch("daily");
      for (const pick of picks) {
        if (site.tableOf(match).over) break;
        match = site.afterRoll(match, day.turns[site.tableOf(match).turn][0], false);
        const { open } = site.tableOf(match);
        match = site.afterScore(match, open[pick % open.length].box);
      }
      site.keepMatch(key, { ...match, others: undefined });
      if (!site.tableOf(match).over) return undefined;
      site.addRecord({ id: date, date, card: site.tableOf(match).cards[0], rivals: {} });
      return nameTray(site.gameOf(match));
    },
    playBoard(date, route, stars) {
      const { keys, progress } = site.recallDay(index, { date, revision: 1 }, {});
      const finish = { route, handedIn: true, stars, best: route, first: progress.first ?? route };
      site.remember(keys[0], site.withResults(finish, progress));
      return route;
    },
    playSolo(id) {
      const { card } = site.unpack({ card: "1,2,3,4,5,6,7,8,0,0,0,0,9,0" });
      site.addRecord({ id, date: "2027-04-01", card, rivals: {} });
      return id;
    },
    async signUp(name) {
      const fields = { name, password, born: "1990-05" };
      const answer = await unlessCutOff(site.setPassword("POST accounts", fields));
      if (answer) site.signIn(answer.account);
    },
    async signIn(name) {
      const answer = await unlessCutOff(site.askServer("POST sessions", { name, password }));
      if (answer) site.signIn(answer.account);
    },
    signOut: site.signOut,
    async deleteAccount() {
      if (await unlessCutOff(site.askServer("DELETE account", { password }))) await site.signOut();
    },
    async catchUp() {
      await site.endLeftSession();
      const { player } = site.signedIn() ?? {};
      if (player) await unlessCutOff(site.syncProgress(player, true));
      if (player) await unlessCutOff(site.sendResults(player));
      return site.signedIn()?.name;
    },
    otherShelves: site.otherShelves,
    claim: site.claim,
    removeShelf: site.removeShelf,
    exportFile: () => JSON.stringify({ ...site.HEADER, stored: site.progressOnShelf() }),
    importFile: (text) => site.importProgress(new Blob([text]), index.calendar),
  };
}

const NETWORKS = {
  sound: (request) => request.continue(),
  cut: (request) => request.abort(),
  // The cookie still arrives, as it can when only the body is lost.
  deaf: (request) => request.fetch().then(() => request.abort()),
};
const NOTHING = { games: [], routes: [], stars: {} };

function assertHolds(holder, held, when) {
  assert.deepEqual(
    held.games.filter((game) => !holder.games.includes(game)),
    [],
    `games were lost ${when}`,
  );
  for (const [board, stars] of Object.entries(held.stars)) {
    assert.ok(holder.stars[board] >= stars, `the stars of ${board} were lost ${when}`);
  }
}

async function openDevice(name) {
  const page = await visit(undefined, { failing: true });
  const device = { name, networks: [], seen: { open: "guest", shelves: {} } };
  await page.route("**/api/**", (request) => NETWORKS[device.networks.shift() ?? "sound"](request));
  await page.goto(`${root}404.html`);
  await page.evaluate(equip, PASSWORD);
  device.run = (action, ...args) =>
    page.evaluate(([action, args]) => window.device[action](...args), [action, args]);
  return device;
}

async function live(seed, tally) {
  let state = seed * 7919;
  const below = (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
  const anyOf = (choices) => choices[below(choices.length)];
  const devices = [await openDevice("tablet"), await openDevice("phone")];
  const people = ["Ada", "Ben", "Cy"].map((name) => `${name} ${seed}`);
  const players = (...args) => bundle.pipmill(["players", ...args]);
  const accounts = () =>
    players("list", ` ${seed}`).players.filter((it) => people.includes(it.name));
  const [theirs, backups, files] = [new Map(), [], []];

  /** The games that a shelf's owner has played or asked for. Each device has its own guest. */
  function allowed(device, shelf = device.seen.open) {
    const owner = shelf === "guest" ? device.name : shelf;
    return theirs.get(owner) ?? theirs.set(owner, new Set()).get(owner);
  }
  const allow = (device, { games, routes }) =>
    [...games, ...routes].forEach((game) => allowed(device).add(game));
  const play = async (device, ...how) => allowed(device).add(await device.run(...how));
  const onOpenShelf = (device) => device.seen.shelves[device.seen.open] ?? NOTHING;

  function assertOwn(own, { games, routes, results = [] }, when) {
    const strangers = [...games, ...routes, ...results].filter((game) => !own.has(game));
    assert.deepEqual(strangers, [], `games changed owner ${when}`);
  }

  // Each gives false if it does not apply, or else any shelf that it gave up and games that came.
  const steps = {
    playTray: (device) =>
      play(
        device,
        "playTray",
        anyOf(DATES),
        Array.from({ length: anyOf([4, 13, 13]) }, () => below(13)),
      ),
    playBoard(device) {
      const stars = 1 + below(3);
      const route = Array.from({ length: 40 - 5 * stars }, () => anyOf("UDLR")).join("");
      return play(device, "playBoard", anyOf(DATES), route, stars);
    },
    playSolo: (device) => play(device, "playSolo", `solo${state}`),
    async catchUp(device) {
      const isSound = device.networks.every((network) => network === "sound");
      const name = await device.run("catchUp");
      if (!isSound || !name) return;
      const kept = await device.run("readAccount", players("show", name));
      assertHolds(kept, onOpenShelf(device), `by the server, though ${name} has caught up`);
    },
    signUp: (device) => !device.seen.isIn && device.run("signUp", anyOf(people)),
    signIn: (device) => !device.seen.isIn && device.run("signIn", anyOf(people)),
    signOut: (device) => device.seen.open !== "guest" && device.run("signOut"),
    deleteAccount: (device) => device.seen.isIn && device.run("deleteAccount"),
    async claim(device) {
      const other = anyOf((await device.run("otherShelves")).filter(({ isFree }) => isFree));
      if (!other) return false;
      const isLive = accounts().some(({ player }) => player === other.account?.player);
      assert.ok(!isLive, "a living account's games were on offer");
      const came = device.seen.shelves[other.shelf];
      allow(device, came);
      await device.run("claim", other);
      return { givenUp: other.shelf, came };
    },
    async remove(device) {
      const other = anyOf((await device.run("otherShelves")).filter(({ account }) => account));
      return other
        ? device.run("removeShelf", other.shelf).then(() => ({ givenUp: other.shelf }))
        : false;
    },
    export: async (device) => files.push([await device.run("exportFile"), onOpenShelf(device)]),
    async import(device) {
      if (files.length === 0) return false;
      const [text, came] = anyOf(files);
      allow(device, came);
      assert.equal(await device.run("importFile", text), 0);
      return { came };
    },
    endSessions() {
      const { name } = anyOf(accounts()) ?? {};
      return name ? ["ban", "unban"].map((command) => players(command, name)) : false;
    },
    operatorDeletes() {
      const { name } = anyOf(accounts()) ?? {};
      return name ? players("delete", name) : false;
    },
    backUp: () => backups.push(players("backup", `${seed}-${backups.length}.db`).file),
    restore: () => backups.length > 0 && players("restore", anyOf(backups.slice(-2))),
  };
  const often = {
    playTray: 4,
    playBoard: 3,
    playSolo: 3,
    catchUp: 10,
    signUp: 3,
    signIn: 8,
    signOut: 4,
    claim: 3,
    backUp: 2,
    restore: 2,
  };
  const deck = Object.keys(steps).flatMap((name) => Array(often[name] ?? 1).fill(name));

  async function take(name, device, step, when) {
    const before = device.seen;
    const outcome = await step(device);
    if (outcome === false) return;
    tally[name] = (tally[name] ?? 0) + 1;
    device.seen = await device.run("look");
    const { givenUp, came = NOTHING } = outcome ?? {};
    assertHolds(onOpenShelf(device), came, when);
    for (const [shelf, held] of Object.entries(before.shelves)) {
      if (shelf !== givenUp) assertHolds(device.seen.shelves[shelf] ?? NOTHING, held, when);
    }
    for (const [shelf, held] of Object.entries(device.seen.shelves)) {
      assertOwn(allowed(device, shelf), held, when);
    }
  }

  async function assertAccountsAreOwn(when) {
    for (const { name, player } of accounts()) {
      const [shelf, kept] = [
        player.slice(0, 8),
        await devices[0].run("readAccount", players("show", name)),
      ];
      assertOwn(allowed(devices[0], shelf), kept, `on the server ${when}`);
    }
  }

  for (let step = 0; step < STEPS; step++) {
    const [name, device] = [anyOf(deck), anyOf(devices)];
    const fault = anyOf(["sound", "sound", "sound", "cut", "deaf"]);
    device.networks = Array(anyOf([1, 20])).fill(fault);
    const when = `at step ${step}: ${name} on the ${device.name}, with its network ${fault}`;
    // The step may erase the evidence.
    if (/restore|delete/i.test(name)) await assertAccountsAreOwn(when);
    await take(name, device, steps[name], when);
  }

  for (const device of devices) device.networks = [];
  for (const { name } of accounts()) {
    const signIn = (device) => device.run("signIn", name);
    for (const device of devices) await take("signIn", device, signIn, `as ${name} signed in`);
    for (const device of [...devices, ...devices]) {
      await take("catchUp", device, steps.catchUp, `as ${name} came back`);
    }
    await assertAccountsAreOwn("after all");
    const [one, other] = await Promise.all(devices.map((device) => device.run("exportFile")));
    assert.deepEqual(JSON.parse(one), JSON.parse(other));
  }
  return Object.keys(steps);
}

const tally = {};
for (let seed = 1; seed <= SEEDS; seed++) {
  test(`family ${seed}: no finished game is lost, or changes owner, unasked`, async (context) => {
    const steps = await live(seed, tally);
    if (seed < SEEDS) return;
    assert.deepEqual(Object.keys(tally).sort(), steps.sort(), "some step never applied");
    context.diagnostic(JSON.stringify(tally));
  });
}
