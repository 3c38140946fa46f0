// Making a board by hand. The server solves and judges it at every change.

import { ask } from "../common/api.js";
import { isOpen } from "../common/calendar.js";
import {
  action,
  actions,
  check,
  checkbox,
  choice,
  field,
  heading,
  link,
  panel,
  remark,
} from "../common/controls.js";
import { keepDrawing } from "./drawing.js";
import { drawEasel } from "./easel.js";
import { correct, edit, editTyped } from "../common/edits.js";
import {
  describeTier,
  drawBadges,
  drawExplanation,
  drawMeasures,
  drawThemes,
} from "../common/figures.js";
import { drawTrouble, sentence } from "../common/news.js";
import { drawOffers } from "../common/offers.js";
import { tryOut } from "../common/playtest.js";
import { spell } from "../site/common/dates.js";
import { html, offer } from "../site/common/dom.js";
import { DICE, clear, isDrawable, put, resize } from "./sketch.js";

/** @import { Appraisal, DayView } from "../common/answers.js" */

const BLANK = "S../.../..F:123";

/**
 * @param {string} date
 * @returns {import("../common/desk.js").Page}
 */
export function editorPage(date) {
  const drawing = keepDrawing(date, show);
  const { code, draw: sketch } = drawing;
  /** @type {DayView} */
  let day;
  let turns = 0;

  const easel = drawEasel((place, symbol) => sketch(put(code(), place, symbol)));
  const size = choice([3, 4, 5, 6, 7].map((side) => [side, `${side}×${side}`]));
  const die = choice(DICE.map((faces) => [faces, [...faces].join(" · ")]));
  const typed = html("input", { spellcheck: "false", autocomplete: "off", class: "code" });
  const tracing = checkbox();
  size.addEventListener("change", () => sketch(resize(code(), Number(size.value))));
  die.addEventListener("change", () => sketch(code().slice(0, -3) + die.value));
  tracing.addEventListener("change", () => show());
  typed.addEventListener("input", () => {
    const text = typed.value.trim().toUpperCase();
    if (isDrawable(text)) sketch(text);
    else judge(text);
  });

  const back = action("back", "Step back", drawing.stepBack, { key: "Z" });
  const wipe = action("wipe", "Clear", () => sketch(clear(code())));
  const play = action("play", "Playtest", () => tryOut(date, code()), { key: "T" });
  const save = action("save", "", store, { primary: true });
  const bank = action("bank", "Put it in the bank", putInBank);
  const [withStart, withFlag] = [checkbox(true), checkbox(true)];
  const offers = drawOffers(date, (id) => leave(edit({ edit: "pick", date, id })));
  const finishing = panel(
    "From a sketch",
    remark("The search keeps what you have drawn and places the rest. Your walls are decoration."),
    actions(
      action("finish", "Keep these pieces and make it a puzzle", finish),
      check("Keep the start", withStart),
      check("Keep the flag", withFlag),
    ),
    offers.element,
  );
  const [head, tier] = [html("div"), remark()];
  const verdict = html("div", { id: "verdict", class: "stack", role: "status" });
  const element = html(
    "div",
    { class: "stack" },
    head,
    html(
      "div",
      { class: "columns" },
      html(
        "div",
        { class: "panel" },
        easel.palette,
        easel.element,
        remark(
          "Choose a piece and click a square, or move with the arrows and type #, S, F or a number.",
        ),
      ),
      html(
        "div",
        { class: "stack" },
        panel(
          "Setup",
          actions(field("Size", size), field("Top · front · right", die), back, wipe),
          field("Code", typed),
          drawing.status,
        ),
        panel(
          "Verdict",
          actions(save, bank, play, check("Show the route", tracing)),
          tier,
          verdict,
        ),
      ),
    ),
    finishing,
  );

  function show() {
    if (typed.value.trim().toUpperCase() !== code()) typed.value = code();
    [size.value, die.value] = [`${code().indexOf("/")}`, code().slice(-3)];
    offer(back, drawing.canStepBack());
    easel.show(code());
    return judge(code());
  }

  /** @param {string} text */
  async function judge(text) {
    const turn = ++turns;
    for (const control of [save, bank, play]) offer(control, false);
    try {
      /** @type {Appraisal} */
      const appraisal = await ask(`days/${date}/appraisal`, { code: text || " " });
      if (turn !== turns) return;
      const { puzzle } = appraisal;
      // The server reads more spellings of a code than the easel does.
      if (puzzle && puzzle.code !== code()) return sketch(puzzle.code);
      if (text === code()) easel.mark(appraisal, tracing.checked ? puzzle?.route : "");
      verdict.replaceChildren(...drawVerdict(appraisal, tracing.checked));
      for (const control of [bank, play]) offer(control, puzzle !== null);
      offer(save, puzzle !== null && (isOpen(day) || day.state === "released"));
    } catch (error) {
      if (turn === turns) verdict.replaceChildren(drawTrouble(error));
    }
  }

  /** @param {import("../common/edits.js").Made} saving */
  async function leave(saving, to = `#/day/${date}`) {
    if ((await saving)?.dry_run !== false) return;
    drawing.discard();
    location.hash = to;
  }

  function store() {
    const board = { date, code: code() };
    const isDraft = day.state === "draft";
    leave(isDraft ? editTyped({ edit: "set", ...board }) : correct({ edit: "correct", ...board }));
  }

  function putInBank() {
    leave(edit({ edit: "bank_add", code: code() }), "#/bank");
  }

  function finish() {
    const rows = code().split(":")[0];
    const started = withStart.checked ? rows : rows.replace("S", ".");
    offers.find({ sketch: withFlag.checked ? started : started.replace("F", ".") }, null);
  }

  async function refresh() {
    const [found, demands] = await Promise.all([ask(`days/${date}`), ask(`days/${date}/tier`)]);
    day = found;
    drawing.update(day.pipstep?.code ?? resize(BLANK, demands.size));
    finishing.hidden = !isOpen(day);
    const toDay = link("Back to the day", `#/day/${date}`, "B");
    head.replaceChildren(heading("Board editor", [spell(date), ...drawBadges(day)], toDay));
    tier.textContent = describeTier(day.tier, demands);
    const toDraft = day.locked ? "The day is locked" : "Put it on the day";
    save.textContent = day.state === "draft" ? toDraft : "Correct the day";
    await show();
  }
  return { element, refresh };
}

/**
 * @param {Appraisal} appraisal
 * @param {boolean} withSpoilers
 */
function drawVerdict({ puzzle, par_rate, explanation, grouped }, withSpoilers) {
  if (!puzzle) return [html("p", { class: "trouble" }, "No route finishes this board.")];
  const items = grouped.map(({ message }) => html("li", {}, sentence(message)));
  return [
    ...drawMeasures({ ...puzzle, par_rate }),
    items.length > 0
      ? html(
          "div",
          { class: "trouble" },
          html("b", {}, "It would be refused:"),
          html("ul", {}, ...items),
        )
      : html("p", { class: "fine" }, "It meets every rule for this day."),
    ...(withSpoilers && explanation
      ? [...drawExplanation(explanation), drawThemes(puzzle.themes)]
      : []),
  ];
}
