// What stands round every page: who is signed in, and the bar of news and unsaved work.

import { ask } from "./api.js";
import { agrees } from "./asking.js";
import { remark } from "./controls.js";
import { allUnsaved } from "./kept.js";
import { drawTrouble, showNews } from "./news.js";
import { listUnsaved } from "./unsaved.js";
import { isTester, you } from "./you.js";
import { byId, html } from "../site/common/dom.js";

async function signOut() {
  const left = allUnsaved().length > 0 ? " Your unsaved work stays in this browser." : "";
  const cost = remark(`To come back, you will need a new link.${left}`);
  if (!(await agrees("Sign out?", [cost], "Sign out"))) return;
  await ask("sign-out", {}, { method: "POST" }).then(
    () => location.reload(),
    (error) => showNews(drawTrouble(error)),
  );
}

export function drawFrame() {
  if (isTester) for (const part of document.querySelectorAll(".for-editors")) part.remove();
  byId("you").hidden = byId("sign-out").hidden = !you.signed_in;
  byId("you").replaceChildren(html("bdi", {}, you.name), isTester ? ", tester" : "");
  byId("sign-out").addEventListener("click", signOut);

  addEventListener("worked", listUnsaved);
  listUnsaved();
  // Whatever has the focus is kept clear of the bar, however tall that grows.
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--bar", `${byId("bar").offsetHeight}px`);
    const focused = document.activeElement;
    if (focused?.matches("main :is(button, input, select)"))
      focused.scrollIntoView({ block: "nearest" });
  }).observe(byId("bar"));
}
