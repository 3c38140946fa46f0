// A room's code, as people type it and say it.

import { say } from "../../common/language.js";

/** @param {string} sign */
const spellSign = (sign) => (/\d/.test(sign) ? sign : say(`spelling.${sign}`));

/** @param {string} code */
export const spellCode = (code) => Array.from(code, spellSign).join(" · ");

/**
 * The code in what was typed or pasted, which may be a whole link.
 * @param {string} typed
 */
export function readCode(typed) {
  const text = typed.match(/[?&]room=(\w*)/i)?.[1] ?? typed;
  const code = text
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
  return /^[A-Z0-9]{4}$/.test(code) ? code : undefined;
}
