// The list of other owners' games on this device, and the questions before any of them moves.

import { ask } from "../../common/dialogs.js";
import { button, byId, html } from "../../common/dom.js";
import { owner } from "../../common/server.js";
import { onShelf, openShelf, receive } from "../../common/storage.js";
import { claim, nameFinished, otherShelves, removeShelf } from "../shelves.js";
import { unsentKeys } from "../sync.js";

/** @import { Other } from "../shelves.js" */

/** @param {Other} other */
function describe({ shelf, account, isFree }) {
  const who = account ? `${account.name}${isFree ? ", whose account is gone," : ""}` : "A guest";
  return `${who} has played here, and finished ${onShelf(shelf, nameFinished)}.`;
}

/** @param {Other} other */
function offerToClaim(other) {
  const [asked, heir] = [openShelf(), owner() ? `${owner()?.name}'s` : "the guest's"];
  const words = {
    question: owner() ? "Are these games yours?" : "Go on with these games as the guest?",
    loss: `${describe(other)} Their games, also those in hand, and their settings can become ${heir}.`,
    yes: "Yes, they are mine",
    no: "No, leave them",
  };
  return ask(words, () => asked === openShelf() && claim(other));
}

/** @param {Other} other */
function offerToRemove(other) {
  const isBehind = other.isFree || onShelf(other.shelf, unsentKeys).length > 0;
  const fate = isBehind
    ? "Some are in no account, and will be lost for good."
    : "Their account had them all when they were last here, but for any pass and play.";
  const words = {
    question: "Remove these games from this device?",
    loss: `${describe(other)} ${fate}`,
    yes: "Remove them",
    no: "Keep them",
  };
  ask(words, () => receive(() => removeShelf(other.shelf)));
}

/** @param {Other} other */
function drawOther(other) {
  // Someone who was shut out and could not get back in must be able to take their games along.
  const mayClaim = other.isFree || other.account?.ended;
  const choices = [
    mayClaim ? button("These are mine", () => offerToClaim(other)) : "",
    other.account ? button("Remove", () => offerToRemove(other)) : "",
  ];
  return html("li", {}, html("p", {}, describe(other)), html("p", { class: "row" }, ...choices));
}

let latestDrawing = 0;

export async function showOthers() {
  const drawing = ++latestDrawing;
  const others = await otherShelves();
  if (drawing !== latestDrawing) return;
  const [list, drawn] = [byId("other-list"), others.map(drawOther)];
  // Drawing the same again would take the focus off its button.
  const isSame = list.textContent === drawn.map((line) => line.textContent).join("");
  if (!isSame) list.replaceChildren(...drawn);
  byId("others").hidden = others.length === 0;
}

/** Asks about each shelf that nobody can sign in to. */
export async function offerFreeShelves() {
  for (const other of await otherShelves()) if (other.isFree) await offerToClaim(other);
}
