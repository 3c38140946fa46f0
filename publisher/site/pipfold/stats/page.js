// The player's stats and awards.

import { onNewDay } from "../../common/clock.js";
import { drawFace } from "../../common/cube.js";
import { today } from "../../common/dates.js";
import { byId, html, set } from "../../common/dom.js";
import { decimal, say } from "../../common/language.js";
import { openPage } from "../../common/opening.js";
import { watch } from "../../common/storage.js";
import { AWARDS, earnedBy, namePrize } from "../awards.js";
import { HOUSE, nameHouse } from "../house.js";
import { measure, recallRecords, recordAgainst, streak } from "../records.js";
import { BOXES, sum, total } from "../rules.js";
import { nameBox } from "../words.js";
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
  const { id, figure, least, dice, cloth } = award;
  const won = figures[figure] >= least;
  const prize = namePrize(award);
  const lacking = least > 1 ? "stats.so_far" : "stats.not_yet";
  const progress = say(won ? "stats.earned" : lacking, { reached: figures[figure], all: least });
  const sample = prize ? set(drawFace(5), { "aria-hidden": "true" }) : "★";
  const looks = { "data-dice": dice ?? "ivory", "data-cloth": cloth ?? "baize" };
  return html(
    "li",
    { class: won ? "panel won" : "panel" },
    html("span", { class: "sample", "aria-hidden": "true", ...looks }, sample),
    html(
      "p",
      {},
      html("b", {}, say(`award.${id}`)),
      html("span", {}, say(`award.${id}_goal`)),
      html("small", { class: "quiet" }, [progress, prize].filter(Boolean).join(" · ")),
    ),
  );
}

function show() {
  const games = recallRecords();
  const figures = measure(games);
  const headlines = {
    "stats.games": figures.games,
    "stats.best": figures.best,
    "stats.average": decimal(figures.average),
    "stats.streak": streak(games, today()),
  };
  byId("headlines").replaceChildren(
    ...Object.entries(headlines).map(([key, value]) =>
      html("div", { class: "panel" }, html("dt", {}, say(key)), html("dd", {}, `${value}`)),
    ),
  );

  byId("played").hidden = games.length === 0;
  byId("unplayed").hidden = games.length > 0;
  if (games.length > 0) {
    const average = (/** @type {string} */ box) =>
      decimal(sum(games.map(({ card }) => card.boxes[box])) / games.length);
    byId("chart").querySelector("svg")?.remove();
    byId("chart").append(drawChart(games.slice(-CHARTED_GAMES).map(({ card }) => total(card))));
    byId("boxes").replaceChildren(...BOXES.map((box) => row(nameBox(box), average(box))));
    const rivals = HOUSE.map((player) => {
      const { won, drawn, lost } = recordAgainst(games, player);
      return row(nameHouse(player), won, drawn, lost);
    });
    byId("rivals").replaceChildren(...rivals);
  }

  byId("earned").textContent = say("stats.so_far", {
    reached: earnedBy(games).length,
    all: AWARDS.length,
  });
  byId("awards").replaceChildren(...AWARDS.map((award) => drawAward(award, figures)));
}

openPage(show);
watch(show);
onNewDay(show);
