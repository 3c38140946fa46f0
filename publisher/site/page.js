// The home page. Its links work without this, which only adds the pictures, the date and the ways
// to any collections.

import { onNewDay } from "./common/clock.js";
import { pointToCollections } from "./common/collections.js";
import { drawFace } from "./common/cube.js";
import { spell, today } from "./common/dates.js";
import { byId } from "./common/dom.js";
import { openPage } from "./common/opening.js";
import { drawBoard } from "./pipstep/board.js";
import { parseBoard } from "./pipstep/rules.js";

const showDate = () => (byId("today").textContent = spell(today()));

pointToCollections();

openPage(() => {
  showDate();
  onNewDay(showDate);
  byId("board-sample").append(drawBoard(parseBoard("..4F/S#../..2./5..#:123")).element);
  byId("dice-sample").append(...[3, 3, 5, 3, 5].map(drawFace));
});
