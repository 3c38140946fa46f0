// A visit to a room: taking a seat, waiting for the friend, playing, and leaving.

import { address } from "../../common/bundle.js";
import { ask } from "../../common/dialogs.js";
import { announce, button, byId, html } from "../../common/dom.js";
import { focusGame } from "../../common/keys.js";
import { shield } from "../../common/presses.js";
import { Refusal } from "../../common/server.js";
import { copyTo } from "../../common/share.js";
import { offerInMenu } from "../controls.js";
import { spellCode } from "./codes.js";
import { linkToRoom } from "./link.js";
import { showPanel } from "./panel.js";
import { countCard } from "./record.js";
import { forgetSeat, keepSeat, newKey } from "./seats.js";
import { clock, startStatus } from "./status.js";
import { sitAtTable } from "./table.js";
import { hasBoxesLeft, isUnderWay } from "./view.js";

/** @import { Reason } from "./link.js" */
/** @import { Room } from "./view.js" */

const LOBBY = "?mode=friend";
const HOUR = 3_600_000;

const LEAVING = {
  question: "Leave the room?",
  loss: "You will forfeit this game, and cannot come back.",
  yes: "Leave",
  no: "Keep playing",
};

/**
 * @param {Room} room
 * @param {() => void} close
 */
function invite({ code, forfeit_after }, close) {
  const [link, outcome] = [address(`pipfold/?room=${code}`), html("p", { class: "copied" })];
  showPanel(
    html("h2", {}, "Waiting for your friend"),
    html("p", { id: "room-code" }, code),
    html("p", { class: "quiet" }, spellCode(code)),
    html("p", {}, "Send them the link, or have them choose Friend and type this code."),
    html(
      "p",
      { class: "row" },
      button("Copy the link", () => copyTo(outcome, link), { class: "primary" }),
      button("Close the room", close),
    ),
    outcome,
    html(
      "p",
      { class: "quiet" },
      `Once they are here, you each have ${clock(forfeit_after)} for every move.`,
    ),
  );
}

/**
 * @param {string} title
 * @param {string} words
 * @param {import("../../common/bundle.js").Way} way
 */
function explain(title, words, { label, href } = { label: "Open or join a room", href: LOBBY }) {
  const onward = html("a", { class: "button primary", href }, label);
  showPanel(html("h2", {}, title), html("p", {}, words), onward);
}

/**
 * @param {Reason} reason
 * @param {import("./seats.js").HeldSeat} seat
 */
function explainRefusal({ kind }, { room, until, hasLeft }) {
  if (kind === "replaced") {
    const way = { label: "Play here", href: "" };
    explain("Open in other tabs", "This game has gone on in newer tabs.", way);
  } else if (kind === "room_full") {
    const words =
      "It has its two players. If you are one, use the same browser, signed in as before.";
    explain(`Room ${room} is full`, words);
  } else if (hasLeft) {
    explain(`You left room ${room}`, "A seat that has been given up cannot be taken again.");
  } else if (until) {
    explain(`Room ${room} has closed`, "Its players left it, or it was idle for too long.");
  } else {
    explain(`There is no room ${room}`, "Check the code. The room may also have closed.");
  }
}

/** @param {import("./seats.js").HeldSeat} seat */
export function enterRoom(seat) {
  const status = startStatus();
  /** @type {Room | undefined} */
  let room;
  /** @type {((room: Room) => void) | undefined} */
  let showGame;
  let [isLeaving, isLost] = [false, false];

  function leave() {
    isLeaving = true;
    if (isLost) status.lose(isLeaving);
    send({ type: "leave" });
  }

  function goToLobby() {
    keepSeat({ room: seat.room, key: newKey(), hasLeft: true });
    location.replace(LOBBY);
  }

  /** @param {Room} newer */
  function noteState(newer) {
    const friend = newer.seats.at(1) && newer.seats[1 - newer.you].name;
    const state = newer.to_play === null ? "finished" : friend ? `playing ${friend}` : "waiting";
    const until = Date.now() + (isUnderWay(newer) ? 24 : 1) * HOUR;
    const isStale = Math.abs(until - (seat.until ?? 0)) > HOUR / 10;
    if (isStale || state !== seat.state)
      keepSeat((seat = { ...seat, until, state, hasLeft: undefined }));
  }

  /** @param {Room} newer */
  function sitDown(newer) {
    showPanel();
    showGame = sitAtTable(newer, send);
    focusGame();
    if (!room) return;
    shield(byId("game"));
    announce(`${newer.seats[1 - newer.you].name} has joined.`);
  }

  /**
   * @param {Room} newer
   * @param {boolean} isSettled
   */
  function shown(newer, isSettled) {
    if (newer.seats.length === 2) countCard(newer);
    if (newer.seats[newer.you].left) return goToLobby();
    isLost = false;
    noteState(newer);
    status.show(newer);
    if (newer.seats.length < 2) {
      if (!room) invite(newer, leave);
    } else if (newer.seats[1 - newer.you].left && newer.game.turns.length === 0) {
      forgetSeat(seat.room);
      explain("Your friend has left", "The room is closed.");
    } else if (!showGame) sitDown(newer);
    // Until every move is answered, it would take back holds that the player has made since.
    else if (isSettled) showGame(newer);
    room = newer;
  }

  /** @param {Reason} [reason] */
  function lost(reason) {
    const why = reason ? new Refusal(reason).message : "The game server could not be reached.";
    isLost = true;
    if (room) status.lose(isLeaving);
    else joining.textContent = `${why} Still trying…`;
  }

  /** @param {Reason} reason */
  function refused(reason) {
    if (isLeaving) return goToLobby();
    if (reason.kind !== "replaced" && !seat.hasLeft) forgetSeat(seat.room);
    status.show();
    byId("new-game").hidden = true;
    explainRefusal(reason, seat);
  }

  const joining = html("p", { role: "status" }, "Joining…");
  showPanel(html("h2", {}, `Room ${seat.room}`), joining);
  // If the answer is lost, the same key must ask again.
  keepSeat(seat);
  const greeting = () => ({ room: seat.room, key: seat.key, join: !seat.until });
  const send = linkToRoom(greeting, { shown, lost, refused });
  offerInMenu("Leave the room", () => (room && hasBoxesLeft(room) ? ask(LEAVING, leave) : leave()));
}
