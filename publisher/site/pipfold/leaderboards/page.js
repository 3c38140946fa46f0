// A day's leaderboard, how its players did at Pipstep, and the best solo games.

import { Trouble, address, hasServer, knownIndex } from "../../common/bundle.js";
import { addDays, isDate, spell, today } from "../../common/dates.js";
import { byId, html, set } from "../../common/dom.js";
import { percent, say } from "../../common/language.js";
import { openPage } from "../../common/opening.js";
import { Refusal, askServer } from "../../common/server.js";
import { namePlace } from "../words.js";

/** @typedef {{rank: number, name: string, score: number, after_gap: boolean}} Entry */

/** @param {string} text */
const remark = (text) => html("p", { class: "quiet" }, text);

/** @param {Parameters<typeof namePlace>[0] & {entries: Entry[]}} board */
function drawBoard(board) {
  const rows = board.entries.map(({ rank, name, score, after_gap }) => {
    const cells = [
      html("td", {}, `${rank}`),
      html("th", { scope: "row" }, html("bdi", {}, name)),
      html("td", {}, `${score}`),
    ];
    const row = html("tr", { class: name === board.you?.name && "own" }, ...cells);
    row.classList.toggle("after-gap", after_gap);
    return row;
  });
  const headings = ["leaderboards.rank", "leaderboards.name", "leaderboards.score"].map((key) =>
    html("th", { scope: "col" }, say(key)),
  );
  const table = html("table", {}, html("thead", {}, html("tr", {}, ...headings)));
  table.append(html("tbody", {}, ...rows));
  const own = board.you ? [html("p", {}, namePlace(board))] : [];
  return [...own, rows.length > 0 ? table : remark(say("leaderboards.empty"))];
}

/** @param {{players: number, finished: number, stars: number[]}} results */
function drawResults({ players, finished, stars }) {
  if (players === 0) return [remark(say("leaderboards.unplayed"))];
  const counts = {
    "leaderboards.made_par": stars[2],
    "leaderboards.two_stars": stars[1],
    "leaderboards.one_star": stars[0],
    "leaderboards.unfinished": players - finished,
  };
  const shares = Object.entries(counts).flatMap(([key, count]) => {
    const [bar, share] = [html("i"), count / players];
    bar.style.width = `${100 * share}%`;
    return [html("dt", {}, say(key)), html("dd", {}, bar, html("b", {}, percent(share)))];
  });
  const whose = say("leaderboards.first_tries", { count: players });
  return [html("dl", { class: "shares" }, ...shares), remark(whose)];
}

/**
 * @param {string} board
 * @param {(answer: any) => Node[]} draw
 */
const fetchBoard = (board, draw) =>
  askServer(`GET leaderboards/${board}`).then(draw, (error) => {
    if (error instanceof Refusal && error.kind === "no_such_day") return [remark(error.message)];
    throw error;
  });

/** @param {string} date */
async function showBoards(date) {
  const [tray, results, solo] = await Promise.all([
    fetchBoard(`pipfold/${date}`, drawBoard),
    fetchBoard(`pipstep/${date}`, drawResults),
    fetchBoard("pipfold/solo", drawBoard),
  ]);
  byId("tray-board").replaceChildren(...tray);
  byId("board-results").replaceChildren(...results);
  byId("solo-board").replaceChildren(...solo);
}

openPage(async () => {
  if (!(await hasServer())) {
    const way = { label: say("leaderboards.own_stats"), href: address("pipfold/stats/") };
    throw new Trouble(say("leaderboards.none"), [way]);
  }
  const asked = new URLSearchParams(location.search).get("date") ?? "";
  const [date, { first }] = [isDate(asked) ? asked : today(), await knownIndex()];
  await showBoards(date);
  byId("date").textContent = spell(date);
  set(byId("earlier"), { href: date > (first ?? date) && `?date=${addDays(date, -1)}` });
  set(byId("later"), { href: date < today() && `?date=${addDays(date, 1)}` });
  byId("boards").hidden = false;
  document.getElementById(location.hash.slice(1))?.scrollIntoView({ block: "nearest" });
  // A result that was on its way as this page opened. If this fails, the boards stay as they are.
  addEventListener("synced", () => showBoards(date).catch(() => {}));
});
