// A static host whose faults a test chooses, as a player's network would.

import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".json": "application/json",
};

export const DROP = (reply) => reply.destroy();
export const HANG = () => {};

/**
 * Serves `host.folder` under `/games/`. A folder's address gives its page with or without a slash.
 * `host.fault(path)` may give a function that answers instead, and `host.edit` changes text.
 */
export async function startHost(folder) {
  const server = createServer((request, reply) => {
    const path = request.url.split("?")[0].replace(/^\/games\/?/, "");
    host.asked.push(path);
    const fault = host.fault(path);
    if (fault) return fault(reply);
    let file = join(host.folder, decodeURIComponent(path));
    if (existsSync(file) && statSync(file).isDirectory()) file = join(file, "index.html");
    if (path.startsWith("/") || !existsSync(file)) return reply.writeHead(404).end();
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    reply.writeHead(200, { "content-type": type, "cache-control": "no-cache" });
    const isText = /\.(js|css|html)$/.test(file);
    reply.end(isText ? host.edit(readFileSync(file, "utf8"), path) : readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const host = {
    root: `http://127.0.0.1:${server.address().port}/games/`,
    mend: () => Object.assign(host, { folder, asked: [], fault: () => {}, edit: (text) => text }),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return host.mend();
}
