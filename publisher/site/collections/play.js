// One of a collection's boards in play.

import { Trouble, address } from "../common/bundle.js";
import { LESSONS } from "../common/collections.js";
import { button, byId, html } from "../common/dom.js";
import { listenForKeys } from "../common/keys.js";
import { say } from "../common/language.js";
import { holdGame, watch } from "../common/storage.js";
import { startGame } from "../pipstep/game.js";
import { findHint } from "../pipstep/hint.js";
import { UNTRIED, mergeProgress } from "../pipstep/progress.js";
import { boardsOf, linkTo } from "./collection.js";
import { nameOpening, showOpening } from "./opening.js";
import { progressIn } from "./progress.js";

/** @import { Index } from "../common/bundle.js" */
/** @import { Chapter, Collected, Collection } from "./collection.js" */

/**
 * @param {Collection} collection
 * @param {Chapter} chapter
 * @param {Collected} board
 */
function showHeading(collection, chapter, { number }) {
  const place = say("collection.place", { number, total: boardsOf(collection).length });
  byId("heading").replaceChildren(
    html("a", { href: linkTo(collection.name), dir: "auto" }, collection.title),
    html("span", {}, place),
    html("strong", { id: "title" }, chapter.title),
    chapter.text ? button(nameOpening(chapter), () => showOpening(chapter, true)) : "",
  );
}

/**
 * Where a result leads: to the next board, to one that was passed over, or out of the collection.
 * @param {Collection} collection
 * @param {Collected | undefined} next
 */
function drawOnward({ name }, next) {
  const out =
    name === LESSONS
      ? [address("pipstep/"), say("collection.today")]
      : ["./", say("collection.all")];
  const [href, label] = next ? [linkTo(name, next.number), say("collection.next")] : out;
  const link = html(
    "a",
    { id: "onward", class: "button primary", href, "aria-keyshortcuts": "Enter" },
    label,
  );
  return [next ? "" : html("p", {}, say("collection.finished")), link];
}

/**
 * @param {Index} index
 * @param {Collection} collection
 * @param {number} number
 */
export function playBoard(index, collection, number) {
  const boards = boardsOf(collection);
  const board = boards.find((it) => it.number === number);
  const chapter = collection.chapters.find((it) => board && it.boards.includes(board));
  if (!board || !chapter) {
    const way = { label: say("collection.all_boards"), href: linkTo(collection.name) };
    throw new Trouble(say("collection.no_board"), [way]);
  }
  const played = progressIn(index, collection.name);
  const { takeUp, save } = holdGame(
    () => played.of(board),
    (progress) => played.store(board, progress),
    mergeProgress,
  );
  // This listens before the game does, so the Enter that finishes a try does not also leave it.
  listenForKeys({ enter: () => document.getElementById("onward")?.click() });
  showHeading(collection, chapter, board);
  const next = () => boards.at(number) ?? played.next(boards.slice(0, -1));
  const resume = startGame(board, takeUp(), {
    save,
    findHint: async (route) => findHint(board, board.solution, route),
    drawOnward: () => drawOnward(collection, next()),
  });
  watch(() => resume(takeUp() ?? UNTRIED));
  const isFirstSight = board === chapter.boards[0] && played.of(board) === UNTRIED;
  if (chapter.text && isFirstSight) showOpening(chapter, true);
}
