// The collections, and making another.

import { ask } from "../common/api.js";
import { action, actions, count, field, heading, panel, remark } from "../common/controls.js";
import { edit } from "../common/edits.js";
import { keepTyping } from "../common/typing.js";
import { html } from "../site/common/dom.js";

/** @import { CollectionSummary } from "../common/answers.js" */

const ADDRESS = "#/collections";

const EXAMPLE = `name = "spring"
title = "Spring boards"

[[chapters]]
title = "Warming up"
count = 20
tier = "thursday"
`;

/** @param {CollectionSummary} collection */
export function nameState({ state, revision, exported_revision: theirs }) {
  if (state === "exported") return `Players have revision ${revision}`;
  const waits = state === "draft" ? "is a private draft" : "goes out with the next export";
  return `Revision ${revision} ${waits}${theirs ? `; players have revision ${theirs}` : ""}`;
}

/** @returns {import("../common/desk.js").Page} */
export function collectionsPage() {
  const [head, list] = [html("div"), html("div", { class: "panel" })];
  return {
    element: html("div", { class: "stack" }, head, list, drawMaking()),
    async refresh() {
      /** @type {CollectionSummary[]} */
      const all = await ask("collections");
      const lessons = action("lessons", "Make the lessons", () =>
        edit({ edit: "collection_lessons" }),
      );
      const hasLessons = all.some(({ name }) => name === "lessons");
      head.replaceChildren(
        heading("Collections", ["Boards in chapters, with no dates."], hasLessons ? "" : lessons),
      );
      list.replaceChildren(
        all.length > 0
          ? html("ul", { class: "lines" }, ...all.map(drawLine))
          : remark("There is none yet."),
      );
    },
  };
}

/** @param {CollectionSummary} collection */
function drawLine(collection) {
  const title = html(
    "a",
    { href: `${ADDRESS}/${collection.name}` },
    html("bdi", {}, collection.title),
  );
  const facts = [title, collection.name, count(collection.count, "board"), nameState(collection)];
  return html(
    "li",
    {},
    html("p", { class: "facts" }, ...facts.map((fact) => html("span", {}, fact))),
  );
}

function drawMaking() {
  const box = html("textarea", { class: "code", rows: 10, spellcheck: "false" });
  const typing = keepTyping(box, {
    key: "collection",
    name: "a collection's file",
    address: ADDRESS,
  });
  typing.update(EXAMPLE);
  async function make() {
    const change = await edit({ edit: "collection_make", toml: box.value });
    if (change?.dry_run === false) typing.discard();
  }
  return panel(
    "Make",
    remark(
      "Each chapter has a count and a tier. With the name of a collection that is there, this makes it again, and keeps each board that still fits.",
    ),
    field("The collection, in TOML", box),
    typing.status,
    actions(action("make", "Make it", make, { primary: true })),
  );
}
