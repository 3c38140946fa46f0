// The question of age, before signing up.

import { spell, today } from "../../common/dates.js";
import { byId, html } from "../../common/dom.js";
import { DEVICE, onShelf, recall, remember } from "../../common/storage.js";
import { onSubmit, showStep } from "./forms.js";

const YOUNGEST = 13;
const OLDEST = 120;
/** The key, on the device's shelf, of the moment when a child was turned away. */
const TURNED_AWAY = "turned-away";
/** Milliseconds for which no other answer is taken. After that, a parent can sign up here. */
const PAUSE = 3_600_000;

const isPaused = () =>
  onShelf(DEVICE, () => recall(TURNED_AWAY, (then) => Math.abs(Date.now() - then) < PAUSE));

/** @param {(born: string) => void} passed Takes the month of birth. */
export function askAge(passed) {
  const year = Number(today().slice(0, 4));
  for (let month = 1; month <= 12; month++) {
    const value = `${month}`.padStart(2, "0");
    byId("month").append(html("option", { value }, spell(`2000-${value}-01`, { month: "long" })));
  }
  for (let age = 0; age <= OLDEST; age++) byId("year").append(html("option", {}, `${year - age}`));
  byId("begin-sign-up").addEventListener("click", () => showStep(isPaused() ? "play-on" : "age"));
  onSubmit("age", ({ month, year }) => {
    // As on the server, the whole of the birthday's month must be over.
    const isTooYoung = `${Number(year) + YOUNGEST}-${month}` >= today().slice(0, 7);
    if (isTooYoung) onShelf(DEVICE, () => remember(TURNED_AWAY, Date.now()));
    if (isPaused()) showStep("play-on");
    else passed(`${year}-${month}`);
  });
}
