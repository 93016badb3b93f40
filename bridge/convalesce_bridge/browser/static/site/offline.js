// The service worker, which keeps one whole build for when there is no network.
// The build writes `BUILD` above: its version, and the files that it is made of.

const worker = /** @type {OfflineScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
// Other sites may share this host, and so its caches.
const FAMILY = `convalesce ${ROOT} `;
const CACHE = FAMILY + BUILD.version;

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
// A new build waits for the GM's word, or for every tab to close, so that no page mixes two.
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

async function keepAll() {
  const cache = await caches.open(CACHE);
  await Promise.all(BUILD.files.map(async (file) => cache.put(file, await download(file))));
}

/** @param {string} file */
async function download(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.status} ${response.url}`);
  // Some hosts redirect a page to its name without ".html". Browsers refuse that from a cache.
  return response.redirected ? new Response(response.body, response) : response;
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname === ROOT ? "index.html" : origin + pathname;
  return (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}
