// The end of a match: how it ranks, what it earned, and the line to share.

import { today } from "../common/dates.js";
import { html } from "../common/dom.js";
import { listOf, say, sayWith, sentences } from "../common/language.js";
import { drawSharing } from "../common/share.js";
import { drawStanding } from "../common/standing.js";
import { earnedBy, namePrize } from "./awards.js";
import { HOUSE, nameHouse } from "./house.js";
import { unlockLooks } from "./looks.js";
import { gameOf, tableOf } from "./match.js";
import { addRecord, areRecordsSaved, measure, recallRecords, streak } from "./records.js";
import { total } from "./rules.js";
import { isYou, nameForfeit, namePlace, nameSeat } from "./words.js";

/** @import { Match, Table } from "./match.js" */
/**
 * @typedef {import("../common/bundle.js").Day & {
 *   turns: number[][][], ceiling: number, house: Record<string, number>
 * }} TrayDay
 */
/** @typedef {{name: string, score: number, kind?: string, isLast?: boolean}} Standing */

/** @param {string} text */
const verdict = (text) => html("h2", { id: "verdict", tabindex: -1 }, text);

/** @param {Standing[]} standings */
function drawRanking(standings) {
  const ranked = standings.toSorted(
    (one, other) => Number(one.isLast ?? 0) - Number(other.isLast ?? 0) || other.score - one.score,
  );
  const most = Math.max(1, ...ranked.map(({ score }) => score));
  const lines = ranked.map(({ name, score, kind }) => {
    const bar = html("i");
    bar.style.width = `${(100 * score) / most}%`;
    const parts = [html("span", {}, name), html("span", {}, bar), html("b", {}, `${score}`)];
    return html("li", { class: kind }, ...parts);
  });
  return html("ol", { class: "ranking" }, ...lines);
}

/**
 * @param {TrayDay} day
 * @param {Match} match
 * @param {Table} table
 * @param {Match} [practice] The day's practice game, if there is one.
 */
export function drawTrayResult(day, match, { cards }, practice) {
  const score = total(cards[0]);
  const rivals = HOUSE.map((player) => ({ name: nameHouse(player), score: day.house[player] }));
  const beaten = rivals.filter((rival) => rival.score < score).length;
  const lead = score - day.par;
  const counts = match.mode === "daily" && areRecordsSaved();
  const days = counts ? streak(recallRecords(), today()) : 0;
  const second = [practice, ...(practice?.others ?? [])].find((other) => other?.cameSecond);
  const against = lead === 0 ? "result.level" : lead > 0 ? "result.ahead" : "result.behind";
  const remarks = sentences(
    say(against, { count: Math.abs(lead) }),
    days > 0 && say("result.streak", { count: days }),
    counts && today() < day.date && say("result.early"),
    second && say("result.came_first", { score: total(tableOf(second).cards[0]) }),
    match.advised && say("result.advised"),
    match.mode === "practice" && say("result.practice"),
  );
  const line = [
    say("share.pipfold", { number: day.number, score, par: day.par }),
    say("share.beaten", { count: beaten, rivals: rivals.length }),
    days > 1 && say("share.streak", { count: days }),
    match.advised && say("share.advised"),
    match.mode === "practice" && say("share.practice"),
  ];
  return [
    verdict(say("result.scored", { count: score })),
    html("p", { class: "quiet" }, remarks),
    drawRanking([
      { name: say("result.ceiling"), score: day.ceiling, kind: "ceiling" },
      { name: say("card.you"), score, kind: "own" },
      ...rivals,
    ]),
    html("p", { class: "quiet note" }, say("result.ceiling_note")),
    drawSharing(line.filter(Boolean).join(" · "), JSON.stringify(gameOf(match))),
    drawStanding(`pipfold/${day.date}`, namePlace),
  ];
}

/**
 * @param {Match} match
 * @param {Table} table
 */
export function drawMatchResult(match, { cards }) {
  const { mode, seats, serverId, forfeit } = match;
  const scores = cards.map(total);
  if (mode === "solo") {
    const { best } = measure(recallRecords());
    const remark = say(scores[0] >= best ? "result.best_yet" : "result.best", { score: best });
    // A new best is still on its way.
    const place = (/** @type {any} */ board) =>
      scores[0] > board.you?.score ? "" : namePlace(board);
    const standing = drawStanding("pipfold/solo", serverId ? place : say("solo.own_dice"));
    return [
      verdict(say("result.scored", { count: scores[0] })),
      html("p", { class: "quiet" }, remark),
      standing,
    ];
  }
  const winners = seats.filter((_, seat) =>
    forfeit === undefined ? scores[seat] === Math.max(...scores) : seat !== forfeit,
  );
  const names = winners.map((seat) => nameSeat(match, seat));
  const win = isYou(match, winners[0])
    ? say("result.you_win")
    : say("result.wins", { name: names[0] });
  return [
    verdict(winners.length > 1 ? say("result.tie", { names: listOf(names) }) : win),
    ...(forfeit === undefined ? [] : [html("p", { class: "quiet" }, nameForfeit(match))]),
    drawRanking(
      seats.map((seat, place) => ({
        name: nameSeat(match, seat),
        score: scores[place],
        kind: winners.includes(seat) ? "own" : undefined,
        isLast: place === forfeit,
      })),
    ),
  ];
}

/**
 * Adds a game to the records, and draws the awards that are new with it.
 * @param {import("./records.js").Played} game
 */
export function record(game) {
  const earlier = recallRecords();
  const [before, sameDay] = [earnedBy(earlier), earlier.filter(({ date }) => date === game.date)];
  const isNew = sameDay.every(({ id }) => id !== game.id);
  addRecord({ ...game, order: (isNew && sameDay.length) || undefined });
  if (!areRecordsSaved()) {
    return [html("p", { class: "note" }, say("result.unsaved"))];
  }
  unlockLooks();
  const awards = earnedBy(recallRecords()).filter((award) => !before.includes(award));
  if (awards.length === 0) return [];
  const lines = awards.map((award) => {
    const [name, prize] = [html("b", {}, "★ ", say(`award.${award.id}`)), namePrize(award)];
    return html("li", {}, ...(prize ? sayWith("result.unlocks", { award: name, prize }) : [name]));
  });
  return [html("ul", { class: "new-awards", "aria-label": say("result.new_awards") }, ...lines)];
}
