// Playing a friend online: opening a room, or finding one.

import { Trouble, hasServer } from "../../common/bundle.js";
import { button, html, offer } from "../../common/dom.js";
import { askServer } from "../../common/server.js";
import { settings } from "../../common/settings.js";
import { readCode } from "./codes.js";
import { showPanel } from "./panel.js";
import { enterRoom } from "./room.js";
import { isAnothersTab, newKey, openRooms, seatIn } from "./seats.js";

const BAD_CODE = "A room's code has four letters and digits, such as K7M2.";

/** @param {string} complaint */
function showLobby(complaint) {
  const alert = html("p", { role: "alert" }, complaint);
  const opener = button("Open a room", open, { class: "primary" });
  const field = html("input", {
    name: "room",
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
  });
  const form = html("form", {}, html("label", {}, "Their code", field), html("button", {}, "Join"));

  async function open() {
    if (opener.hasAttribute("aria-disabled")) return;
    offer(opener, false);
    try {
      const key = newKey();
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
    else alert.textContent = BAD_CODE;
  });

  showPanel(
    html("h2", {}, "Play a friend online"),
    html("p", { class: "quiet" }, "One of you opens a room, and sends the other its code."),
    ...openRooms()
      .slice(0, 3)
      .map(({ room, state }) =>
        html("a", { class: "button", href: `?room=${room}` }, `Back to room ${room} (${state})`),
      ),
    opener,
    form,
    alert,
  );
}

/** @param {string | null} asked The room in the page's address. */
export async function playFriend(asked) {
  if (!(await hasServer())) {
    const ways = [{ label: "Pass and play", href: "?mode=pass" }];
    throw new Trouble("This site has no online rooms, but you can share one device.", ways);
  }
  const room = readCode(asked ?? "");
  const seat = room && seatIn(room);
  if (room && !seat && isAnothersTab())
    showLobby(`The seat in room ${room} is with whoever was playing here before.`);
  else if (room) enterRoom(seat || { room, key: newKey() });
  else showLobby(asked === null ? "" : `That link is not whole. ${BAD_CODE}`);
}
