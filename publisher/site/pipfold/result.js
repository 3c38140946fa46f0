// The end of a match: how it ranks, what it earned, and the line to share.

import { today } from "../common/dates.js";
import { html } from "../common/dom.js";
import { drawSharing } from "../common/share.js";
import { drawStanding } from "../common/standing.js";
import { earnedBy, namePrize } from "./awards.js";
import { HOUSE } from "./house.js";
import { unlockLooks } from "./looks.js";
import { gameOf, tableOf } from "./match.js";
import { addRecord, areRecordsSaved, measure, recallRecords, streak } from "./records.js";
import { total } from "./rules.js";
import { nameForfeit, namePlace } from "./words.js";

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
  const rivals = Object.entries(HOUSE).map(([id, { name }]) => ({ name, score: day.house[id] }));
  const beaten = rivals.filter((rival) => rival.score < score).length;
  const lead = score - day.par;
  const counts = match.mode === "daily" && areRecordsSaved();
  const days = counts ? streak(recallRecords(), today()) : 0;
  const second = [practice, ...(practice?.others ?? [])].find((other) => other?.cameSecond);
  const remarks = [
    lead === 0 ? "Level with Otis." : `${Math.abs(lead)} ${lead > 0 ? "ahead of" : "behind"} Otis.`,
    days > 0 && `Streak: ${days} ${days === 1 ? "day" : "days"}.`,
    counts && today() < day.date && "Played early: open it on its day to add it to your streak.",
    second && `This game came first, so a ${total(tableOf(second).cards[0])} is kept as practice.`,
    match.advised && "Played with advice.",
    match.mode === "practice" && "Practice: your first try is the one that counts.",
  ];
  const line = [
    `Pipfold #${day.number} 🎲 ${score}`,
    `Otis ${day.par}`,
    `beat ${beaten} of ${rivals.length}`,
    days > 1 && `🔥 ${days}`,
    match.advised && "💡 with advice",
    match.mode === "practice" && "practice",
  ];
  return [
    verdict(`You scored ${score}`),
    html("p", { class: "quiet" }, remarks.filter(Boolean).join(" ")),
    drawRanking([
      { name: "Ceiling", score: day.ceiling, kind: "ceiling" },
      { name: "You", score, kind: "own" },
      ...rivals,
    ]),
    html("p", { class: "quiet note" }, "Ceiling: the best score with every die known."),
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
    const remark = scores[0] >= best ? "That is your best yet." : `Your best is ${best}.`;
    // A new best is still on its way.
    const place = (/** @type {any} */ board) =>
      scores[0] > board.you?.score ? "" : namePlace(board);
    const standing = drawStanding(
      "pipfold/solo",
      serverId ? place : "This device's dice do not rank.",
    );
    return [verdict(`You scored ${scores[0]}`), html("p", { class: "quiet" }, remark), standing];
  }
  const winners = seats.filter((_, seat) =>
    forfeit === undefined ? scores[seat] === Math.max(...scores) : seat !== forfeit,
  );
  const names = new Intl.ListFormat("en-GB").format(winners.map(({ name }) => name));
  const ownWin = mode !== "pass" && !winners[0].house && !winners[0].afar;
  return [
    verdict(`${names} ${winners.length > 1 ? "tie" : ownWin ? "win" : "wins"}!`),
    ...(forfeit === undefined ? [] : [html("p", { class: "quiet" }, nameForfeit(match))]),
    drawRanking(
      seats.map((seat, place) => ({
        name: seat.name,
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
    return [
      html("p", { class: "note" }, "This game was not saved, so it earns no streak or award."),
    ];
  }
  unlockLooks();
  const awards = earnedBy(recallRecords()).filter((award) => !before.includes(award));
  if (awards.length === 0) return [];
  const lines = awards.map((award) => {
    const prize = namePrize(award);
    return html("li", {}, html("b", {}, `★ ${award.name}`), prize ? ` unlocks ${prize}` : "");
  });
  return [html("ul", { class: "new-awards", "aria-label": "New awards" }, ...lines)];
}
