// The ways to play. Each finds its match, says where it is kept, and sums it up at the end.

import { fetchDay } from "../common/bundle.js";
import { today } from "../common/dates.js";
import { button, byId, html } from "../common/dom.js";
import { offerSolution, pinDay, showHeading } from "../common/frame.js";
import { dayKey, recall, remember, watch } from "../common/storage.js";
import { earnedBy } from "./awards.js";
import { startGame } from "./game.js";
import { unlockLooks } from "./looks.js";
import { newMatch, soundMatch } from "./match.js";
import { addRecord, recallRecords } from "./records.js";
import { drawMatchResult, drawNewAwards, drawTrayResult } from "./result.js";
import { total } from "./rules.js";
import { askForSeats } from "./setup.js";
import { drawSolution } from "./solution.js";

/** @import { Venue } from "./game.js" */
/** @import { Match, Mode } from "./match.js" */

/**
 * @param {string} key
 * @param {Mode} mode
 */
const recallMatch = (key, mode) => recall(key, (stored) => soundMatch(stored, mode));

/**
 * @param {string} key
 * @param {Match} match
 * @param {Venue} venue
 */
function sitDown(key, match, venue) {
  const resume = startGame(match, venue);
  watch(key, () => {
    const newer = recallMatch(key, match.mode);
    if (newer) resume(newer);
  });
}

/**
 * Adds a game to the records, and shows the awards that are new with it.
 * @param {import("./records.js").Played} game
 */
function record(game) {
  const before = earnedBy(recallRecords());
  addRecord(game);
  unlockLooks();
  return drawNewAwards(earnedBy(recallRecords()).filter((award) => !before.includes(award)));
}

/**
 * Offers to drop the match kept at `key`, in the menu and by the button that it returns.
 * @param {string} key
 */
function offerNewGame(key) {
  const startAfresh = () => {
    remember(key, null);
    location.reload();
  };
  byId("new-game").hidden = false;
  byId("new-game").addEventListener("click", startAfresh);
  return button("Play again", startAfresh, { class: "primary" });
}

/**
 * A day's tray: the first try, which counts, or practice after it.
 * @param {string | null} date
 * @param {boolean} practice
 */
export async function playTray(date, practice) {
  const { index, day } = await fetchDay(
    "pipfold",
    date,
    ({ turns, house }) => turns.flat(2).length === 195 && house.otis,
  );
  const firstKey = dayKey("pipfold", index, day);
  // Practice before the first try would show the dice to come.
  const tried = index.preview || recallRecords().some(({ id }) => id === day.date);
  const mode = practice && tried ? "practice" : "daily";
  const key = mode === "daily" ? firstKey : `${firstKey}:practice`;
  const practise = { class: "button", href: `?date=${day.date}&mode=practice` };
  const again = mode === "daily" ? html("a", practise, "Practise this tray") : offerNewGame(key);

  const stored = recallMatch(key, mode);
  if (stored) pinDay(day.date);
  sitDown(key, stored ?? newMatch(mode), {
    turns: day.turns,
    save(match) {
      remember(key, match);
      pinDay(day.date);
    },
    conclude(match, table) {
      const onTime = (match.begun ?? today()) <= day.date;
      const game = { id: day.date, date: day.date, card: table.cards[0], rivals: {}, onTime };
      const awards = mode === "daily" && !index.preview ? record(game) : [];
      return [...drawTrayResult(day, match, table), ...awards, again];
    },
  });
  showHeading("pipfold", index, day);
  if (mode === "practice") byId("heading").append(html("strong", {}, "Practice"));
  offerSolution("pipfold", index, day, ({ games }) => drawSolution(day.turns, games));
}

/**
 * A game with random dice.
 * @param {"solo" | "house" | "pass"} mode
 */
export function playFreely(mode) {
  const key = `pipfold:${mode}`;
  const again = offerNewGame(key);

  /** @param {Match} match */
  function begin(match) {
    remember(key, match);
    sitDown(key, match, {
      save: (match) => remember(key, match),
      conclude(match, table) {
        const scores = match.seats.flatMap(({ house }, seat) =>
          house ? [[house, total(table.cards[seat])]] : [],
        );
        const dice = match.moves.flatMap((move) => ("dice" in move ? move.dice : []));
        const game = {
          // Its first dice are as good as a serial number.
          id: dice.slice(0, 40).join(""),
          date: match.begun ?? today(),
          card: table.cards[0],
          rivals: Object.fromEntries(scores),
        };
        // On a shared device there is no telling whose records these are.
        const awards = mode === "pass" ? [] : record(game);
        return [...drawMatchResult(match, table), ...awards, again];
      },
    });
  }

  const stored = recallMatch(key, mode);
  if (stored) begin(stored);
  else if (mode === "solo") begin(newMatch(mode));
  else askForSeats(mode, (seats) => begin(newMatch(mode, seats)));
}
