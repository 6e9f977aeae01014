// Keeps one version of the site for use without a network. The build puts `SITE` above this.
// A new version waits until no tab shows the old one, or until the only tab asks for it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `${scope} ${SITE.version}`;

/** @param {string} path */
const address = (path) => new URL(path, scope).href;

/** @param {string} path */
const isNamedForItsContent = (path) => path.includes("/");

/** @param {string} path "photos-1a2b/opencv.bin" is of the part "photos". */
const partOf = (path) => path.split("-")[0];

/**
 * @param {Cache} cache
 * @param {string} path
 */
async function keep(cache, path) {
  const isLasting = isNamedForItsContent(path);
  const known = isLasting && (await caches.match(address(path)));
  const response =
    known || (await fetch(address(path), { cache: isLasting ? "default" : "reload" }));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  // A host may redirect index.html to its folder, and a browser shows no redirected answer.
  await cache.put(address(path), new Response(response.body, response));
}

async function earlierCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);
}

/** The parts that an earlier version had ready stay ready. */
async function install() {
  const used = new Set();
  for (const name of await earlierCaches()) {
    for (const { url } of await (await caches.open(name)).keys())
      used.add(partOf(url.slice(scope.length)));
  }
  const cache = await caches.open(CACHE);
  const paths = [...SITE.always, ...SITE.onUse.filter((path) => used.has(partOf(path)))];
  await Promise.all(paths.map((path) => keep(cache, path)));
}

async function activate() {
  for (const name of await earlierCaches()) await caches.delete(name);
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function answer(request, path) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(address(path));
  if (kept) return kept;
  const response = await fetch(request);
  // With no room to keep it, it still serves this once.
  if (response.ok) await cache.put(address(path), response.clone()).catch(() => {});
  return response;
}

async function takeOver() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(scope)).length <= 1) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const path = `${origin}${pathname}`.replace(scope, "") || "index.html";
  if (SITE.always.includes(path) || SITE.onUse.includes(path))
    event.respondWith(answer(event.request, path));
});
