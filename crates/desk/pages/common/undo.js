// Undo and redo. Someone else's change is reverted only once they have been named.

import { agrees } from "./asking.js";
import { remark } from "./controls.js";
import { edit } from "./edits.js";
import { sayAction } from "./actions.js";
import { chosenName } from "./you.js";
import { byId, html, offer } from "../site/common/dom.js";

/** @type {import("./answers.js").Outline | undefined} */
let outline;

/** @param {string | null} who */
const isOwn = (who) => who === (chosenName() || outline?.who);

/**
 * @param {string} action
 * @param {string} who
 * @param {number} [entry] Without one, the last change.
 */
export async function undo(action, who, entry) {
  const details = [remark(html("bdi", {}, who), ` made this change: ${sayAction(action)}.`)];
  if (isOwn(who) || (await agrees("Undo someone else's change?", details, "Undo it"))) {
    await edit({ edit: "undo", entry });
  }
}

export function wireUndo() {
  addEventListener("outlined", (event) => {
    outline = /** @type {CustomEvent<import("./answers.js").Outline>} */ (event).detail;
    const { undoable, undoable_by, redoable } = outline;
    const whose = undoable === null || isOwn(undoable_by) ? "" : ` ${undoable_by}'s`;
    const label = undoable === null ? "Undo" : `Undo${whose} “${sayAction(undoable)}”`;
    byId("undo").replaceChildren(html("span", {}, label));
    byId("undo").title = label;
    offer(byId("undo"), undoable !== null);
    byId("redo").title = `Redo “${sayAction(redoable ?? "")}”`;
    byId("redo").hidden = redoable === null;
  });
  byId("undo").addEventListener("click", () => {
    if (outline?.undoable) undo(outline.undoable, outline.undoable_by ?? "");
  });
  byId("redo").addEventListener("click", () => edit({ edit: "redo" }));
}
