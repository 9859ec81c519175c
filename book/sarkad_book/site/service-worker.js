// Keeps one version of the whole site for offline use. The build puts `SITE` above this line.
// The first version is stored bit by bit, the text first. A later one is installed only whole.
const SCOPE = self.registration.scope;
const FAMILY = `sarkad ${SCOPE} `;
const CACHE = FAMILY + SITE.version;
// The caches of the page's worker: the files that it fetched, and Python's memory once started.
const COPIES = `${FAMILY}first visit`;
const SNAPSHOT = `${FAMILY}snapshot ${SITE.version}`;
// An empty cache, which tells the next version that there is none to wait for.
const RETIRED = `${FAMILY}retired`;

const urlOf = (path) => new URL(path.replace(/[%#?]/g, encodeURIComponent), SCOPE).href;
const PATHS = new Map(Object.keys(SITE.files).map((path) => [urlOf(path), path]));

// The files that chapters link to may be large: each is stored when a reader first opens it.
const ON_DEMAND = new Set(SITE.onDemand);
const isPython = (path) => !ON_DEMAND.has(path) && /^python\/|\.zip$/.test(path);
// What reading takes. The booklets only repeat the chapters.
const isText = (path) => !isPython(path) && !/^widgets\/|booklet/.test(path) && /\.(html|css|m?js|json|svg)$|^assets\/\w+\/logo\./.test(path);
const ALL = [...PATHS.values()].filter((path) => !ON_DEMAND.has(path));
const TEXT = ALL.filter(isText);
const editionText = (lang) => TEXT.filter((path) => path.startsWith(`${lang}/`) || !(path.split("/")[0] in SITE.missing));

// ---- Storing

const isPage = (response) => response.headers.get("Content-Type")?.startsWith("text/html");

// Some hosts rewrite pages, scripts and pictures, so their hash may differ. But a page of another
// version, or one that stands in for a missing file, must not be kept: it is tried again later.
async function fetchAfresh(url, integrity) {
  const response = await fetch(url, { cache: "reload", ...(/\.(zip|wasm|json)$/.test(url) && { integrity }) });
  const foreign = isPage(response) && !(url.endsWith(".html") && (await response.clone().text()).includes(SITE.version));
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
    (await fetch(url, { cache: "force-cache", integrity }).catch(() => fetchAfresh(url, integrity)));
  // A redirected response cannot answer a navigation; a copy of it can.
  return new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

const stored = (url) => caches.match(url, { cacheName: CACHE });
// By path: a page that asks for a file on its way waits for that download.
const coming = new Map();

function store(path) {
  const url = urlOf(path);
  const download = async () => {
    if (await stored(url)) return;
    const response = await fetchOnce(url, SITE.files[path]);
    await (await caches.open(CACHE)).put(url, response);
  };
  if (!coming.has(path)) coming.set(path, download().finally(() => coming.delete(path)));
  return coming.get(path);
}

async function lacking(paths) {
  const held = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return paths.filter((path) => !held.has(urlOf(path)));
}

// Stores what it can. `report` hears what share is done.
async function storeEach(paths, report = () => {}) {
  const left = await lacking(paths);
  let done = paths.length - left.length;
  await Promise.allSettled(left.map((path) => store(path).then(() => report(++done / paths.length))));
}

async function readiness() {
  const left = await lacking(ALL);
  if (left.length) return left.some(isText) ? "some" : "text";
  await caches.delete(COPIES);
  return "all";
}

// `keep` is how many of the stages the page wants by now.
async function fill({ keep, lang }, page) {
  const stages = [editionText(lang), TEXT, ALL].slice(0, keep);
  for (const paths of stages) {
    await storeEach(paths, paths === stages[0] ? (share) => page.postMessage({ share }) : undefined);
    page.postMessage({ kept: await readiness() });
  }
}

async function install() {
  if (self.registration.active && !(await caches.has(RETIRED))) await Promise.all(ALL.map(store));
  await Promise.allSettled(SITE.onDemand.map(async (path) => (await caches.match(urlOf(path))) && store(path)));
  // The old version may have retired in the meantime.
  if (await caches.has(RETIRED)) self.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && ![CACHE, COPIES, SNAPSHOT].includes(name));
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

// ---- Answering

function missingPage(url) {
  const page = SITE.missing[url.slice(SCOPE.length).split("/")[0]] ?? Object.values(SITE.missing)[0];
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(page.replace("<meta", `<base href="${SCOPE}"><meta`), { status: 503, headers });
}

// The host has moved on to another version, so this one will never be whole. It makes way, and
// that page starts over as on a first visit.
async function retireBefore(response) {
  const [, version] = (isPage(response) && (await response.clone().text()).match(/<html data-version="(\w+)"/)) || [];
  if (!version || version === SITE.version) return;
  await Promise.all([caches.open(RETIRED), caches.delete(CACHE)]);
  self.registration.waiting?.postMessage("take over");
  self.registration.update().catch(() => {});
}

async function answer(request) {
  const { origin, pathname, search } = new URL(request.url);
  const url = origin + pathname;
  // As a host would: a folder's page has links that start from the final slash.
  if (PATHS.has(`${url}/index.html`)) return Response.redirect(`${url}/${search}`);
  const known = [url, `${url}index.html`, `${url}.html`].find((each) => PATHS.has(each));
  let response = known && (await stored(known));
  if (known && !response && !isPython(PATHS.get(known))) {
    response = await store(PATHS.get(known)).then(() => stored(known), () => null);
  }
  if (response || request.mode !== "navigate") return response || fetch(request);
  response = await fetch(request).catch(() => null);
  if (known && response) await retireBefore(response);
  return response ?? missingPage(url);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(event.data.keep ? fill(event.data, event.source) : self.skipWaiting()));
// A sound or a film is asked for in ranges, which are the host's to answer.
const isWhole = ({ method, headers }) => method === "GET" && !headers.has("Range");
self.addEventListener("fetch", (event) => isWhole(event.request) && event.respondWith(answer(event.request)));
