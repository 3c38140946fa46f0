// One collection: playing its boards, replacing them, and releasing it.

import { ask } from "../common/api.js";
import { agrees } from "../common/asking.js";
import { firstDraft } from "../common/calendar.js";
import {
  action,
  actions,
  chooseToBank,
  count,
  field,
  form,
  heading,
  link,
  panel,
  remark,
} from "../common/controls.js";
import { edit } from "../common/edits.js";
import { drawCard, inWords } from "../common/figures.js";
import { keepChoice } from "../common/kept.js";
import { tryOut } from "../common/playtest.js";
import { html } from "../site/common/dom.js";
import { nameState } from "./page.js";

/** @import { CollectionView, Outline, PlaceView } from "../common/answers.js" */

/** Drawing two thousand at once would take seconds. */
const BOARDS_SHOWN = 60;

/**
 * @param {string} name
 * @param {number} from The number of the first board to show.
 * @returns {import("../common/desk.js").Page}
 */
export function collectionPage(name, from) {
  const [head, chapters, keeping] = [
    html("div"),
    html("div", { class: "stack" }),
    chooseToBank(name),
  ];
  /**
   * @param {number} number
   * @param {{code?: string, bank?: number}} given The generator's next, unless one is.
   */
  const replace = (number, given = {}) =>
    edit({ edit: "collection_replace", name, number, keep: keeping.keep(), ...given });

  return {
    element: html(
      "div",
      { class: "stack" },
      head,
      drawReplacing(name, replace, keeping.element),
      chapters,
    ),
    async refresh(outline) {
      /** @type {CollectionView} */
      const collection = await ask(`collections/${name}`);
      head.replaceChildren(drawHeading(collection));
      const panels = collection.chapters.flatMap(({ title, text, trick, places }) => {
        const shown = places.filter(({ number }) => number >= from && number < from + BOARDS_SHOWN);
        const cards = shown.map((place) => drawPlace(place, outline, () => replace(place.number)));
        const about = [trick ? `The trick: ${inWords(trick)}.` : "", text ?? ""].join(" ").trim();
        const list = html("ul", { class: "candidates" }, ...cards);
        return shown.length > 0 ? panel(title, about && remark(about), list) : [];
      });
      const [earlier, later] = [from - BOARDS_SHOWN, from + BOARDS_SHOWN];
      const paging = actions(
        link("Earlier boards", from > 1 && `#/collections/${name}/${Math.max(earlier, 1)}`),
        link("Later boards", later <= collection.count && `#/collections/${name}/${later}`),
      );
      chapters.replaceChildren(...panels, paging);
    },
  };
}

/** @param {CollectionView} collection */
function drawHeading(collection) {
  const { name, title, state, exported_revision } = collection;
  async function release() {
    const loss = remark(
      "The next export carries it to players, with its solutions. That cannot be undone.",
    );
    if (await agrees(`Release ${title}?`, [loss], "Release it"))
      edit({ edit: "collection_release", name });
  }
  async function remove() {
    if (await edit({ edit: "collection_remove", name })) location.hash = "#/collections";
  }
  const facts = [count(collection.count, "board"), nameState(collection)];
  return heading(
    title,
    facts.map((fact) => html("span", {}, fact)),
    action("release", "Release", release, { primary: true, available: state === "draft" }),
    exported_revision ? "" : action("remove", "Remove", remove),
  );
}

/**
 * @param {string} name
 * @param {(number: number, given: {code?: string, bank?: number}) => unknown} replace
 * @param {HTMLElement} keeping
 */
function drawReplacing(name, replace, keeping) {
  const number = html("input", { type: "number", min: 1, required: true });
  const board = html("input", { class: "code", required: true });
  keepChoice(`${name} number`, number);
  keepChoice(`${name} code`, board);
  function submit() {
    const typed = board.value.trim();
    replace(
      Number(number.value),
      /^\d{1,9}$/.test(typed) ? { bank: Number(typed) } : { code: typed },
    );
  }
  const fields = [field("Number", number), field("Board code, or a banked board such as 3", board)];
  return panel(
    "A board of your own",
    form(submit, ...fields, html("button", { id: "put" }, "Put it there")),
    keeping,
  );
}

/**
 * @param {PlaceView} place
 * @param {Outline} outline
 * @param {() => unknown} replace
 */
function drawPlace({ number, board }, outline, replace) {
  const [name, replacing] = [
    html("b", {}, `Board ${number}`),
    action(`replace-${number}`, "Replace", replace),
  ];
  if (!board) return html("li", {}, remark(name, " is damaged"), actions(replacing));
  return drawCard(
    { ...board, difficulty: { score: board.difficulty } },
    remark(name, board.generated ? "" : ", chosen"),
    actions(
      action(`play-${number}`, "Play", () => tryOut(firstDraft(outline), board.code)),
      replacing,
    ),
  );
}
