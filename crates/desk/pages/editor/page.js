// Making a board by hand. The server solves and judges it at every change.

import { ask } from "../common/api.js";
import { agrees } from "../common/asking.js";
import { isOpen } from "../common/calendar.js";
import {
  action,
  actions,
  check,
  checkbox,
  choice,
  chooseToBank,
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
import { choose, keepChoice } from "../common/kept.js";
import { drawTrouble, sentence } from "../common/news.js";
import { drawOffers } from "../common/offers.js";
import { tryOut } from "../common/playtest.js";
import { spell } from "../site/common/dates.js";
import { html, offer } from "../site/common/dom.js";
import { DICE, clear, countWalls, hasChips, put, readDrawing, resize } from "./sketch.js";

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
  let [turns, mostWalls] = [0, 0];
  /** The drawing that the box of code stands for, and the one that the offers were made from. */
  let [inBox, offeredFor] = ["", ""];

  const easel = drawEasel((place, symbol) => sketch(put(code(), place, symbol)));
  const size = choice([3, 4, 5, 6, 7].map((side) => [side, `${side}×${side}`]));
  const die = choice(DICE.map((faces) => [faces, [...faces].join(" · ")]));
  const typed = html("textarea", { rows: 2, spellcheck: "false", class: "code" });
  const [tracing, decoration] = [keepChoice(`${date} route`, checkbox()), checkbox()];
  const decorating = check("The walls are a picture, and need not matter to par", decoration);
  const keeping = chooseToBank(date);
  size.addEventListener("change", () => sketch(resize(code(), Number(size.value))));
  die.addEventListener("change", () => sketch(code().slice(0, -3) + die.value));
  for (const box of [tracing, decoration]) box.addEventListener("change", () => show());
  typed.addEventListener("input", () => {
    const drawn = readDrawing(typed.value, die.value);
    if (!drawn) return judge(typed.value.trim());
    choose(`${date} start`, (withStart.checked = drawn.hasStart));
    choose(`${date} flag`, (withFlag.checked = drawn.hasFlag));
    inBox = drawn.code;
    sketch(drawn.code);
  });

  const back = action("back", "Step back", drawing.stepBack, { key: "Z" });
  const wipe = action("wipe", "Clear", () => sketch(clear(code())));
  const play = action("play", "Playtest", () => tryOut(date, code()), { key: "T" });
  const save = action("save", "", store, { primary: true });
  const complete = action("complete", "Make it a puzzle", finish, { primary: true });
  const bank = action("bank", "Put it in the bank", putInBank);
  const [withStart, withFlag] = ["start", "flag"].map((piece) =>
    keepChoice(`${date} ${piece}`, checkbox(true)),
  );
  const offers = drawOffers(date, pick);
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
          field("Code, or a sketch's rows", typed),
          decorating,
          drawing.status,
        ),
        panel(
          "Verdict",
          actions(complete, save, bank, play, check("Show the route", tracing)),
          keeping.element,
          tier,
          verdict,
        ),
      ),
    ),
    finishing,
  );

  function show() {
    if (inBox !== code()) typed.value = inBox = code();
    // More walls than the tier allows can only be meant as a picture.
    decoration.checked = day.pipstep?.sketched || countWalls(code()) > mostWalls;
    keepChoice(`${date} decoration`, decoration);
    [size.value, die.value] = [`${code().indexOf("/")}`, code().slice(-3)];
    offer(back, drawing.canStepBack());
    easel.show(code());
    return judge(code());
  }

  /** @param {string} text */
  async function judge(text) {
    const turn = ++turns;
    for (const control of [save, bank, play]) offer(control, false);
    const isSketch = text === code() && !hasChips(text);
    complete.hidden = !isSketch || !isOpen(day);
    save.hidden = !complete.hidden;
    if (isSketch) {
      const ways = complete.hidden
        ? "Place some."
        : "Place some, or have the search make it a puzzle.";
      return verdict.replaceChildren(remark(`There are no chips yet. ${ways}`));
    }
    try {
      /** @type {Appraisal} */
      const appraisal = await ask(`days/${date}/appraisal`, {
        code: text || " ",
        sketched: isDecorated(),
      });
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

  /** A correction is judged as the day was. */
  const isDecorated = () => (day.state === "draft" ? decoration.checked : undefined);

  /** @param {import("../common/edits.js").Made} saving */
  async function leave(saving, to = `#/day/${date}`) {
    if ((await saving)?.dry_run !== false) return;
    drawing.discard();
    location.hash = to;
  }

  function store() {
    const board = { date, code: code() };
    const isDraft = day.state === "draft";
    leave(
      isDraft
        ? editTyped({ edit: "set", ...board, keep: keeping.keep(), sketched: isDecorated() })
        : correct({ edit: "correct", ...board }),
    );
  }

  function putInBank() {
    leave(edit({ edit: "bank_add", code: code(), sketched: isDecorated() }), "#/bank");
  }

  /** @param {string} id */
  async function pick(id) {
    const loss = remark(
      "These boards were made from an earlier drawing. Picking one discards what you have drawn since.",
    );
    if (offeredFor === code() || (await agrees("Discard your newer drawing?", [loss], "Pick it"))) {
      leave(edit({ edit: "pick", date, id, keep: keeping.keep() }));
    }
  }

  function finish() {
    offeredFor = code();
    const rows = code().split(":")[0];
    const started = withStart.checked ? rows : rows.replace("S", ".");
    offers.find({ sketch: withFlag.checked ? started : started.replace("F", ".") }, null);
  }

  async function refresh() {
    const [found, demands] = await Promise.all([ask(`days/${date}`), ask(`days/${date}/tier`)]);
    day = found;
    drawing.update(day.pipstep?.code ?? resize(BLANK, demands.size));
    mostWalls = demands.walls[1];
    finishing.hidden = keeping.element.hidden = !isOpen(day);
    decorating.hidden = day.state !== "draft";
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
