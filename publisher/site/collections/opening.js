// What a chapter opens with: its text, and in the lessons a die that shows the trick.

import { openDialog } from "../common/dialogs.js";
import { byId } from "../common/dom.js";
import { say } from "../common/language.js";
import { drawBoard, drawSmallDie } from "../pipstep/board.js";
import { parseBoard, play } from "../pipstep/rules.js";

/** @import { Chapter } from "./collection.js" */

/** Slow enough to follow each face. The first roll waits longer, so that the start is seen. */
const [FIRST_ROLL_MS, ROLL_MS] = [1800, 1100];

let timer = 0;

/** @param {Chapter} chapter */
export const nameOpening = ({ example }) =>
  say(example ? "collection.show_trick" : "collection.about");

/**
 * Draws the example as it starts, and rolls through its route.
 * @param {{code: string, route: string}} example
 */
function playExample({ code, route }) {
  const board = parseBoard(code);
  const [picture, smallDie] = [drawBoard(board), drawSmallDie()];
  byId("example").replaceChildren(picture.element, smallDie.element);

  /** @param {number} rolls */
  function show(rolls) {
    const { position } = play(board, route.length, route.slice(0, rolls));
    picture.show(position);
    picture.trace(route.slice(0, rolls));
    smallDie.show(position.die);
    clearTimeout(timer);
    if (rolls < route.length) timer = setTimeout(show, rolls ? ROLL_MS : FIRST_ROLL_MS, rolls + 1);
  }
  show(0);
}

/**
 * @param {Chapter} chapter
 * @param {boolean} isOnABoard Whether closing it leads to a board to try.
 */
export function showOpening({ title, text = "", example }, isOnABoard) {
  byId("opening-title").textContent = title;
  byId("opening-text").textContent = text;
  byId("example").hidden = byId("again").hidden = !example;
  byId("try").hidden = !isOnABoard;
  if (example) {
    byId("again").onclick = () => playExample(example);
    playExample(example);
  }
  openDialog("opening");
}
