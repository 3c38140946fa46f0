// A day's tray: the first try, which counts, or practice after it.

import { fetchDay } from "../common/bundle.js";
import { isReporting } from "../common/catalogue.js";
import { chosenDay, holdDay } from "../common/clock.js";
import { today } from "../common/dates.js";
import { button, byId, html } from "../common/dom.js";
import {
  fetchReasons,
  followCorrections,
  offerSolution,
  showCorrection,
  showHeading,
} from "../common/frame.js";
import { focusGame } from "../common/keys.js";
import { say } from "../common/language.js";
import { holdGame, watch } from "../common/storage.js";
import { offerAbandon } from "./controls.js";
import { startGame } from "./game.js";
import { newMatch, tableOf } from "./match.js";
import { keepMatch, recallTray } from "./progress.js";
import { dropRecord, recallRecord } from "./records.js";
import { drawTrayResult, record } from "./result.js";
import { drawSolution } from "./solution.js";
import { mergeMatches } from "./tries.js";

/** @param {boolean} practice */
export async function playTray(practice) {
  const { index, day } = await fetchDay(
    "pipfold",
    chosenDay(),
    ({ turns, house }) => turns.flat(2).length === 195 && house.otis,
  );
  const reasons = await fetchReasons("pipfold", index, day);
  const reporting = isReporting ? await import("./report.js").catch(() => undefined) : undefined;
  const first = recallTray(index, day, "daily");
  // Practice before the first try would show the dice to come, and a day has only one first try.
  const isRecorded = !index.preview && Boolean(recallRecord(day.date));
  const isPractice = isRecorded ? practice || !first.match : practice && index.preview;
  const mode = isPractice ? "practice" : "daily";
  const counts = !isPractice && !index.preview;

  const stored = () => recallTray(index, day, mode).match;
  /** @param {import("./match.js").Match} match */
  const store = (match) => keepMatch(recallTray(index, day, mode).key, match);
  const { takeUp, save } = holdGame(stored, store, mergeMatches);
  const current = () => takeUp() ?? newMatch(mode);
  function startAfresh() {
    save(newMatch(mode));
    resume(current());
    focusGame();
  }
  const again = isPractice
    ? button(say("game.play_again"), startAfresh, { class: "primary" })
    : html(
        "a",
        { class: "button", href: `?date=${day.date}&mode=practice` },
        say("result.practise"),
      );

  showHeading("pipfold", index, day);
  if (isPractice) byId("heading").append(html("strong", {}, say("day.practice")));
  const isReplaced = first.isReplaced && !index.preview;
  showCorrection(reasons, isReplaced ? say("table.new_dice") : "");
  const report = counts ? reporting?.reportTray(index, day) : undefined;
  const resume = startGame(current(), {
    turns: day.turns,
    save(match) {
      report?.(stored(), match);
      save(match);
    },
    conclude(match, table) {
      const begun = match.begun ?? today();
      // A tray that was played early counts once its day finds the player here.
      const onTime = begun === day.date || (begun < day.date && today() === day.date);
      const game = { id: day.date, date: day.date, card: table.cards[0], rivals: {}, onTime };
      const awards = counts ? record(game) : [];
      const practised = isPractice ? undefined : recallTray(index, day, "practice").match;
      return { summary: drawTrayResult(day, match, table, practised), awards, next: [again] };
    },
    reopen: () => counts && dropRecord(day.date),
  });
  watch(() => resume(current()));
  if (isPractice) offerAbandon(stored, startAfresh);
  holdDay(day.date, () => {
    const match = stored();
    return match !== undefined && !tableOf(match).over;
  });
  followCorrections("pipfold", day);
  offerSolution("pipfold", index, day, ({ games }) => drawSolution(day.turns, games));
}
