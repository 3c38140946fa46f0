// A board being drawn for a day, step by step. Like typed work, it is never lost, and never goes over
// a board that the editor has not seen.

import { nameDay } from "../common/calendar.js";
import { action, actions, remark } from "../common/controls.js";
import { drawCode } from "../common/figures.js";
import { html } from "../site/common/dom.js";
import { hold, unsaved, watchWork } from "../common/kept.js";

/** How many steps back outlast a reload. */
const STEPS_KEPT = 200;

/**
 * @param {string} date
 * @param {() => void} changed Called when the board to show is another.
 */
export function keepDrawing(date, changed) {
  const key = `${date} board`;
  const what = { name: `the drawing for ${nameDay(date)}`, address: `#/editor/${date}` };
  const status = html("div", { class: "typing" });
  let stored = "";

  const own = () => unsaved(key)?.text.split(" ") ?? [];
  /** Whether the day has got another board since. That one is shown until the editor chooses. */
  const isOutdated = () => (unsaved(key)?.base ?? stored) !== stored;
  const code = () => (isOutdated() ? undefined : own().at(-1)) ?? stored;

  /** @param {string[]} steps */
  function keep(steps) {
    const text = steps.slice(-STEPS_KEPT).join(" ");
    hold(key, steps.every((step) => step === stored) ? undefined : { ...what, base: stored, text });
    status.replaceChildren(...drawStatus());
    changed();
  }

  function drawStatus() {
    const mine = own().at(-1);
    const discard = (/** @type {string} */ label) => action("discard", label, () => keep([]));
    if (!mine) return [];
    if (!isOutdated()) {
      return [actions(html("span", { class: "badge warning" }, "Not saved"), discard("Discard"))];
    }
    const both = Object.entries({ "On the day now": stored, "Your drawing": mine }).map(
      ([whose, board]) => html("li", {}, drawCode(board), remark(whose)),
    );
    return [
      html(
        "div",
        { class: "conflict", role: "alert" },
        html("b", {}, "The day has got another board since you began a drawing."),
        html("ul", { class: "candidates" }, ...both),
        actions(
          action("mine", "Go on with mine", () => keep(own())),
          discard("Discard mine"),
        ),
      ),
    ];
  }

  watchWork(key, () => {
    status.replaceChildren(...drawStatus());
    if (status.isConnected) changed();
  });
  return {
    status,
    code,
    canStepBack: () => !isOutdated() && own().length > 0,
    stepBack: () => keep(own().slice(0, -1)),
    discard: () => hold(key, undefined),

    /** @param {string} next */
    draw(next) {
      if (next === code()) return changed();
      // An outdated drawing stays among the steps, so that drawing on is no way to lose it.
      keep([...own(), ...(isOutdated() ? [stored] : []), next]);
    },

    /** @param {string} board The day's. */
    update(board) {
      stored = board;
      status.replaceChildren(...drawStatus());
    },
  };
}
