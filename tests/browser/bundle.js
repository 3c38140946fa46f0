// A real export, served by the real binary.

import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { IS_MADE_UP, noteTyped, translateSite } from "./made-up.js";

const BINARY = resolve(process.env.PIPMILL_BIN ?? "target/debug/pipmill");

/** A Monday. The first week has New Zealand's change from daylight saving, on Sunday 4 April. */
export const LAUNCH = "2027-03-29";
/** The day of the export: days are out through the 9th, and solutions through the 4th. */
export const TODAY = "2027-04-06";
export const TITLE = `<img src=x onerror="alert(1)"> & friends`;

/** The flags of a correction that replaces the board. */
export const NEW_BOARD = ["--board", ".#.../54F../.#S../...../.....:564", "--force"];

/** Makes a calendar and exports it to a sub-folder of a host, as `games/`. */
export function exportBundle(through = "2027-04-09") {
  const bundle = emptyBundle(TODAY);
  bundle.pipmill(["init", "--seed", "site", "--launch", LAUNCH]);
  bundle.pipmill(["generate", "--through", through]);
  bundle.pipmill(["calendar", "title", "2027-04-01", TITLE]);
  noteTyped(TITLE);
  if (IS_MADE_UP) translateSite(bundle);
  bundle.pipmill(["export", "--out", bundle.folder]);
  return bundle;
}

/** Releases the lessons, and the collection that `file` describes, in a bundle that has none. */
export function addCollections(bundle, file) {
  noteTyped(["Warming up", "<b>Three</b> to begin with.", "Big"]);
  bundle.pipmill(["collection", "lessons"]);
  bundle.pipmill(["collection", "release", "lessons"]);
  reviseSpring(bundle, ["make", "-"], file);
}

/** Runs one of the `collection` commands, and then releases and exports `spring`. */
export function reviseSpring(bundle, args, input) {
  bundle.pipmill(["collection", ...args], input);
  bundle.pipmill(["collection", "release", "spring"]);
  bundle.pipmill(["export", "--out", bundle.folder]);
}

/** A collection of two chapters. Its first board has several routes at par. */
export const SPRING = `name = "spring"
title = '${TITLE}'

[[chapters]]
title = "Warming up"
text = "<b>Three</b> to begin with."
codes = ["S.../..../..1./...F:123"]
count = 3
tier = "wednesday"

[[chapters]]
title = "Big"
count = 2
tier = "sunday"
`;

/** Exports a copy of what a release stored in the folder `fixture`. */
export function exportFixture(fixture, today) {
  const bundle = emptyBundle(today);
  cpSync(fixture, bundle.home, { recursive: true });
  bundle.pipmill(["export", "--out", bundle.folder]);
  return bundle;
}

function emptyBundle(today) {
  const home = mkdtempSync(join(tmpdir(), "pipmill-site-"));
  const folder = join(home, "host/games");
  const globalsOn = (date) => ["--db", "pipmill.db", "--today", date, "--json", "--quiet"];
  const pipmillOn = (date, args, input) =>
    JSON.parse(
      execFileSync(BINARY, [...globalsOn(date), ...args], { cwd: home, input, maxBuffer: 1e8 }),
    );
  const [globals, pipmill] = [globalsOn(today), (args, input) => pipmillOn(today, args, input)];

  let server;
  async function listen(args, port = "0", { env, on = today } = {}) {
    const options = {
      cwd: home,
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "inherit"],
    };
    server = spawn(BINARY, [...globalsOn(on), ...args, "--port", port], options);
    for await (const line of createInterface({ input: server.stdout })) return JSON.parse(line).url;
    throw new Error(`pipmill ${args[0]} gave no address`);
  }

  return {
    home,
    folder,
    pipmill,
    pipmillOn,
    /** Adds sections to the settings. */
    addSettings(text) {
      const path = join(home, "pipmill.toml");
      writeFileSync(path, `${readFileSync(path, "utf8").replace("[plays]", "")}\n${text}\n`);
    },
    /** Corrects a released day, and exports it. */
    correct(date, reason, ...change) {
      noteTyped([reason, change]);
      pipmill(["calendar", "correct", date, ...change, "--reason", reason]);
      pipmill(["export", "--out", folder]);
    },
    /** Like `pipmill`, for a command that asks a server of this process's. */
    async run(args, env) {
      const options = { cwd: home, env: { ...process.env, ...env } };
      return JSON.parse((await promisify(execFile)(BINARY, [...globals, ...args], options)).stdout);
    },
    write(name, content) {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), content);
    },
    read: (path) => JSON.parse(readFileSync(join(folder, `v1/${path}.json`), "utf8")),

    /** Gives the bundle's address. Nothing answers above it, so a link that climbs out fails. */
    async serve() {
      mkdirSync(join(home, "host/v1"));
      return `${await listen(["serve", "host"])}games/`;
    },

    /** Gives the address of a desk for the calendar. */
    desk: (port, options) => listen(["desk"], port, options),

    /** Gives the address of a game server for the bundle. Given a port, it starts again there. */
    host: (port, flags = []) => listen(["host", folder, ...flags], port),

    async stop(signal) {
      if (server?.kill(signal)) await once(server, "exit");
    },

    async remove() {
      if (server?.kill()) await once(server, "exit");
      rmSync(home, { recursive: true });
    },
  };
}
