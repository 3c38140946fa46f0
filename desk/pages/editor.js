// Making a board by hand. The server solves and judges it at every change.

import { ask } from "./api.js";
import { isOpen } from "./calendar.js";
import { action, actions, choice, field, heading, link, panel, remark } from "./controls.js";
import { drawEasel } from "./easel.js";
import { correct, edit } from "./edits.js";
import { describeTier, drawBadges, drawExplanation, drawMeasures, drawThemes } from "./figures.js";
import { drawTrouble, sentence } from "./news.js";
import { tryOut } from "./playtest.js";
import { spell } from "./site/common/dates.js";
import { html, offer } from "./site/common/dom.js";
import { DICE, clear, isDrawable, put, resize } from "./sketch.js";

/** @import { Day, Explanation, Finding, Solved } from "./api.js" */
/** @typedef {{puzzle: Solved | null, par_rate: number | null, explanation: Explanation | null, idle_walls: number[][], idle_chips: number[], objections: Finding[]}} Appraisal */

const BLANK = "S../.../..F:123";

/** @type {Map<string, string[]>} Each day's sketches so far, which outlast a visit elsewhere. */
const sketches = new Map();

/**
 * @param {string} date
 * @returns {import("./desk.js").Page}
 */
export function editorPage(date) {
  const steps = sketches.get(date) ?? [];
  const code = () => steps[steps.length - 1];
  /** @type {Day} */
  let day;
  let turns = 0;

  const easel = drawEasel((place, symbol) => sketch(put(code(), place, symbol)));
  const size = choice([3, 4, 5, 6, 7].map((side) => [side, `${side}×${side}`]));
  const die = choice(DICE.map((faces) => [faces, [...faces].join(" · ")]));
  const typed = html("input", { spellcheck: "false", autocomplete: "off", class: "code" });
  const tracing = html("input", { type: "checkbox" });
  size.addEventListener("change", () => sketch(resize(code(), Number(size.value))));
  die.addEventListener("change", () => sketch(code().slice(0, -3) + die.value));
  tracing.addEventListener("change", () => show());
  typed.addEventListener("input", () => {
    const text = typed.value.trim().toUpperCase();
    if (isDrawable(text)) sketch(text);
    else judge(text);
  });

  const back = action("back", "Step back", () => steps.pop() && show(), { key: "Z" });
  const wipe = action("wipe", "Clear", () => sketch(clear(code())));
  const play = action("play", "Playtest", () => tryOut(date, code()), { key: "T" });
  const save = action("save", "", store, { primary: true });
  const [head, tier] = [html("div"), remark()];
  const verdict = html("div", { id: "verdict", class: "stack", role: "status" });
  const element = html(
    "div",
    {},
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
        ),
        panel(
          "Verdict",
          actions(save, play, html("label", { class: "check" }, tracing, "Show the route")),
          tier,
          verdict,
        ),
      ),
    ),
  );

  /** @param {string} next */
  function sketch(next) {
    if (next !== code()) steps.push(next);
    sketches.set(date, steps);
    show();
  }

  function show() {
    if (typed.value.trim().toUpperCase() !== code()) typed.value = code();
    [size.value, die.value] = [`${code().indexOf("/")}`, code().slice(-3)];
    offer(back, steps.length > 1);
    easel.show(code());
    return judge(code());
  }

  /** @param {string} text */
  async function judge(text) {
    const turn = ++turns;
    for (const control of [save, play]) offer(control, false);
    try {
      /** @type {Appraisal} */
      const appraisal = await ask(`days/${date}/appraisal`, { code: text || " " });
      if (turn !== turns) return;
      const { puzzle } = appraisal;
      // The server reads more spellings of a code than the easel does.
      if (puzzle && puzzle.code !== code()) return sketch(puzzle.code);
      if (text === code()) easel.mark(appraisal, tracing.checked ? puzzle?.route : "");
      verdict.replaceChildren(...drawVerdict(appraisal, tracing.checked));
      offer(play, puzzle !== null);
      offer(save, puzzle !== null && (isOpen(day) || day.state === "released"));
    } catch (error) {
      if (turn === turns) verdict.replaceChildren(drawTrouble(error));
    }
  }

  async function store() {
    const board = { date, code: code() };
    const isDraft = day.state === "draft";
    const change = await (isDraft
      ? edit({ edit: "set", ...board })
      : correct({ edit: "correct", ...board }));
    if (!change) return;
    sketches.delete(date);
    location.hash = `#/day/${date}`;
  }

  async function refresh() {
    const [found, demands] = await Promise.all([ask(`days/${date}`), ask(`days/${date}/tier`)]);
    day = found;
    if (steps.length === 0) steps.push(day.pipstep?.code ?? resize(BLANK, demands.size));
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
function drawVerdict({ puzzle, par_rate, explanation, objections }, withSpoilers) {
  if (!puzzle) return [html("p", { class: "trouble" }, "No route finishes this board.")];
  const items = objections.map(({ message }) => html("li", {}, sentence(message)));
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
