// Playing a friend online: opening a room, or finding one.

import { Trouble, hasServer } from "../../common/bundle.js";
import { button, html, offer } from "../../common/dom.js";
import { say, sentences } from "../../common/language.js";
import { askServer } from "../../common/server.js";
import { settings } from "../../common/settings.js";
import { randomId } from "../../common/storage.js";
import { readCode } from "./codes.js";
import { showPanel } from "./panel.js";
import { enterRoom } from "./room.js";
import { isAnothersTab, openRooms, seatIn } from "./seats.js";

/** @param {import("./seats.js").HeldSeat} seat */
function drawWayBack({ room: code, state = "waiting" }) {
  const [stage, ...friend] = state.split(" ");
  const words = say(`lobby.back_${stage}`, { code, name: friend.join(" ") });
  return html("a", { class: "button", href: `?room=${code}` }, words);
}

/** @param {string} complaint */
function showLobby(complaint) {
  const alert = html("p", { role: "alert" }, complaint);
  const opener = button(say("lobby.open"), open, { class: "primary" });
  const field = html("input", {
    name: "room",
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
  });
  const form = html(
    "form",
    {},
    html("label", {}, say("lobby.code"), field),
    html("button", {}, say("lobby.join")),
  );

  async function open() {
    if (opener.hasAttribute("aria-disabled")) return;
    offer(opener, false);
    try {
      const key = randomId();
      const { code } = await askServer("POST rooms", { key, joker: settings.joker });
      enterRoom({ room: code, key });
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      alert.textContent = error.message;
      offer(opener, true);
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const code = readCode(field.value);
    if (code) location.assign(`?room=${code}`);
    else alert.textContent = say("lobby.bad_code");
  });

  showPanel(
    html("h2", {}, say("lobby.heading")),
    html("p", { class: "quiet" }, say("lobby.how")),
    ...openRooms().slice(0, 3).map(drawWayBack),
    opener,
    form,
    alert,
  );
}

/** @param {string | null} asked The room in the page's address. */
export async function playFriend(asked) {
  if (!(await hasServer())) {
    const ways = [{ label: say("lobby.pass"), href: "?mode=pass" }];
    throw new Trouble(say("lobby.no_rooms"), ways);
  }
  const room = readCode(asked ?? "");
  const seat = room && seatIn(room);
  if (room && !seat && isAnothersTab()) showLobby(say("lobby.anothers_seat", { code: room }));
  else if (room) enterRoom(seat || { room, key: randomId() });
  else showLobby(asked === null ? "" : sentences(say("lobby.bad_link"), say("lobby.bad_code")));
}
