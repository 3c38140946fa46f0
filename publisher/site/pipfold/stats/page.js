// The player's stats and awards.

import { onNewDay } from "../../common/clock.js";
import { drawFace } from "../../common/cube.js";
import { today } from "../../common/dates.js";
import { byId, html, set } from "../../common/dom.js";
import { openPage } from "../../common/opening.js";
import { watch } from "../../common/storage.js";
import { AWARDS, earnedBy, namePrize } from "../awards.js";
import { HOUSE } from "../house.js";
import { measure, recallRecords, recordAgainst, streak } from "../records.js";
import { BOXES, nameBox, sum, total } from "../rules.js";
import { drawChart } from "./chart.js";

const CHARTED_GAMES = 50;

/**
 * @param {string} label
 * @param {(string | number)[]} cells
 */
const row = (label, ...cells) =>
  html(
    "tr",
    {},
    html("th", { scope: "row" }, label),
    ...cells.map((cell) => html("td", {}, `${cell}`)),
  );

/**
 * @param {import("../awards.js").Award} award
 * @param {ReturnType<typeof measure>} figures
 */
function drawAward(award, figures) {
  const { name, goal, figure, least, dice, cloth } = award;
  const won = figures[figure] >= least;
  const prize = namePrize(award);
  const progress = won ? "✓ Earned" : least > 1 ? `${figures[figure]} of ${least}` : "Not yet";
  const sample = prize ? set(drawFace(5), { "aria-hidden": "true" }) : "★";
  const looks = { "data-dice": dice ?? "ivory", "data-cloth": cloth ?? "baize" };
  return html(
    "li",
    { class: won ? "panel won" : "panel" },
    html("span", { class: "sample", "aria-hidden": "true", ...looks }, sample),
    html(
      "p",
      {},
      html("b", {}, name),
      html("span", {}, goal),
      html("small", { class: "quiet" }, [progress, prize].filter(Boolean).join(" · ")),
    ),
  );
}

function show() {
  const games = recallRecords();
  const figures = measure(games);
  const headlines = {
    Games: figures.games,
    Best: figures.best,
    Average: figures.average.toFixed(1),
    Streak: streak(games, today()),
  };
  byId("headlines").replaceChildren(
    ...Object.entries(headlines).map(([name, value]) =>
      html("div", { class: "panel" }, html("dt", {}, name), html("dd", {}, `${value}`)),
    ),
  );

  byId("played").hidden = games.length === 0;
  byId("unplayed").hidden = games.length > 0;
  if (games.length > 0) {
    const average = (/** @type {string} */ box) =>
      (sum(games.map(({ card }) => card.boxes[box])) / games.length).toFixed(1);
    byId("chart").querySelector("svg")?.remove();
    byId("chart").append(drawChart(games.slice(-CHARTED_GAMES).map(({ card }) => total(card))));
    byId("boxes").replaceChildren(...BOXES.map((box) => row(nameBox(box), average(box))));
    const rivals = Object.entries(HOUSE).map(([player, { name }]) => {
      const { won, drawn, lost } = recordAgainst(games, player);
      return row(name, won, drawn, lost);
    });
    byId("rivals").replaceChildren(...rivals);
  }

  byId("earned").textContent = `${earnedBy(games).length} of ${AWARDS.length}`;
  byId("awards").replaceChildren(...AWARDS.map((award) => drawAward(award, figures)));
}

openPage(show);
watch(show);
onNewDay(show);
