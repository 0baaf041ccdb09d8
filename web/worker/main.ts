/** The service worker of a game built with `--pwa`. It serves one whole build, or nothing. */

export {};

declare const self: ServiceWorkerGlobalScope;
/** Written by `clicker build`: what index.html contains, and each other file's digest. */
declare const BUILD: { stamp: string; digests: Record<string, string> };
type Kept = readonly [name: string, response: Response];

const PAGE = "index.html";
const { scope } = self.registration;
// Games on one site share their caches.
const PREFIX = `clicker ${scope} `;
const CACHE = PREFIX + BUILD.stamp;

/** Fails while the host has files of two builds. The browser then tries again later. */
async function install(): Promise<void> {
  const others = Object.keys(BUILD.digests).filter((name) => !name.startsWith("core.wasm"));
  const files = [PAGE, ...others].map(fetchOwn);
  // Some hosts take no wasm, and the page then loads the script.
  if ("core.wasm" in BUILD.digests) {
    files.push(fetchOwn("core.wasm").catch(() => fetchOwn("core.wasm.js")));
  }
  const fetched = await Promise.all(files);
  const cache = await caches.open(CACHE);
  await Promise.all(fetched.map(([name, response]) => cache.put(name, response)));
}

async function fetchOwn(name: string): Promise<Kept> {
  const integrity = BUILD.digests[name] ?? "";
  const response = await fetch(name, { integrity, cache: "no-cache" });
  const body = await response.blob();
  const isOurs = response.ok && (integrity || (await body.text()).includes(BUILD.stamp));
  if (!isOurs) throw new Error(`${name} is from another build`);
  // A copy, since a page may not be answered with a response that was redirected.
  return [name, new Response(body, { headers: response.headers })];
}

async function dropOlderBuilds(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** The cache goes first, since the browser may put off the rest. */
async function retire(): Promise<void> {
  await caches.delete(CACHE);
  await self.registration.unregister();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
self.addEventListener("message", (event) => {
  event.waitUntil(event.data === "retire" ? retire() : self.skipWaiting());
});
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || request.url.endsWith("?from-host")) return;
  if (!request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).replace(/[?#].*/, "") || PAGE;
  const kept = caches.match(scope + name, { cacheName: CACHE });
  event.respondWith(kept.then((response) => response ?? fetch(request)));
});
