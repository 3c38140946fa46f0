// The socket to a room. It comes back by itself, and sends again whatever went unanswered: the
// server counts each move once.

import { address } from "../../common/bundle.js";
import { claimedPlayer } from "../../common/server.js";

/** @import { Room } from "./view.js" */
/** @typedef {{kind: string, message: string}} Reason */
/**
 * @typedef {object} Listener
 * @property {(room: Room, isSettled: boolean) => void} shown Settled, once every move is answered.
 * @property {(reason?: Reason) => void} lost It is trying again.
 * @property {(reason: Reason) => void} refused It has given up.
 */

/** In milliseconds. An answer is due at once, and a ping every 10 s. */
const [ANSWER, SILENCE, LONGEST_PAUSE] = [4000, 25_000, 6000];
const FINAL = ["no_such_room", "room_full", "replaced"];

/**
 * @param {() => object} greeting
 * @param {Listener} listener
 * @returns {(move: object) => void} Sends a move, now or when it can.
 */
export function linkToRoom(greeting, { shown, lost, refused }) {
  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {object[]} */
  const unanswered = [];
  let [answered, failures, timer, isOver] = [0, 0, 0, false];

  const isOpen = () => socket?.readyState === WebSocket.OPEN;
  const write = (/** @type {object} */ message) => socket?.send(JSON.stringify(message));

  function hangUp() {
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = undefined;
  }

  /** @param {Reason} [reason] */
  function drop(reason) {
    hangUp();
    isOver = FINAL.includes(reason?.kind ?? "");
    if (reason && isOver) return refused(reason);
    // After a restart, the players must not all come back at once.
    const pause = Math.min(LONGEST_PAUSE, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
    timer = setTimeout(dial, pause);
    lost(reason);
  }

  /**
   * A socket whose network has gone looks open for minutes, so only silence can tell.
   * @param {number} patience
   */
  function listenFor(patience) {
    clearTimeout(timer);
    timer = setTimeout(drop, patience);
  }

  /** @param {MessageEvent} event */
  function hear({ data }) {
    const news = JSON.parse(data);
    if (news.type === "closed") return drop(news.error);
    if (news.type === "ping") write({ type: "pong" });
    if (news.type === "room") {
      unanswered.splice(0, news.heard - answered);
      [answered, failures] = [news.heard, 0];
    }
    listenFor(unanswered.length > 0 ? ANSWER : SILENCE);
    if (news.type === "room") shown(news, unanswered.length === 0);
  }

  function dial() {
    hangUp();
    answered = 0;
    const url = address("api/v1/rooms").replace(/^http/, "ws");
    socket = new WebSocket(url, `player.${claimedPlayer()}`);
    socket.onopen = () => [greeting(), ...unanswered].forEach(write);
    socket.onmessage = hear;
    socket.onclose = () => drop();
    // A slow network gets longer each time.
    listenFor(Math.min(SILENCE, ANSWER * (1 + failures)));
  }

  /** @param {object} move */
  function send(move) {
    unanswered.push(move);
    if (!isOpen()) return;
    write(move);
    if (unanswered.length === 1) listenFor(ANSWER);
  }

  function check() {
    if (isOver) return;
    if (socket) send({ type: "look" });
    else dial();
  }

  addEventListener("online", check);
  addEventListener("offline", check);
  addEventListener("pageshow", ({ persisted }) => persisted && check());
  document.addEventListener("visibilitychange", () => document.hidden || check());
  // An open socket would keep the page out of the back/forward cache.
  addEventListener("pagehide", hangUp);
  dial();
  return send;
}
