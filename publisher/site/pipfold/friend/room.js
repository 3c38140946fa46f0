// A visit to a room: taking a seat, waiting for the friend, playing, and leaving.

import { address } from "../../common/bundle.js";
import { ask } from "../../common/dialogs.js";
import { announce, button, byId, html } from "../../common/dom.js";
import { focusGame } from "../../common/keys.js";
import { say, sentences } from "../../common/language.js";
import { shield } from "../../common/presses.js";
import { Refusal } from "../../common/server.js";
import { copyTo } from "../../common/share.js";
import { randomId } from "../../common/storage.js";
import { offerInMenu } from "../controls.js";
import { spellCode } from "./codes.js";
import { linkToRoom } from "./link.js";
import { showPanel } from "./panel.js";
import { countCard } from "./record.js";
import { forgetSeat, keepSeat } from "./seats.js";
import { clock, startStatus } from "./status.js";
import { sitAtTable } from "./table.js";
import { hasBoxesLeft, isUnderWay, namePlayer } from "./view.js";

/** @import { Reason } from "./link.js" */
/** @import { Room } from "./view.js" */

const LOBBY = "?mode=friend";
const HOUR = 3_600_000;

const LEAVING = {
  question: say("room.leave_question"),
  loss: say("room.leave_loss"),
  yes: say("room.leave_yes"),
  no: say("game.keep_playing"),
};

/**
 * @param {Room} room
 * @param {() => void} close
 */
function invite({ code, forfeit_after }, close) {
  const [link, outcome] = [address(`pipfold/?room=${code}`), html("p", { class: "copied" })];
  showPanel(
    html("h2", {}, say("room.waiting")),
    html("p", { id: "room-code" }, code),
    html("p", { class: "quiet" }, spellCode(code)),
    html("p", {}, say("room.invitation")),
    html(
      "p",
      { class: "row" },
      button(say("room.copy_link"), () => copyTo(outcome, link), { class: "primary" }),
      button(say("room.close"), close),
    ),
    outcome,
    html("p", { class: "quiet" }, say("room.time_limit", { time: clock(forfeit_after) })),
  );
}

/**
 * Says why there is no game in a room.
 * @param {"replaced" | "full" | "left" | "closed" | "missing" | "abandoned"} why
 * @param {string} code
 */
function explain(why, code) {
  const [label, href] = why === "replaced" ? ["room.play_here", ""] : ["room.to_lobby", LOBBY];
  showPanel(
    html("h2", {}, say(`room.${why}`, { code })),
    html("p", {}, say(`room.${why}_why`)),
    html("a", { class: "button primary", href }, say(label)),
  );
}

/**
 * @param {Reason} reason
 * @param {import("./seats.js").HeldSeat} seat
 */
function explainRefusal({ kind }, { room, until, hasLeft }) {
  if (kind === "replaced") explain("replaced", room);
  else if (kind === "room_full") explain("full", room);
  else explain(hasLeft ? "left" : until ? "closed" : "missing", room);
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
    keepSeat({ room: seat.room, key: randomId(), hasLeft: true });
    location.replace(LOBBY);
  }

  /** @param {Room} newer */
  function noteState(newer) {
    const friend = newer.seats.at(1) && namePlayer(newer.seats[1 - newer.you]);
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
    announce(say("room.joined", { name: namePlayer(newer.seats[1 - newer.you]) }));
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
      explain("abandoned", seat.room);
    } else if (!showGame) sitDown(newer);
    // Until every move is answered, it would take back holds that the player has made since.
    else if (isSettled) showGame(newer);
    room = newer;
  }

  /** @param {Reason} [reason] */
  function lost(reason) {
    const why = reason ? new Refusal(reason).message : say("room.unreachable");
    isLost = true;
    if (room) status.lose(isLeaving);
    else joining.textContent = sentences(why, say("room.still_trying"));
  }

  /** @param {Reason} reason */
  function refused(reason) {
    if (isLeaving) return goToLobby();
    if (reason.kind !== "replaced" && !seat.hasLeft) forgetSeat(seat.room);
    status.show();
    byId("new-game").hidden = true;
    explainRefusal(reason, seat);
  }

  const joining = html("p", { role: "status" }, say("room.joining"));
  showPanel(html("h2", {}, say("room.name", { code: seat.room })), joining);
  // If the answer is lost, the same key must ask again.
  keepSeat(seat);
  const greeting = () => ({ room: seat.room, key: seat.key, join: !seat.until });
  const send = linkToRoom(greeting, { shown, lost, refused });
  offerInMenu(say("room.leave"), () =>
    room && hasBoxesLeft(room) ? ask(LEAVING, leave) : leave(),
  );
}
