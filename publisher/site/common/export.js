// The player's progress as a file. progress/import.js reads it back.

import { today } from "./dates.js";
import { html } from "./dom.js";
import { recall, storedKeys } from "./storage.js";

/** What marks such a file. */
export const HEADER = { pipmill: "progress", format: 1 };

export function exportProgress() {
  const entries = storedKeys().map((key) => [key, recall(key, (value) => value)]);
  const text = JSON.stringify({ ...HEADER, stored: Object.fromEntries(entries) });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  html("a", { href, download: `dice-progress-${today()}.json` }).click();
}
