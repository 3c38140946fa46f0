// The player's progress as a file. progress/import.js reads it back.

import { today } from "./dates.js";
import { html } from "./dom.js";
import { say } from "./language.js";
import { ACCOUNT, SEATS, owner } from "./server.js";
import { deviceId, recall, storedKeys } from "./storage.js";

/** What marks such a file. */
export const HEADER = { pipmill: "progress", format: 1 };

/** The keys of the games and the settings on the open shelf. */
export const progressKeys = () =>
  storedKeys().filter((key) => !key.startsWith(ACCOUNT) && key !== SEATS);

/** @returns {Record<string, unknown>} */
export const progressOnShelf = () =>
  Object.fromEntries(progressKeys().map((key) => [key, recall(key, (value) => value)]));

export function exportProgress() {
  // By this, `pipmill plays import` knows two files of one player.
  const player = owner()?.player ?? deviceId("exporter");
  download(say("common.progress_file"), { ...HEADER, player, stored: progressOnShelf() });
}

/**
 * @param {string} name
 * @param {unknown} content
 */
export function download(name, content) {
  const file = new Blob([JSON.stringify(content)], { type: "application/json" });
  html("a", { href: URL.createObjectURL(file), download: `${name}-${today()}.json` }).click();
}
