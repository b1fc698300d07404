/* global VERSION, FILES -- written above this text by vite.config.ts */

// The network comes first, so that a new release shows at once. The cache serves only when it fails.
const PREFIX = `burysu ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function dropOlderCaches() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function cached(request) {
  const found = await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  return found ?? Response.error();
}

self.addEventListener('install', (event) => {
  self.skipWaiting();
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)));
});
self.addEventListener('activate', (event) => event.waitUntil(dropOlderCaches()));
self.addEventListener('fetch', (event) => {
  // A language model's server, say, is none of its business.
  if (event.request.method !== 'GET' || !event.request.url.startsWith(self.registration.scope)) return;
  event.respondWith(fetch(event.request).catch(() => cached(event.request)));
});
