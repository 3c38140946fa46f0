// Adding a file of progress to this browser's.

import { Trouble } from "../common/bundle.js";
import { HEADER } from "../common/export.js";
import { say } from "../common/language.js";
import { unpack } from "../common/packing.js";
import { receive } from "../common/storage.js";
import { DAY_KEY, mergeEntries } from "./merge.js";

/** Ten years of both games come to about 11 MB. */
const LARGEST = 50_000_000;

/**
 * @param {Blob} file
 * @returns {Promise<Record<string, unknown>>}
 */
async function readEntries(file) {
  if (file.size > LARGEST) throw new Trouble(say("progress.too_large"));
  const content = await new Response(file).json().then(Object, () => ({}));
  const { pipmill, format, stored, account, progress } = content;
  // From Download my data.
  if (account && progress instanceof Object) {
    return Object.fromEntries(Object.entries(progress).map(([key, it]) => [key, unpack(it)]));
  }
  if (pipmill === HEADER.pipmill && format > HEADER.format) {
    throw new Trouble(say("progress.too_new"));
  }
  if (pipmill !== HEADER.pipmill || !(stored instanceof Object)) {
    throw new Trouble(say("progress.not_progress"));
  }
  return stored;
}

/**
 * @param {Blob} file
 * @param {string | undefined} calendar This site's, if it is known.
 * @returns {Promise<number>} How many entries could not be read.
 */
export async function importProgress(file, calendar) {
  const stored = await readEntries(file);
  // Another calendar's trays would use up the first tries of this one's.
  const named = Object.keys(stored).flatMap((key) => key.match(DAY_KEY)?.[2] ?? []);
  if (calendar && !named.includes(calendar) && named.some((name) => name !== "preview")) {
    throw new Trouble(say("progress.other_site"));
  }
  return receive(() => mergeEntries(stored));
}
