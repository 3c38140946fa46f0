// Putting what versions up to 0.1.1 stored on its owners' shelves. If it is cut short, or a tab of
// that version stores more, the next page does the rest.

import { say } from "../common/language.js";
import { ACCOUNT, ANSWERED, owner } from "../common/server.js";
import {
  GUEST,
  UNSHELVED,
  changeShelf,
  forget,
  isSaved,
  onShelf,
  recall,
  receive,
  remember,
  storedKeys,
} from "../common/storage.js";
import { UNSENT_SOLO } from "../pipfold/server-dice.js";
import { mergeEntries } from "./merge.js";
import { shelfFor } from "./session.js";
import { moveFrom } from "./shelves.js";

/** Under this and a player's id waited the games that had not reached their account. */
const PUT_ASIDE = `${ACCOUNT}:aside:`;

/**
 * Runs `store` on a player's shelf, with the value of an unshelved key, which then goes.
 * @param {string} key
 * @param {string} player
 * @param {(value: any) => void} store
 */
function shelve(key, player, store) {
  onShelf(UNSHELVED, () => {
    recall(key, (value) => onShelf(shelfFor(player), () => store(value)));
    if (isSaved()) forget(key);
  });
}

export function shelveOlderProgress() {
  const unshelved = (/** @type {string} */ stem) => onShelf(UNSHELVED, () => storedKeys(stem));
  const account = onShelf(UNSHELVED, owner);
  // Without these, the next sync merely compares everything.
  onShelf(UNSHELVED, () => [`${ACCOUNT}:sync`, ANSWERED].forEach(forget));
  const isMoved = onShelf(account ? shelfFor(account.player) : GUEST, () => moveFrom(UNSHELVED));
  for (const key of unshelved(PUT_ASIDE)) {
    const player = key.slice(PUT_ASIDE.length);
    shelve(key, player, ({ unsent, solos }) => {
      remember(ACCOUNT, owner() ?? { player, name: say("others.unnamed") });
      mergeEntries(Object.fromEntries(unsent));
      for (const [key, moves] of solos) remember(key, moves);
    });
  }
  for (const key of unshelved(UNSENT_SOLO)) {
    shelve(key, account?.player ?? GUEST, (moves) => remember(key, moves));
  }
  if (account) {
    onShelf(shelfFor(account.player), () => remember(ACCOUNT, account));
    changeShelf(shelfFor(account.player));
  }
  // It says whose the unshelved games are, so it goes last.
  receive(() => isMoved && isSaved() && onShelf(UNSHELVED, () => forget(ACCOUNT)));
}
