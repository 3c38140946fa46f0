// One match in play: what stands now, and how a move is taken and shown.

import { cue } from "../common/cues.js";
import { announce, byId } from "../common/dom.js";
import { focusGame } from "../common/keys.js";
import { shield } from "../common/presses.js";
import { isOwnTurn, tableOf } from "./match.js";
import { drawTray } from "./tray.js";
import { showMatch } from "./view.js";
import { news } from "./words.js";

/** @import { Option } from "./engine.js" */
/** @import { Match, Table } from "./match.js" */
/** @typedef {{summary: Node[], awards: Node[], next: Node[]}} Result `next` has what to do now. */
/** @typedef {{type: "hold" | "roll" | "score" | "undo", held?: boolean[], box?: string}} Wish */
/**
 * @typedef {object} Venue
 * @property {number[][][]} [turns] A day's fixed dice. Without them the dice are random.
 * @property {(match: Match) => Promise<Match | undefined> | undefined} [rollAfar] Gives the match
 *   after its next roll, if a server is to throw that. The promise is empty if it has not.
 * @property {(wish: Wish) => void} [send] Asks a room for a move. The match is then the room's.
 * @property {(match: Match) => void} [save]
 * @property {(match: Match, table: Table) => Result} conclude Records it, and gives the result.
 * @property {(match: Match) => void} [reopen] Takes the record back, when the last box is undone.
 */

/**
 * @typedef {object} Handlers
 * @property {(place: number) => void} toggle A die was pressed.
 * @property {(box: string) => void} score A box was pressed.
 * @property {(delay: number) => void} settled The table is shown, and play may go on by itself.
 */

export class Play {
  /** @type {Option[]} */
  advice = [];
  houseTimer = 0;
  /** Whether the last move was made on this page, rather than found in storage. */
  isOwnMove = false;
  awaitsServer = false;

  /**
   * @param {Match} match
   * @param {Venue} venue
   * @param {Handlers} handlers
   */
  constructor(match, venue, handlers) {
    this.match = match;
    this.table = tableOf(match);
    this.venue = venue;
    this.handlers = handlers;
    this.tray = drawTray(byId("tray"), handlers.toggle);
  }

  get isHouseTurn() {
    return !this.table.over && Boolean(this.match.seats[this.table.seat].house);
  }

  get isChoosing() {
    return isOwnTurn(this.match, this.table) && this.table.rolls > 0 && !this.awaitsServer;
  }

  get mayUndo() {
    const { match, table } = this;
    const hasOwnBox = table.undoable !== undefined && !match.seats.at(table.seat - 1)?.afar;
    const mayTakeBack = hasOwnBox && (!table.over || this.isOwnMove) && !match.isFinal;
    return (Boolean(match.others) || mayTakeBack) && !this.awaitsServer;
  }

  show() {
    const { tray, match, table, advice, mayUndo, handlers } = this;
    showMatch(tray, match, table, { advice, mayUndo, score: handlers.score });
  }

  /** @param {Match} next Becomes the match, and is saved. */
  take(next) {
    const hasMoved = next.moves !== this.match.moves;
    if (hasMoved) this.advice = [];
    // Playing on chooses this try over any other.
    const playsOn = hasMoved && next.others === this.match.others && !this.isHouseTurn;
    if (playsOn) next = { ...next, others: undefined };
    clearTimeout(this.houseTimer);
    [this.match, this.table, this.isOwnMove] = [next, tableOf(next), true];
    this.venue.save?.(next);
  }

  /** Shows the table, and sets going whatever follows by itself. */
  settle(delay = 0) {
    this.show();
    clearTimeout(this.houseTimer);
    this.handlers.settled(delay);
  }

  /** @param {Match} next Is taken with its sound, and settles once any dice have landed. */
  move(next) {
    const rolled = next.moves.length > this.match.moves.length && tableOf(next).rolls > 0;
    const landed = () => {
      announce(news(this.match, this.table));
      this.settle();
      if (this.table.over) focusGame();
    };
    this.tray.skip();
    // Skip ahead is about to become Roll.
    if (this.isHouseTurn && !next.seats[tableOf(next).seat].house) shield(byId("roll"));
    this.take(next);
    cue(this.table.over ? "win" : rolled ? "rattle" : "score");
    if (!rolled) return landed();
    this.tray.tumble(this.match.held, landed);
    if (this.tray.tumbling) this.show();
  }
}
