/** Keeps the site's own files, and nothing else, so that it works offline for as long as the browser lets it. */

type Lasting = Event & { waitUntil(work: Promise<unknown>): void };
type Fetching = Event & { request: Request; respondWith(response: Promise<Response>): void };

/** The build fills these in. The name changes with the files. */
declare const CACHE: string;
declare const FILES: string[];

addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: "reload" }));
  (event as Lasting).waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)));
});

addEventListener("activate", (event) => {
  const isOld = (name: string): boolean => name.startsWith("coldpress-") && name !== CACHE;
  (event as Lasting).waitUntil(
    caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))),
  );
});

addEventListener("fetch", (event) => {
  const { request } = event as Fetching;
  const kept = caches.match(request, { cacheName: CACHE, ignoreSearch: true });
  (event as Fetching).respondWith(kept.then((response) => response ?? fetch(request)));
});
