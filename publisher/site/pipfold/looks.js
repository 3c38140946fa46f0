// The menu's lists of dice and cloths, which grow with the player's awards.

import { byId, html } from "../common/dom.js";
import { earnedBy, nameLook } from "./awards.js";
import { areRecordsSaved, recallRecords } from "./records.js";

/** Adds each look that has been earned and is not yet listed. */
export function unlockLooks() {
  if (!areRecordsSaved()) return;
  const earned = earnedBy(recallRecords());
  for (const kind of /** @type {const} */ (["dice", "cloth"])) {
    const list = byId(`${kind}-looks`);
    for (const look of earned.flatMap((award) => award[kind] ?? [])) {
      if (list.querySelector(`[value="${look}"]`)) continue;
      list.append(html("option", { value: look }, nameLook(look)));
    }
  }
}
