// Saying what could not be loaded, and trying again until it can.

import { Trouble } from "./bundle.js";
import { html, offer } from "./dom.js";
import { say } from "./language.js";

const RETRY_MS = 8000;

/**
 * A link that makes the attempt when it is pressed, when the network returns, and now and then,
 * for as long as it is on the page.
 * @param {() => Promise<unknown>} attempt
 */
function drawRetry(attempt) {
  const link = html("a", { class: "button primary", href: "" }, say("common.try_again"));
  async function retry() {
    if (!link.isConnected) {
      clearInterval(timer);
      return removeEventListener("online", retry);
    }
    if (link.hasAttribute("aria-disabled") || document.hidden) return;
    offer(link, false);
    await attempt();
    offer(link, true);
  }
  const timer = setInterval(retry, RETRY_MS);
  addEventListener("online", retry);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    retry();
  });
  return link;
}

/**
 * Fills `place` with what went wrong, and what can be done about it.
 * @param {HTMLElement} place
 * @param {unknown} error
 * @param {() => Promise<unknown>} attempt What failed. It must replace this if it succeeds.
 * @param {import("./bundle.js").Way[]} otherWays
 */
export function showTrouble(place, error, attempt, otherWays = []) {
  if (!(error instanceof Trouble)) console.error(error);
  const { message, ways, mayPass } =
    error instanceof Trouble
      ? error
      : new Trouble(say("trouble.unexpected"), [{ label: say("common.try_again"), href: "" }]);
  // The same words again would be read out again, and take the focus off their link.
  if (place.querySelector(".trouble")?.textContent === message) return;
  const links = [...ways, ...otherWays].map(({ label, href }, rank) =>
    html("a", { class: rank === 0 && !mayPass ? "button primary" : "button", href }, label),
  );
  if (mayPass) links.unshift(drawRetry(attempt));
  place.replaceChildren(
    html("span", { class: "trouble" }, message),
    html("span", { class: "row" }, ...links),
  );
}
