// The list of collections, and one collection's chapters, with the player's stars.

import { LESSONS } from "../common/collections.js";
import { button, html } from "../common/dom.js";
import { say } from "../common/language.js";
import { markIfHinted } from "../pipstep/progress.js";
import { boardsOf, linkTo, titleOf } from "./collection.js";
import { nameOpening, showOpening } from "./opening.js";
import { progressIn } from "./progress.js";

/** @import { Index } from "../common/bundle.js" */
/** @import { Brief } from "../common/collections.js" */
/** @import { Chapter, Collected, Collection } from "./collection.js" */
/** @typedef {ReturnType<typeof progressIn>} Played */

/**
 * @param {Played} played
 * @param {Collected[]} boards
 */
function drawTally(played, boards) {
  const earned = boards.reduce((sum, board) => sum + played.of(board).stars, 0);
  return html(
    "p",
    { class: "quiet" },
    say("collection.stars", { earned, count: 3 * boards.length }),
  );
}

/**
 * The way on from where the player left off, or the news that there is none.
 * @param {Played} played
 * @param {Collection} collection
 */
function drawOnward(played, collection) {
  const number = played.next(boardsOf(collection))?.number;
  if (!number) return html("p", {}, html("b", {}, say("collection.finished")));
  const label = played.isBegun() ? say("collection.go_on", { number }) : say("collection.start");
  return html("a", { class: "button primary", href: linkTo(collection.name, number) }, label);
}

/**
 * @param {Index} index
 * @param {Brief[]} briefs
 * @param {Collection[]} begun Those of them that the player has played.
 */
export function drawList(index, briefs, begun) {
  const draw = (/** @type {Brief} */ brief) => {
    const [played, own] = [
      progressIn(index, brief.name),
      begun.find((it) => it.name === brief.name),
    ];
    const start = { class: "button primary", href: linkTo(brief.name, 1) };
    return html(
      "li",
      { class: "panel" },
      html("h3", { dir: "auto" }, html("a", { href: linkTo(brief.name) }, titleOf(brief))),
      html("p", { class: "quiet" }, say("collection.boards", { count: brief.count })),
      own ? drawTally(played, boardsOf(own)) : "",
      own ? drawOnward(played, own) : html("a", start, say("collection.start")),
    );
  };
  const isLessons = (/** @type {Brief} */ { name }) => Number(name === LESSONS);
  const items = briefs.toSorted((one, other) => isLessons(other) - isLessons(one)).map(draw);
  return [
    html("h2", {}, say("collection.all")),
    items.length > 0
      ? html("ul", { class: "collections" }, ...items)
      : html("p", {}, say("collection.none")),
  ];
}

/**
 * @param {string} name
 * @param {Played} played
 * @param {Collected} board
 */
function drawTile(name, played, board) {
  const [{ number }, progress] = [board, played.of(board)];
  const { stars: count } = progress;
  const { label, mark } = markIfHinted(
    count > 0 ? say("collection.starred", { number, count }) : say("collection.board", { number }),
    progress,
  );
  const marks = "★".repeat(count) + mark;
  const tile = { class: "button", href: linkTo(name, number), "aria-label": label };
  return html("li", {}, html("a", tile, `${number}`, html("small", {}, marks)));
}

/**
 * @param {Index} index
 * @param {Collection} collection
 */
export function drawChapters(index, collection) {
  const played = progressIn(index, collection.name);
  const draw = (/** @type {Chapter} */ chapter) =>
    html(
      "section",
      { class: "panel" },
      html(
        "header",
        {},
        html("h3", { dir: "auto" }, chapter.title),
        chapter.example ? button(nameOpening(chapter), () => showOpening(chapter, false)) : "",
      ),
      chapter.text && !chapter.example ? html("p", { dir: "auto" }, chapter.text) : "",
      html(
        "ol",
        { class: "tiles" },
        ...chapter.boards.map((it) => drawTile(collection.name, played, it)),
      ),
    );
  const title = html("h2", { dir: "auto" }, collection.title);
  return [
    html(
      "header",
      {},
      html("div", {}, title, drawTally(played, boardsOf(collection))),
      drawOnward(played, collection),
    ),
    html(
      "div",
      { class: collection.name === LESSONS ? "chapters short" : "chapters" },
      ...collection.chapters.map(draw),
    ),
    html("a", { class: "onward", href: "./" }, say("collection.all")),
  ];
}
