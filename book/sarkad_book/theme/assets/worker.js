// Runs the real `sarkad` packages on Pyodide, off the page's thread.
const REHEARSAL_MS = 500;
let copies;

// Hand the large files to the service worker through a cache, so that each is fetched once.
function keepCopies() {
  const network = self.fetch.bind(self);
  const writes = [];
  self.fetch = async (url, options) => {
    const kept = await self.caches?.match(url).catch(() => null);
    if (kept) return kept;
    // Past the HTTP cache, which would hold a second copy and could give back a damaged one.
    const response = await network(url, self.caches ? { ...options, cache: "no-store" } : options);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    const copy = response.clone();
    writes.push(self.caches?.open(copies).then((cache) => cache.put(url, copy)).catch(() => {}));
    return response;
  };
  return writes;
}

// Pyodide waits for ever if its WebAssembly cannot load, and some hosts give it the wrong type.
function watchWebAssembly() {
  const instantiate = WebAssembly.instantiateStreaming;
  const headers = { "Content-Type": "application/wasm" };
  const typed = (response) =>
    response.headers.get("Content-Type") === headers["Content-Type"] ? response : new Response(response.body, { headers });
  WebAssembly.instantiateStreaming = (response, imports) =>
    instantiate(response.then(typed), imports).catch((error) => {
      fail(error);
      throw error;
    });
}

const bytes = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());

// On a page with stock widgets, a second worker is their kernel.
function widgetKernel(pyodide) {
  pyodide.runPython(`import sys; sys.path.append("/kernel")`);
  const post = (message, buffers) => postMessage({ message, buffers: buffers.toJs() });
  return pyodide.pyimport("sarkad_book.site.kernel.messages").Kernel(post);
}

async function start({ python, cache, kernel }) {
  copies = cache;
  const writes = keepCopies();
  watchWebAssembly();
  const [pyodide, ...archives] = await Promise.all([
    import(`${python}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: python })),
    bytes(new URL("book.zip", import.meta.url)),
    bytes(`${python}extras.zip`),
    ...(kernel ? [bytes(kernel)] : []),
  ]);
  // Unpacked, because some of its packages open their own files.
  if (kernel) pyodide.unpackArchive(archives.pop(), "zip", { extractDir: "/kernel" });
  for (const [number, archive] of archives.entries()) {
    pyodide.FS.writeFile(`/${number}.zip`, archive);
    pyodide.runPython(`import sys; sys.path.append("/${number}.zip")`);
  }
  const panels = kernel ? widgetKernel(pyodide) : pyodide.pyimport("sarkad_widgets.pages.worker");
  postMessage({ state: "live" });
  Promise.all(writes).then(() => postMessage({ fetched: true }));
  return panels;
}

// Browsers optimise only the WebAssembly that has run a lot, so the first keystrokes would lag
// behind the rest. Draw spare copies of the first panel, giving way to any real event.
let rehearsing = false;

async function rehearse(panels, { source, lang }) {
  rehearsing = true;
  for (const end = performance.now() + REHEARSAL_MS; performance.now() < end; ) {
    await new Promise((done) => setTimeout(done));
    panels.rehearse(source, lang);
  }
}

function handle(panels, { id, cell, event, close, message, buffers }) {
  if (message) return panels.handle(message, buffers);
  if (close) return panels.close_all();
  postMessage({ id, reply: panels.handle(id, cell.source, cell.lang, event) });
  if (!rehearsing) rehearse(panels, cell);
}

async function fail(error) {
  console.error(error);
  // A copy may be what is damaged: the next visit must fetch it again.
  await self.caches?.delete(copies).catch(() => {});
  postMessage({ state: "failed" });
}

// Pyodide reports some failures to load only as a rejection that nobody awaits.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});

// The page sends nothing more until it is told that Python is live.
let panels;
onmessage = async ({ data }) => {
  try {
    if (data.python) panels = await start(data);
    else handle(panels, data);
  } catch (error) {
    fail(error);
  }
};
