// Using the account page, and waiting for the game server.

import { opened, press, sees } from "./browser.js";

export const PASSWORD = "six green kettles";

/** Goes to a page of the site that `page` is on. */
export async function go(page, path) {
  await page.goto(new URL(`/${path}`, page.url()).href);
  await opened(page);
}

/** Opens one of the account page's folded parts. */
export const unfold = (page, summary) => page.getByText(summary, { exact: true }).press("Enter");

/** Fills in the form that has this button, and presses it. */
export async function submit(page, name, fields) {
  const button = page.getByRole("button", { name, exact: true });
  const form = page.locator("form", { has: button });
  for (const [field, text] of Object.entries(fields))
    await form.locator(`[name=${field}]`).fill(text);
  await button.press("Enter");
}

export async function giveAge(page, month, year) {
  await go(page, "progress/account/");
  await press(page, "Sign up");
  await page.getByLabel("Month").selectOption(month);
  await page.getByLabel("Year").selectOption(year);
  await press(page, "Next");
}

/** Gives the recovery code. */
export async function keepCode(page) {
  await sees(page, "#code:visible", /^(\w{5}-){3}\w{5}$/);
  const code = await page.locator("#code").innerText();
  await press(page, "I have kept it");
  return code;
}

export const [MINE, NOT_MINE] = ["Yes, they are mine", "No, leave them"];

/** Gives `answer` if the page is to ask whether other games are the player's, and lets it sync. */
async function settleIn(page, answer) {
  if (answer) await press(page, answer);
  await sees(page, "#synced", "up to date");
  if (answer === MINE) await catchUp(page);
}

export async function signUp(page, name, answer) {
  await giveAge(page, "May", "1990");
  await submit(page, "Make my account", { name, password: PASSWORD });
  const code = await keepCode(page);
  await settleIn(page, answer);
  return code;
}

export async function signIn(page, name, answer) {
  await go(page, "progress/account/");
  await submit(page, "Sign in", { name, password: PASSWORD });
  await settleIn(page, answer);
}

export async function signOut(page) {
  await go(page, "progress/account/");
  await press(page, "Sign out");
  await sees(page, "#news", "You have signed out.");
}

/** Has a signed-in page catch up now, as it does when the network returns, and gives any trouble. */
export const catchUp = (page) =>
  page.evaluate(async () => (await (await import("/progress/upkeep.js")).catchUp())?.message);

/** What the open shelf has, as an export would. */
export const progressOn = (page) =>
  page.evaluate(async () => (await import("/common/export.js")).progressOnShelf());

/** The Pipfold games that count there. */
export const recordsOn = (page) =>
  page.evaluate(async () => (await import("/pipfold/records.js")).recallRecords());
