// The games behind a tray's scores, turn by turn.

import { drawFace } from "../common/cube.js";
import { html, set } from "../common/dom.js";
import { say } from "../common/language.js";
import { HOUSE, nameHouse } from "./house.js";
import { placesOf, replayGame, total } from "./rules.js";
import { nameBox } from "./words.js";

/** @import { Turn } from "./rules.js" */

/**
 * @param {number[][][]} tray
 * @param {Record<string, Turn[]>} games
 */
export function drawSolution(tray, games) {
  const options = Object.keys(games).map((id) =>
    html(
      "option",
      { value: id, selected: id === "otis" },
      HOUSE.includes(id) ? nameHouse(id) : say("replay.ceiling"),
    ),
  );
  const player = html("select", {}, ...options);
  const turns = html("ol", { class: "turns" });
  const show = () => turns.replaceChildren(...drawTurns(tray, games[player.value]));
  player.addEventListener("change", show);
  show();
  const key = html("p", { class: "quiet note" }, say("replay.note"));
  return html("div", {}, html("label", {}, say("replay.whose"), " ", player), key, turns);
}

/**
 * @param {number[][][]} tray
 * @param {Turn[]} game
 */
function drawTurns(tray, game) {
  return replayGame(tray, game).map(({ hands, box, points, card }, turn) => {
    const rolls = hands.map((hand, roll) => {
      const held = placesOf(hand, game[turn].holds[roll] ?? []);
      const dice = hand.map((face, place) =>
        held[place]
          ? html("u", {}, set(drawFace(face), { "aria-label": say("replay.held", { face }) }))
          : drawFace(face),
      );
      return html("span", {}, ...dice);
    });
    const entry = html("b", {}, say("replay.entry", { count: points, box: nameBox(box) }));
    return html(
      "li",
      {},
      html("p", {}, entry, " ", say("replay.total", { score: total(card) })),
      ...rolls,
    );
  });
}
