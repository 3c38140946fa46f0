// The home page. Its links work without this, which only draws the pictures and the date.

import { drawFace } from "./common/cube.js";
import { spell, today } from "./common/dates.js";
import { byId } from "./common/dom.js";
import "./common/settings.js";
import { drawBoard } from "./pipstep/board.js";
import { parseBoard } from "./pipstep/rules.js";

byId("today").textContent = spell(today());
byId("board-sample").append(drawBoard(parseBoard("..4F/S#../..2./5..#:123")).element);
byId("dice-sample").append(...[3, 3, 5, 3, 5].map(drawFace));
