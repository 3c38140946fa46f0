// As much of S3 as an upload needs, over a folder that `host.js` can serve. It checks no signature.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";

const tagOf = (bytes) => `"${createHash("md5").update(bytes).digest("hex")}"`;

/** The bucket `games`, kept in `folder`. `env` leads pipmill to it. */
export async function startBucket(folder) {
  const files = new Map();

  function list(query) {
    const isListed = (key) =>
      key.startsWith(query.get("prefix")) && key > (query.get("start-after") ?? "");
    const entry = (key) =>
      `<Contents><Key>${key}</Key><ETag>${tagOf(files.get(key))}</ETag></Contents>`;
    return `<List><IsTruncated>false</IsTruncated>${[...files.keys()].filter(isListed).map(entry).join("")}</List>`;
  }

  const server = createServer(async (request, reply) => {
    const { pathname, search, searchParams } = new URL(request.url, "http://bucket");
    const [key, body] = [
      decodeURIComponent(pathname).replace("/games/", ""),
      await buffer(request),
    ];
    if (search) return reply.end(list(searchParams));
    if (request.method === "PUT") {
      files.set(key, body);
      mkdirSync(dirname(join(folder, key)), { recursive: true });
      writeFileSync(join(folder, key), body);
    } else if (request.method === "DELETE") {
      files.delete(key);
      rmSync(join(folder, key));
    } else if (files.has(key)) {
      reply.setHeader("etag", tagOf(files.get(key))).write(files.get(key));
    } else {
      reply.writeHead(404).write("<Error><Code>NoSuchKey</Code></Error>");
    }
    reply.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const env = {
    AWS_ENDPOINT_URL: `http://127.0.0.1:${server.address().port}`,
    AWS_ACCESS_KEY_ID: "key",
    AWS_SECRET_ACCESS_KEY: "secret",
  };
  return { env, close: () => server.close() };
}
