// Runs the real `sarkad` packages on Pyodide, off the page's thread.

// Hand the large files to the service worker through a cache, so that each is fetched once.
function keepCopies(cacheName) {
  const network = self.fetch.bind(self);
  const writes = [];
  self.fetch = async (url, options) => {
    const kept = await self.caches?.match(url).catch(() => null);
    if (kept) return kept;
    const response = await network(url, options);
    const copy = response.clone();
    if (response.ok) writes.push(self.caches?.open(cacheName).then((cache) => cache.put(url, copy)));
    return response;
  };
  return writes;
}

async function bytes(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start({ python, cache }) {
  const writes = keepCopies(cache);
  const book = bytes(new URL("book.zip", import.meta.url));
  const { loadPyodide } = await import(`${python}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: python });
  const add = async (name, data) => {
    pyodide.FS.writeFile(name, await data);
    pyodide.runPython(`import sys; sys.path.append("${name}")`);
  };
  await add("/book.zip", book);
  const panels = pyodide.pyimport("sarkad_widgets.worker");
  postMessage({ state: "live" });
  // Only spreadsheets need these: without them, everything else still works.
  const extras = add("/extras.zip", bytes(`${python}extras.zip`)).catch(console.warn);
  extras.then(() => Promise.allSettled(writes)).then(() => postMessage({ fetched: true }));
  return { panels, extras };
}

async function handle(running, { id, cell, event, close }) {
  if (close) return running.panels.close_all();
  if (/^\{"type":"(file|press)"/.test(event) && /roster/i.test(cell.source)) await running.extras;
  postMessage({ id, reply: running.panels.handle(id, cell.source, cell.lang, event) });
}

function fail(error) {
  console.error(error);
  postMessage({ state: "failed" });
}

// Pyodide reports some failures to load only as a rejection that nobody awaits.
addEventListener("unhandledrejection", ({ reason }) => fail(reason));

let running;
let queue = Promise.resolve();
onmessage = ({ data }) => {
  queue = queue.then(async () => (data.python ? (running = await start(data)) : handle(running, data))).catch(fail);
};
