// Tells the styles how much of the screen's height is left for the board.

import { byId } from "../common/dom.js";

export function fitBoard() {
  const [game, board] = [byId("game"), byId("board")];
  function measure() {
    const { top, bottom } = game.getBoundingClientRect();
    // The goal is a reminder, and may fall below the fold.
    const goal = byId("goal").offsetHeight;
    game.style.setProperty("--above", `${Math.ceil(top + scrollY)}px`);
    game.style.setProperty("--beside", `${Math.ceil(bottom - top - board.offsetHeight - goal)}px`);
  }
  // Resizing within the observer's own call would be reported as a loop.
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(document.body);
  measure();
  return measure;
}
