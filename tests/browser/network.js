// A network that fails, between a browser and the game server.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Passes bytes to the host of `root`, and gives the address to use in its place. */
export async function startNetwork(root) {
  const [url, links] = [new URL(root), []];
  const { port } = url;

  function pass(from, to, isLost) {
    from.setNoDelay();
    from.on("data", (bytes) => isLost() || to.write(bytes));
    from.on("close", () => isLost() || to.end());
    from.on("error", () => {});
  }

  const server = createServer((near) => {
    const link = { near, far: connect(port, "127.0.0.1"), lost: "" };
    pass(near, link.far, () => link.lost === "all");
    pass(link.far, near, () => link.lost !== "");
    links.push(link);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.port = server.address().port;

  /** As when a browser notices a new network, and drops the connections that it kept for later. */
  function reset() {
    for (const { near, far } of links.splice(0)) [near, far].forEach((end) => end.destroy());
  }

  return {
    root: url.href,
    /** As when a phone leaves Wi-Fi: open connections lose `all` or their `answers`, in silence. */
    change(lost = "all") {
      for (const link of links) link.lost ||= lost;
    },
    reset,
    close() {
      reset();
      server.close();
    },
  };
}
