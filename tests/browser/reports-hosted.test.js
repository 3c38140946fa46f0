// First tries where there is a game server, which logs its accounts' games itself.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { MINE, catchUp, go, signUp } from "./accounts.js";
import { changeSettings, openHostedSite, sees } from "./browser.js";
import { TODAY } from "./bundle.js";
import { playTurns, rollRoute } from "./players.js";
import { delivered, leave, playsOf, startReporting } from "./reporting.js";

const { bundle, visit, close } = await openHostedSite();
after(close);
const { route, game } = startReporting(bundle);

async function finish(page, rolls) {
  await go(page, "pipstep/");
  await rollRoute(page, rolls);
  await sees(page, "#result", /./);
  await delivered(page);
}

test("a guest, an account and a guest who signs up are each counted once", async () => {
  await finish(await visit(""), route);

  const member = await visit("");
  await signUp(member, "Member");
  await finish(member, route);
  await catchUp(member);
  assert.doesNotMatch(await member.evaluate(() => Object.keys(localStorage).join()), /report/);

  const joiner = await visit("pipfold/");
  await playTurns(joiner, game.slice(0, 2));
  await leave(joiner);
  await finish(joiner, route);
  await signUp(joiner, "Joiner", MINE);
  await go(joiner, "pipfold/");
  await playTurns(joiner, game.slice(2));
  await delivered(joiner);
  await catchUp(joiner);

  const refuser = await visit("");
  await signUp(refuser, "Refuser");
  await go(refuser, "pipstep/");
  await changeSettings(refuser, { reports: false });
  await finish(refuser, route);
  await catchUp(refuser);

  const ask = (game) =>
    refuser.evaluate(
      async (path) => (await fetch(path)).json(),
      `/api/v1/leaderboards/${game}/${TODAY}`,
    );
  assert.deepEqual(
    [(await ask("pipstep")).stars, (await ask("pipfold")).entries.length],
    [[0, 0, 3], 1],
  );
  bundle.pipmillOn("2027-04-08", ["players", "plays", "logs"]);
  assert.equal(bundle.pipmill(["plays", "import", "logs"]).bad, 0);
  assert.deepEqual(playsOf(bundle), { pipstep: [3, 3, 3], pipfold: [1, 1] });
});
