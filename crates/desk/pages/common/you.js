// Who is at the desk.

import { ask } from "./api.js";

const NAME = "pipmill-desk:name";

/**
 * If the desk does not answer, neither will it for any page, and the page says so.
 * @type {import("./answers.js").You}
 */
export const you = await ask("you").catch(() => ({ name: "", role: "tester", calendar: "" }));

export const isTester = you.role === "tester";

/** The name that this browser claims, where nobody signs in. Empty, if it is the desk's own. */
export const chosenName = () => (you.signed_in ? "" : (localStorage.getItem(NAME) ?? ""));

/** @param {string} name */
export const chooseName = (name) => localStorage.setItem(NAME, name.trim());
