// What a chapter opens with: its text, and in the lessons a die that shows the trick.

import { openDialog } from "../common/dialogs.js";
import { byId } from "../common/dom.js";
import { say } from "../common/language.js";
import { drawBoard, drawSmallDie } from "../pipstep/board.js";
import { parseBoard, play } from "../pipstep/rules.js";

/** @import { Chapter } from "./collection.js" */

/** Slow enough to follow each face. The start and the end stand for longer. */
const [REST_MS, ROLL_MS] = [2000, 1100];

let timer = 0;

/** @param {Chapter} chapter */
export const nameOpening = ({ example }) =>
  say(example ? "collection.show_trick" : "collection.about");

/**
 * Rolls through the example's route, and then rests at its start, which is what the text describes.
 * @param {{code: string, route: string}} example
 */
function playExample({ code, route }) {
  const board = parseBoard(code);
  const [picture, smallDie] = [drawBoard(board), drawSmallDie()];
  byId("example").replaceChildren(picture.element, smallDie.element);

  /** @param {number} rolls */
  function show(rolls) {
    const isOver = rolls > route.length;
    const { position } = play(board, route.length, route.slice(0, isOver ? 0 : rolls));
    picture.show(position);
    picture.trace(route.slice(0, rolls));
    smallDie.show(position.die);
    clearTimeout(timer);
    if (!isOver) timer = setTimeout(show, rolls % route.length ? ROLL_MS : REST_MS, rolls + 1);
  }
  show(0);
}

/**
 * @param {Chapter} chapter
 * @param {boolean} isOnABoard Whether closing it leads to a board to try.
 */
export function showOpening({ title, text = "", trick, example }, isOnABoard) {
  byId("opening-title").textContent = title;
  byId("opening-text").textContent = text;
  byId("example").hidden = byId("again").hidden = !example;
  byId("basics").hidden = trick !== "tip";
  byId("try").hidden = !isOnABoard;
  if (example) {
    byId("again").onclick = () => playExample(example);
    playExample(example);
  }
  openDialog("opening");
}
