// The service worker. Online it changes nothing: every file comes from the network. Where that
// fails or hangs, it answers from its copy of the site and of the days.
//
// A page takes all its scripts from the network or all from the copy. If the network fails it
// halfway, or gives scripts of two versions, none of them runs and it loads again from the copy.

/**
 * An export fills this in. The extras are a studio's own files, which the games can do without.
 * @type {{version: string, files: string[], extras: string[]}}
 */
const SITE = { version: "", files: [], extras: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(".", location.href).href;
const SITE_CACHE = `${ROOT} site ${SITE.version}`;
const DAYS_CACHE = `${ROOT} days`;

/** Milliseconds to wait for the network, where there is a copy to fall back on. */
const PATIENCE = 4000;

/** @typedef {{fromCopy: boolean, version?: string}} Load */
/** @type {Map<string, Load>} By the page's id. */
const loads = new Map();
let [lastFromCopy, nextFromCopy] = [false, false];

/**
 * The line that an export adds to each page, script and style sheet.
 * @param {Response} reply
 */
const versionOf = async (reply) =>
  (await reply.clone().text()).match(/Site version (\w+)\W*$/)?.[1];

/**
 * Many hosts answer a missing file with their home page.
 * @param {string} path
 * @param {Response} reply
 */
const isFile = (path, reply) =>
  reply.ok && !(/\.\w+$/.test(path) && reply.headers.get("content-type")?.includes("html"));

/** @param {string} path */
const isTable = (path) => path.endsWith(".bin");

/**
 * The network's whole reply, or nothing if it fails or takes too long.
 * @param {Request | string} request
 * @param {number} patience
 */
async function fetchWhole(request, patience) {
  try {
    const reply = await fetch(request, {
      cache: "no-cache",
      signal: AbortSignal.timeout(patience),
    });
    await reply.clone().arrayBuffer();
    return reply;
  } catch {
    return undefined;
  }
}

/**
 * A reply fit to be kept: it shows no redirect, and tells the page that it is a copy.
 * @param {BodyInit} body
 * @param {HeadersInit} [sent]
 */
function asCopy(body, sent = { "content-type": "application/json" }) {
  const headers = new Headers(sent);
  for (const name of ["content-encoding", "content-length", "vary"]) headers.delete(name);
  headers.set("pipmill-copy", "true");
  return new Response(body, { headers });
}

/** Copies every file of this version, or fails. The browser then tries again at the next load. */
async function copySite() {
  const fetched = [...SITE.files, ...SITE.extras].map(async (path) => {
    const [reply, isExtra] = [await fetchWhole(ROOT + path, 120_000), SITE.extras.includes(path)];
    if (!reply || !isFile(path, reply)) {
      // A blocker of trackers may keep one out for good.
      if (isExtra) return [];
      throw new Error(`${path} could not be fetched.`);
    }
    const version = (!isExtra && (await versionOf(reply))) || SITE.version;
    if (version !== SITE.version) throw new Error(`${path} is of another version.`);
    return [{ path, copy: asCopy(await reply.blob(), reply.headers) }];
  });
  const copies = (await Promise.all(fetched)).flat();
  const cache = await caches.open(SITE_CACHE);
  await Promise.all(copies.map(({ path, copy }) => cache.put(ROOT + path, copy)));
}

async function dropOlderSites() {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith(`${ROOT} site `) && name !== SITE_CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/**
 * @param {string} cacheName
 * @param {string} path
 */
const copyOf = (cacheName, path) => caches.match(ROOT + path, { cacheName }).catch(() => undefined);

/**
 * Keeps a data file. A month's pack is also kept as the files of its days.
 * @param {string} path
 * @param {Response} reply
 */
async function keepData(path, reply) {
  if (!isFile(path, reply)) return;
  const [body, cache] = [await reply.blob(), await caches.open(DAYS_CACHE)];
  const pack = path.startsWith("v1/packs/") && (await body.text());
  if (pack && pack !== (await (await copyOf(DAYS_CACHE, path))?.text())) {
    for (const game of ["pipstep", "pipfold"]) {
      for (const day of JSON.parse(pack)[game]) {
        await cache.put(`${ROOT}v1/${game}/${day.date}.json`, asCopy(JSON.stringify(day)));
      }
    }
  }
  await cache.put(ROOT + path, asCopy(body, reply.headers));
}

/**
 * In the order given, so that an index is kept after the days that it lists.
 * @param {string[]} paths
 */
async function keepAll(paths) {
  for (const path of paths) {
    if (isTable(path) && (await copyOf(DAYS_CACHE, path))) continue;
    const reply = await fetchWhole(ROOT + path, 120_000);
    if (!reply) return;
    await keepData(path, reply);
  }
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function answerPage(request, path) {
  const [copy, skipNetwork] = [await copyOf(SITE_CACHE, path), nextFromCopy];
  [lastFromCopy, nextFromCopy] = [false, false];
  if (!copy) return fetch(request);
  const reply = skipNetwork ? undefined : await fetchWhole(request, PATIENCE);
  lastFromCopy = !reply || reply.status >= 500;
  return reply && !lastFromCopy ? reply : copy;
}

/**
 * A script, a style sheet or another of the site's own files.
 * @param {FetchEvent} event
 * @param {string} path
 * @param {Load} load
 */
async function answerPart({ request, clientId }, path, load) {
  const copy = await copyOf(SITE_CACHE, path);
  if (!copy) return fetch(request);
  if (load.fromCopy) return copy;
  const reply = await fetchWhole(request, PATIENCE);
  const hasVersion = /\.(js|css)$/.test(path) && !SITE.extras.includes(path);
  if (!hasVersion) return reply && isFile(path, reply) ? reply : copy;
  if (reply && isFile(path, reply)) {
    const version = await versionOf(reply);
    load.version ??= version;
    if (!version || version === load.version) return reply;
  }
  // A page that has gone must not cost the next one the network.
  const page = await worker.clients.get(clientId);
  if (page && !load.fromCopy) {
    load.fromCopy = nextFromCopy = true;
    page.postMessage("reload");
  }
  return Response.error();
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 * @param {Load} load
 */
async function answerData(event, path, load) {
  const copy = await copyOf(DAYS_CACHE, path);
  // A table is named after its bytes.
  if (copy && isTable(path)) return copy;
  // A network that has failed this page once is not waited for as long again.
  const patience = load.fromCopy ? PATIENCE / 4 : PATIENCE;
  const reply = await (copy ? fetchWhole(event.request, patience) : fetch(event.request));
  if (!reply || (copy && reply.status >= 500)) return copy ?? Response.error();
  event.waitUntil(keepData(path, reply.clone()).catch(() => {}));
  return reply;
}

worker.addEventListener("install", (event) => {
  event.waitUntil(copySite().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOlderSites().then(() => worker.clients.claim()));
});

worker.addEventListener("message", (event) => event.waitUntil(keepAll(event.data)));

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(ROOT)) return;
  const [path] = url.slice(ROOT.length).split(/[?#]/);
  // A report must reach the host, or be known not to have.
  if (path === "v1/played") return;
  if (mode === "navigate") {
    const folder = path.replace(/(^|\/)index\.html$/, "$1").replace(/[^/]$/, "$&/");
    if (SITE.files.includes(folder)) event.respondWith(answerPage(event.request, folder));
    else lastFromCopy = false;
    return;
  }
  const load = loads.get(event.clientId) ?? { fromCopy: lastFromCopy };
  loads.set(event.clientId, load);
  if ([...SITE.files, ...SITE.extras].includes(path) && /\.\w+$/.test(path)) {
    event.respondWith(answerPart(event, path, load));
    // A newer worker waits for this, and so does not take over in the middle of a load.
    event.waitUntil(new Promise((done) => setTimeout(done, 1000)));
  } else if (/^(v1\/|pipfold\/tables\/|pipstep\/boards\.json$)/.test(path)) {
    event.respondWith(answerData(event, path, load));
  }
});
