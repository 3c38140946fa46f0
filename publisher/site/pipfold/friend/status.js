// The line above the table: what is happening to the other player, and to the connection.

import { announce, byId, html } from "../../common/dom.js";
import { say, sentences } from "../../common/language.js";
import { isUnderWay, namePlayer } from "./view.js";

/** @import { Room } from "./view.js" */

/** For how many last seconds a player who is here, but does not move, is warned. */
const WARNING = 60;

/** @param {number} seconds */
export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** When one of these ends, a screen reader is told that play goes on. */
const BREAKS = ["room.friend_away", "room.reconnecting", "room.reconnecting_to_leave"];

/**
 * What is out of the ordinary, if anything: the keys of its sentences, and the seconds left.
 * @param {Room} room
 * @param {number} age The seconds since the server showed it.
 * @returns {{keys: string[], seconds?: number}}
 */
function notice({ you, seats }, age) {
  const [own, friend] = [seats[you], seats.at(1) && seats[1 - you]];
  const [ownTime, friendsTime] = [own, friend].map((seat) =>
    Math.max(0, (seat?.forfeits_in ?? Infinity) - age),
  );
  if (!friend) return { keys: [] };
  if (friend.left) return { keys: ["room.friend_left"] };
  if (!friend.here && friendsTime === Infinity) return { keys: ["room.friend_away"] };
  if (!friend.here) return { keys: ["room.friend_away", "room.win_in"], seconds: friendsTime };
  if (ownTime <= WARNING) return { keys: ["room.move_within"], seconds: ownTime };
  if (friendsTime <= WARNING) return { keys: ["room.friends_time"], seconds: friendsTime };
  if (friend.rematch) return { keys: ["room.rematch_wanted"] };
  return { keys: own.rematch ? ["room.rematch_awaited"] : [] };
}

/** @param {Room} room */
function nameRoom({ code, you, seats, game }) {
  const facts = [
    say("room.name", { code }),
    game.joker === "free" && say("room.free_jokers"),
    say("room.you_are", { name: namePlayer(seats[you]) }),
  ];
  return facts.filter(Boolean).join(" · ");
}

export function startStatus() {
  const [line, title] = [html("span", { id: "room-status" }), document.title];
  /** @type {Room | undefined} */
  let room;
  let [shownAt, trouble] = [0, ""];
  /** @type {string[]} */
  let said = [];

  function draw() {
    const age = Math.floor((performance.now() - shownAt) / 1000);
    const { keys, seconds = 0 } = !room
      ? { keys: [] }
      : trouble
        ? { keys: [trouble] }
        : notice(room, age);
    const news = sentences(...keys.map((key) => say(key, { time: clock(seconds) })));
    line.textContent = news || (room ? nameRoom(room) : "");
    line.classList.toggle("urgent", news !== "");
    // A countdown is read out once.
    const goesOn = room && isUnderWay(room) && BREAKS.includes(said[0]);
    if (`${keys}` !== `${said}` && (news || goesOn)) announce(news || say("room.goes_on"));
    said = keys;
    const isOwnTurn = room?.seats.length === 2 && room.to_play === room.you;
    document.title = isOwnTurn ? say("room.your_turn", { title }) : title;
  }

  byId("heading").replaceChildren(line);
  setInterval(draw, 500);
  return {
    /** @param {Room} [newer] Without one, the line is cleared. */
    show(newer) {
      [room, shownAt, trouble] = [newer, performance.now(), ""];
      draw();
    },
    /** @param {boolean} isLeaving */
    lose(isLeaving) {
      trouble = isLeaving ? "room.reconnecting_to_leave" : "room.reconnecting";
      draw();
    },
  };
}
