// Sees to it that a page whose own files do not arrive says so. An export writes this into each
// page, since it could not be relied on to arrive either.
{
  // Some hosts serve /pipstep as it stands, where every relative address would be wrong.
  if (!/\/(index)?$|\.html$/.test(location.pathname)) {
    const { pathname, search, hash } = location;
    history.replaceState(history.state, "", `${location.origin}${pathname}/${search}${hash}`);
  }

  // The page hands this script its few words.
  const { retry, slow = "", incomplete = "" } = document.currentScript?.dataset ?? {};
  const [panel, words, link] = ["div", "p", "a"].map((tag) => document.createElement(tag));
  Object.assign(link, { className: "button primary", href: "", textContent: retry });
  link.onclick = (event) => {
    event.preventDefault();
    location.reload();
  };
  Object.assign(panel, { id: "stuck", className: "panel", role: "alert" }).append(words, link);

  const isRunning = () => document.documentElement.hasAttribute("data-running");
  let [lacksStyles, wasCutOff] = [false, false];

  const complain = (/** @type {string} */ message) => {
    words.textContent = message;
    if (!panel.isConnected) document.querySelector("main")?.prepend(panel);
    if (!isRunning()) document.getElementById("notice")?.toggleAttribute("hidden", true);
  };

  // A reload with no network would swap this page for the browser's own error.
  const recover = async () => {
    if (!panel.isConnected) return;
    const reply = await fetch("", { cache: "no-store" }).catch(() => undefined);
    if (reply?.ok && wasCutOff) location.reload();
    wasCutOff = !reply?.ok;
  };
  addEventListener("online", () => {
    wasCutOff = true;
    recover();
  });
  setInterval(recover, 4000);

  const isOurStyles = (/** @type {EventTarget | null} */ link) =>
    link instanceof HTMLLinkElement &&
    link.rel === "stylesheet" &&
    link.href.startsWith(`${location.origin}/`);
  addEventListener("error", ({ target }) => (lacksStyles ||= isOurStyles(target)), true);

  const timer = setTimeout(() => {
    // Nothing is painted while a style sheet is awaited.
    const awaited = [...document.querySelectorAll("link")].filter(
      (link) => isOurStyles(link) && !link.sheet,
    );
    lacksStyles ||= awaited.length > 0;
    awaited.forEach((link) => link.remove());
    if (!isRunning()) complain(slow);
  }, 10_000);

  // By now the page's script has run, or has failed to.
  addEventListener("DOMContentLoaded", () => {
    clearTimeout(timer);
    if (!isRunning() || lacksStyles) {
      complain(incomplete);
      recover();
    } else if (panel.isConnected) {
      panel.remove();
      document
        .getElementById("notice")
        ?.toggleAttribute("hidden", !document.querySelector("#notice *"));
    }
  });

  try {
    // The worker has a whole copy of the site, and will answer the next load from it.
    navigator.serviceWorker.onmessage = ({ data }) => {
      if (data === "reload") location.reload();
    };
  } catch {
    // There is no worker here.
  }
}
