// Keeps one version of the whole site for offline use. The build puts `SITE` above this line.
const SCOPE = self.registration.scope;
const FAMILY = `sarkad ${SCOPE} `;
const CACHE = FAMILY + SITE.version;

// Some hosts rewrite what they serve, so its hash may differ. But a page of another version, or
// one that stands in for a missing file, must not be kept: the install is tried again later.
async function fetchAfresh(url) {
  const response = await fetch(url, { cache: "reload" });
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  const foreign = isPage && !(url.endsWith(".html") && (await response.clone().text()).includes(SITE.version));
  if (!response.ok || foreign) throw new Error(`${url} is not that of version ${SITE.version}`);
  return response;
}

// The page, or an earlier version, may have fetched the same file already.
async function soundCopy(url, integrity) {
  const copy = await caches.match(url);
  if (!copy) return null;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await copy.clone().arrayBuffer()));
  return integrity === `sha256-${btoa(String.fromCharCode(...digest))}` ? copy : null;
}

async function fetchOnce(url, integrity) {
  const response =
    (await soundCopy(url, integrity)) ||
    (await fetch(url, { cache: "force-cache", integrity }).catch(() => fetchAfresh(url)));
  // A redirected response cannot answer a navigation; a copy of it can.
  return new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    Object.entries(SITE.files).map(async ([path, integrity]) => {
      const url = new URL(path.replace(/[%#?]/g, encodeURIComponent), SCOPE).href;
      await cache.put(url, await fetchOnce(url, integrity));
    }),
  );
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname;
  for (const known of [url, `${url}index.html`, `${url}.html`]) {
    const response = await caches.match(known, { cacheName: CACHE });
    if (response) return response;
  }
  return fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => self.skipWaiting());
self.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
