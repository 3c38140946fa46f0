// The site's own Pipstep page, in a frame, playing any board.

import { listenForShortcuts } from "./keys.js";
import { button, html } from "../site/common/dom.js";

export function drawPlaytest() {
  const frame = html("iframe", { class: "playtest", title: "Playtest" });
  let playing = "";
  let isReplaced = false;

  frame.addEventListener("load", () => {
    const view = frame.contentWindow;
    if (!view || view.location.href === "about:blank") return;
    view.document.head.append(
      html("link", { rel: "stylesheet", href: new URL("common/playtest.css", location.href).href }),
    );
    listenForShortcuts(view);
    view.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && frame.closest("dialog")?.close(),
    );
    // It takes the keyboard only now that it can answer, and from a button only for a new board.
    frame.dataset.first = "";
    const holders = isReplaced ? "#page, body, button:not(dialog *)" : "#page";
    if (frame.closest("dialog") || document.activeElement?.matches(holders)) {
      frame.focus({ preventScroll: true });
    }
  });

  return {
    frame,
    /**
     * @param {string} date
     * @param {string} code
     */
    play(date, code) {
      if (code === playing) return;
      const address = `play/${date}/${encodeURIComponent(code)}/pipstep/index.html?date=${date}`;
      // A new `src` would add a step to the browser's Back button.
      if (frame.contentWindow)
        frame.contentWindow.location.replace(new URL(address, location.href));
      else frame.src = address;
      [isReplaced, playing] = [playing !== "", code];
    },
  };
}

/**
 * Plays a board that is not on its day, over the page.
 * @param {string} date
 * @param {string} code
 */
export function tryOut(date, code) {
  const playtest = drawPlaytest();
  playtest.play(date, code);
  const header = html(
    "header",
    {},
    html("h2", {}, "Playtest"),
    button("Close", () => dialog.close()),
  );
  const dialog = html(
    "dialog",
    { class: "try-out", "aria-label": "Playtest" },
    header,
    playtest.frame,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
