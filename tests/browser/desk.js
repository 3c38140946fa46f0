// A desk for the file that imports this, and what its tests all do with it.

import { after } from "node:test";
import { DESKTOP, openDesk, sees } from "./browser.js";
import { ARROWS } from "./players.js";

const desk = await openDesk();
after(desk.close);

export const { bundle } = desk;

export const open = (page, options) => desk.visit(`#/${page}`, { viewport: DESKTOP, ...options });
export const stored = (date) => bundle.pipmill(["calendar", "show", date, "--solution"]);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** `action` is as the history's JSON gives it. */
const inWords = (page, action) =>
  page.evaluate(async (it) => (await import("./common/actions.js")).sayAction(it), action);
export const done = async (page, action) =>
  sees(page, "#news p", `Done: ${await inWords(page, action)}`);

/** The puzzle on a day, whatever its faces have been renamed to. */
export const layout = (date) => stored(date).pipstep.code.replace(/\d/g, "o");

/** Plays a day's best route with the keys, which must already be the playtest's. */
export async function playThrough(page, date) {
  const { code, route } = stored(date).pipstep;
  await page.waitForFunction((code) => {
    const frame = document.querySelector("iframe")?.contentDocument;
    return frame?.URL.includes(code) && frame.querySelector("link[href$='playtest.css']");
  }, encodeURIComponent(code));
  const game = page.frameLocator("iframe");
  await game.locator("#game").waitFor();
  for (const roll of route) await page.keyboard.press(ARROWS[roll]);
  await game.locator(".stars .earned").nth(2).waitFor();
}

/** Goes to another of the desk's pages, as a link would. */
export async function go(page, to, title) {
  await page.evaluate((hash) => (location.hash = hash), `#/${to}`);
  await sees(page, "h1", title);
}

/** The actions in the history, newest first. */
export const history = () =>
  bundle.pipmill(["calendar", "history", "--count", "99"]).history.map(({ action }) => action);
