// The service worker that keeps the playground working without a network. It answers for the
// playground's own files only, so embeds and anything else under the same path are left alone.
// Saved work is in the page's storage, which it never touches.

// The build fills in these two.
const RELEASE = "";
/** @type {string[]} */
const FILES = [];

/** How long to wait for the network before showing the stored page: a conference's may never answer. */
const PATIENCE_MS = 3000;

/** A file with a hash in its name is never out of date. */
const HASHED = /-[0-9a-f]{12,16}(_bg)?\.\w+$/;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = worker.registration.scope;
const ASSETS = FILES.map((file) => new URL(file, PAGE).href);
// Several copies of the site may share an origin, and so its caches.
const FAMILY = `hopscope ${PAGE} `;
const CACHE = FAMILY + RELEASE;

async function store() {
  const cache = await caches.open(CACHE);
  await cache.addAll([PAGE, ...ASSETS].map((url) => new Request(url, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropEarlierReleases() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} url */
function stored(url) {
  return caches.match(url, { cacheName: CACHE, ignoreVary: true });
}

/**
 * The network comes first, so that a new release, or a development server, shows at once.
 * @param {Request} request
 * @param {string} url under which it is stored
 */
async function freshOrStored(request, url) {
  const fresh = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh, late]).catch(() => undefined);
  if (answer instanceof Response && answer.status < 500) return answer;
  return (await stored(url)) ?? fresh;
}

/** @param {Request} request */
async function storedOrFresh(request) {
  return (await stored(request.url)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlierReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [url] = request.url.split(/[?#]/);
  if (url === PAGE || url === `${PAGE}index.html`) event.respondWith(freshOrStored(request, PAGE));
  else if (ASSETS.includes(url)) event.respondWith(HASHED.test(url) ? storedOrFresh(request) : freshOrStored(request, url));
});
