{% load static %}// Keeps the last few tables and their files, so that one opens with no network.
// The network always comes first, and nothing else on the site is touched.

const TABLES = "tables";
const FILES = "files";
const MOST = { [TABLES]: 5, [FILES]: 60 };
const PATIENCE = 4000;

function shelfFor({ origin, pathname }) {
  if (origin !== location.origin) return null;
  if (/^\/g\/[^/]+\/$/.test(pathname)) return TABLES;
  return pathname.startsWith("{% get_static_prefix %}") ? FILES : null;
}

async function keep(shelf, path, response) {
  const cache = await caches.open(shelf);
  if (response.status === 404) await cache.delete(path); // No longer this phone's to see.
  if (!response.ok || response.redirected) return;
  await cache.put(path, response);
  await Promise.all((await cache.keys()).slice(0, -MOST[shelf]).map((old) => cache.delete(old)));
}

// Behind a proxy, a site that is down still answers, with the proxy's own error.
const isDown = (response) => response.status >= 500;

async function freshOrKept(event, shelf, path) {
  const fresh = fetch(event.request);
  event.waitUntil(fresh.then((response) => keep(shelf, path, response.clone())).catch(() => {}));
  const kept = await caches.match(path, { cacheName: shelf, ignoreVary: true });
  if (!kept) return fresh;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  return Promise.race([fresh.then((response) => (isDown(response) ? kept : response), () => kept), tooSlow]);
}

async function homeOrLastTable(request) {
  const home = await fetch(request).catch(() => null);
  if (home && !isDown(home)) return home;
  const last = (await (await caches.open(TABLES)).keys()).at(-1);
  return last ? Response.redirect(last.url) : (home ?? Response.error());
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const shelf = shelfFor(url);
  if (event.request.method !== "GET") return;
  if (shelf) event.respondWith(freshOrKept(event, shelf, url.pathname));
  else if (event.request.mode === "navigate" && url.pathname === "/") event.respondWith(homeOrLastTable(event.request));
});

// A table names what it is made of when this worker is new, and itself after each deal.
addEventListener("message", (event) => {
  const wanted = event.data.map((address) => new URL(address)).filter(shelfFor);
  const fetched = wanted.map(async (url) => keep(shelfFor(url), url.pathname, await fetch(url.pathname)));
  event.waitUntil(Promise.allSettled(fetched));
});
