// Signing in and out on this device. Each only opens another shelf, so neither can lose a game.

import { address } from "../common/bundle.js";
import { ask } from "../common/dialogs.js";
import { say } from "../common/language.js";
import {
  ANSWERED,
  LEAVER,
  Refusal,
  askServer,
  changeAccount,
  leaver,
  owner,
} from "../common/server.js";
import { DEVICE, GUEST, changeShelf, forget, onShelf, remember } from "../common/storage.js";

/**
 * An id is 128 random bits. A quarter of them keeps a device's players apart, and keys short.
 * @param {string} player
 */
export const shelfFor = (player) => player.slice(0, 8);

/** @param {import("../common/server.js").Account} account The cookie is now theirs. */
export function signIn({ player, name }) {
  onShelf(DEVICE, () => forget(LEAVER));
  changeShelf(shelfFor(player));
  // A restore, which ends every session, may have lost the results.
  forget(ANSWERED);
  changeAccount({ player, name, ended: undefined });
}

/** It takes effect here at once, and on the server as soon as that can be reached. */
export function signOut() {
  const { player } = owner() ?? {};
  if (!player) return Promise.resolve();
  changeAccount({ ended: undefined });
  changeShelf(GUEST);
  onShelf(DEVICE, () => remember(LEAVER, player));
  return endLeftSession();
}

export async function endLeftSession() {
  const player = leaver();
  if (!player) return;
  const trouble = await askServer("DELETE sessions", undefined, { player }).catch((why) => why);
  const isPassing = trouble instanceof Refusal ? trouble.kind === "too_many" : trouble.message;
  if (isPassing) addEventListener("online", endLeftSession, { once: true });
  else if (leaver() === player) onShelf(DEVICE, () => forget(LEAVER));
}

let hasWarned = false;

/** On a game's page, asks who is there, since the owner may have gone and someone else sat down. */
export function warnOfEndedSession() {
  const { name = "", ended } = owner() ?? {};
  if (!ended || hasWarned || !document.getElementById("game")) return;
  hasWarned = true;
  const words = {
    question: say("account.ended_question", { name }),
    loss: say("account.ended_loss"),
    no: say("account.play_as_them"),
    yes: say("account.play_as_guest"),
    way: { label: say("account.sign_in"), href: address("progress/account/") },
  };
  ask(words, () => {
    signOut();
    location.reload();
  });
}
