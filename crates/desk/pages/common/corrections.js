// Corrections on their way to players, and the button that sends them.

import { ask } from "./api.js";
import { agrees } from "./asking.js";
import { action, actions, linkToDay, remark } from "./controls.js";
import { inTurn, refresh } from "./desk.js";
import { drawTrouble, sentence, showNews } from "./news.js";
import { html } from "../site/common/dom.js";

/** @import { Deliveries, Delivery, Inbox } from "./answers.js" */

/** Milliseconds between looks at a site that does not show a correction yet. */
const PAUSE = 10_000;

/**
 * A corrected title is in both games, and counts once.
 * @param {Delivery[]} corrections
 */
const distinct = (corrections) => [
  ...new Map(corrections.map((it) => [`${it.date} ${it.stage} ${it.reason}`, it])).values(),
];

/** @param {Delivery} correction */
const describe = ({ date, reason }) => [
  linkToDay(date),
  ", with the reason ",
  html("q", {}, reason),
  ". ",
];

/**
 * @param {Delivery} correction
 * @param {Deliveries} [look] The latest look at the site, once there is one.
 */
function sayStage({ stage }, look) {
  if (stage === "waiting") return "Players do not have it yet. It goes out with the next night.";
  if (!look) return "It is published. Looking for it on the site…";
  if (stage === "published")
    return `It is published, but ${look.is_site ? "the site" : `“${look.place}”`} does not have it yet.`;
  return look.is_site ? "Players have it." : "Players have it: it is among the site's files.";
}

/** @param {Inbox} inbox */
async function publish({ corrections, seen }) {
  const waiting = distinct(corrections.filter(({ stage }) => stage !== "arrived"));
  const details = [
    html("ul", {}, ...waiting.map((it) => html("li", {}, ...describe(it)))),
    remark("Players get these at once, and no new day. That cannot be undone."),
  ];
  if (!(await agrees("Publish the corrections?", details, "Publish them"))) return;
  await inTurn(async () => {
    showNews(html("p", {}, "Publishing…"));
    const said = await ask("publish", { seen }, { method: "POST" }).then(drawOutcome, (error) => [
      drawTrouble(error),
    ]);
    await refresh();
    showNews(...said);
  });
}

/** @param {{dry_run: boolean, held_back: {message: string}[], warnings: string[]}} published */
function drawOutcome({ dry_run, held_back, warnings }) {
  const done = dry_run
    ? "Dry run, so nothing was published."
    : `Published at ${new Date().toLocaleTimeString([], { timeStyle: "short" })}.`;
  const held = held_back.map(({ message }) => html("p", { class: "trouble" }, sentence(message)));
  return [
    ...(held.length > 0 ? held : [html("p", {}, done)]),
    ...warnings.map((warning) => html("p", {}, sentence(warning))),
  ];
}

/** @param {string} [date] The day to keep to, if any. */
export function drawCorrections(date) {
  const element = html("div", { class: "stack corrections", role: "status" });
  let turns = 0;

  /**
   * @param {Inbox} inbox
   * @param {Deliveries} [look]
   */
  function draw(inbox, look) {
    const shown = distinct(inbox.corrections.filter((it) => it.date === (date ?? it.date)));
    const lines = shown.map((it) =>
      html(
        "p",
        { class: it.stage === "arrived" ? "words quiet" : "words" },
        "Correction of ",
        ...describe(it),
        html("b", {}, sayStage(it, look)),
      ),
    );
    const isDue = shown.some(({ stage }) => stage === "waiting" || (look && stage === "published"));
    const send = action("publish", "Publish", () => publish(inbox), { primary: true });
    element.replaceChildren(...lines, isDue ? actions(send) : "");
    element.hidden = lines.length === 0;
    return shown.some(({ stage }) => stage === "published");
  }

  /** @param {Inbox} inbox */
  async function follow(inbox) {
    const turn = ++turns;
    let [isAwaited, last] = [draw(inbox), ""];
    while (isAwaited) {
      /** @type {Deliveries | undefined} */
      const look = await ask("corrections").catch(() => undefined);
      if (turn !== turns) return;
      if (look && last !== JSON.stringify(look)) {
        isAwaited = draw({ ...inbox, corrections: look.corrections }, look);
        last = JSON.stringify(look);
      }
      await new Promise((later) => setTimeout(later, PAUSE));
      if (turn !== turns || !element.isConnected) return;
    }
  }

  return { element, update: (/** @type {Inbox} */ inbox) => void follow(inbox) };
}
