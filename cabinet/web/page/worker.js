// The service worker. It only reads the offline copy, which the page makes (offline.js), so it is
// the same file in every build, and a new build never waits for an old worker to leave.

"use strict";

const SCOPE = registration.scope;
const CACHE = `cabinet ${SCOPE}`;
const PATIENCE = 3000; // Milliseconds that the host has to answer, once there is a copy.

const kept = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

// The host's page comes first, because it may be a newer build.
async function page(request) {
  const copy = await kept(SCOPE + "offline-page");
  const fresh = fetch(request, { cache: "no-cache" });
  if (!copy) return fresh;
  const usable = fresh.then((answer) => (answer.ok || answer.type === "opaqueredirect" ? answer : copy));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, copy));
  return Promise.race([usable.catch(() => copy), late]);
}

// An engine file's address holds its version, so the copy is never out of date.
async function file(request) {
  return (await kept(request.url)) ?? fetch(request);
}

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const address = request.url.split(/[?#]/)[0];
  if (request.mode !== "navigate") event.respondWith(file(request));
  else if (address === SCOPE || address === SCOPE + "index.html") event.respondWith(page(request));
});
