// Fitting a model to the plays, and adopting it.

import { ask } from "../common/api.js";
import { action, actions, count, panel, remark } from "../common/controls.js";
import { edit } from "../common/edits.js";
import { drawFigures, inWords } from "../common/figures.js";
import { drawTrouble } from "../common/news.js";
import { signed } from "./results.js";
import { drawTable } from "./table.js";
import { html, offer } from "../site/common/dom.js";

/** @import { Fitted } from "../common/answers.js" */

export function drawFit() {
  const [inForce, results] = [remark(), html("div", { class: "stack", role: "status" })];
  const start = action("fit", "Fit a model", run);

  async function run() {
    offer(start, false);
    results.replaceChildren(html("progress", { "aria-label": "Fitting" }));
    results.replaceChildren(
      ...(await ask("plays/fit").then(drawFitted, (error) => [drawTrouble(error)])),
    );
    offer(start, true);
  }

  return {
    element: panel("The model", inForce, actions(start), results),
    /** @param {number | null} model */
    update(model) {
      inForce.textContent =
        model === null
          ? "Predictions come from the built-in difficulty. A fitted model would give each board a par rate."
          : `Predictions and par rates come from fitted model ${model}.`;
    },
  };
}

/** @param {Fitted} fitted */
function drawFitted({ boards, held_out, lead, lead_needed, wins, weights, errors }) {
  const clarity = (/** @type {[string, number]} */ [name, weight]) =>
    Math.abs(weight) / (errors[name] || 1);
  const rows = Object.entries(weights)
    .sort((one, other) => clarity(other) - clarity(one))
    .map(([name, weight]) => {
      const said = `${signed(weight / 1000, 3)} ± ${(errors[name] / 1000).toFixed(3)}`;
      return [inWords(name), clarity([name, weight]) > 2 ? html("b", {}, said) : said];
    });
  const verdict = wins ? "wins" : "does not beat both by more than chance";
  const adopt = action("adopt", "Adopt it", () => edit({ edit: "adopt_model" }), { primary: true });
  const outcome = html(
    "div",
    { class: "stack" },
    remark(`The log loss on held-out days, among ${count(boards, "board")}. Lower is better.`),
    drawFigures([
      ["Par alone", held_out.par.toFixed(4)],
      ["Built-in", held_out.built_in.toFixed(4)],
      ["Fitted", held_out.fitted.toFixed(4)],
    ]),
    html(
      "p",
      { class: wins && "fine" },
      `The fit ${verdict}: its lead is ${lead.toFixed(1)} standard errors, and it needs ${lead_needed.toFixed(1)}.`,
    ),
    wins ? actions(adopt) : "",
  );
  return [
    html(
      "div",
      { class: "columns" },
      outcome,
      drawTable("Weights", ["Trait", "Logits for each"], rows),
    ),
  ];
}
