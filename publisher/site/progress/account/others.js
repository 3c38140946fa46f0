// The list of other owners' games on this device, and the questions before any of them moves.

import { ask } from "../../common/dialogs.js";
import { button, byId, html } from "../../common/dom.js";
import { say, sentences } from "../../common/language.js";
import { owner } from "../../common/server.js";
import { onShelf, openShelf, receive } from "../../common/storage.js";
import { claim, nameFinished, otherShelves, removeShelf } from "../shelves.js";
import { unsentKeys } from "../sync.js";

/** @import { Other } from "../shelves.js" */

/** @param {Other} other */
function describe({ shelf, account, isFree }) {
  const [who, games] = [
    !account ? "guest" : isFree ? "gone" : "account",
    onShelf(shelf, nameFinished),
  ];
  return say(`others.${who}${games ? "" : "_none"}`, { name: account?.name ?? "", games });
}

/** @param {Other} other */
function offerToClaim(other) {
  const [asked, name = ""] = [openShelf(), owner()?.name];
  const words = {
    question: say(name ? "others.claim_question" : "others.guest_question"),
    loss: sentences(
      describe(other),
      say(name ? "others.claim_loss" : "others.guest_loss", { name }),
    ),
    yes: say("others.claim_yes"),
    no: say("others.claim_no"),
  };
  return ask(words, () => asked === openShelf() && claim(other));
}

/** @param {Other} other */
function offerToRemove(other) {
  const isBehind = other.isFree || onShelf(other.shelf, unsentKeys).length > 0;
  const words = {
    question: say("others.remove_question"),
    loss: sentences(describe(other), say(isBehind ? "others.remove_loss" : "others.remove_safe")),
    yes: say("others.remove_yes"),
    no: say("others.remove_no"),
  };
  ask(words, () => receive(() => removeShelf(other.shelf)));
}

/** @param {Other} other */
function drawOther(other) {
  // Someone who was shut out and could not get back in must be able to take their games along.
  const mayClaim = other.isFree || other.account?.ended;
  const choices = [
    mayClaim ? button(say("others.claim"), () => offerToClaim(other)) : "",
    other.account ? button(say("others.remove"), () => offerToRemove(other)) : "",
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
