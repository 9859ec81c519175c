// Runs the real `sarkad` packages on Pyodide, off the page's thread.
// The build puts `SIZES` above this line: the length of each of Python's files, by name.
import { bytesOf, Files, keptCopy, Later, meter, network } from "./worker-files.js";
import { maker, restorer, Snapshots } from "./worker-snapshot.js";

const REHEARSAL_MS = 500;
// The line and the processor are left to the page for this long after its first panel.
const QUIET_MS = 400;
const beside = (name) => new URL(name, import.meta.url).href;

let files, later, snapshots;
// Where a failure that nobody awaits goes.
let abandon = fail;

// Pyodide waits for ever if its WebAssembly cannot load, and reports other failures to nobody.
function load({ loadPyodide }, wasm, options) {
  return new Promise((done, reject) => {
    abandon = reject;
    // Pyodide fetches its WebAssembly, which is being compiled already, and its standard library.
    self.fetch = async (url) => new Response(String(url).endsWith(".wasm") ? null : await options.stdlib);
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      try {
        const module = await wasm;
        const instance = await WebAssembly.instantiate(module, imports);
        options.instantiated?.(instance);
        return { module, instance };
      } catch (error) {
        reject(error);
        throw error;
      }
    };
    loadPyodide(options).then(done, reject);
  }).finally(() => {
    abandon = fail;
    self.fetch = network;
  });
}

// Starts every download at once. Gives a function that starts Pyodide on them.
function fetchPython(python, count) {
  const get = (name) => files.get(python + name, (bytes) => count(python + name, bytes));
  const script = (name) => import(python + name).finally(() => count(python + name));
  const scripts = Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]);
  const wasm = WebAssembly.compileStreaming(get("pyodide.asm.wasm"));
  const stdlib = bytesOf(get("python_stdlib.zip"));
  const lockFileContents = get("pyodide-lock.json").then((response) => response.json());
  return async ({ initialised, ...options } = {}) => {
    const [loader, { default: create }] = await scripts;
    const createPyodideModule = (settings) => create(Object.assign(settings, { onRuntimeInitialized: initialised }));
    return load(loader, wasm, { indexURL: python, stdlib, lockFileContents, createPyodideModule, ...options });
  };
}

function addBook(pyodide, book) {
  pyodide.FS.writeFile("/book.zip", book);
  pyodide.runPython(`import sitecustomize; sitecustomize.importer.add_zip("/book.zip")`);
  pyodide.FS.unlink("/book.zip");
  return pyodide;
}

async function startPython({ python, kernel }) {
  const book = beside("book.zip");
  const own = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];
  let interpreterCame;
  const interpreter = new Promise((done) => (interpreterCame = done));
  const count = meter([...own.map((name) => python + name), book], SIZES, (progress) => postMessage({ progress }));
  const track = (url, bytes = Infinity) => {
    count(url, bytes);
    if (url.endsWith(".wasm") && bytes > SIZES["pyodide.asm.wasm"] * 0.97) interpreterCame();
  };
  const reading = kernel ? null : snapshots.read();
  let boot = fetchPython(python, track);
  const snapshot = await reading;
  if (snapshot) {
    try {
      const pyodide = await boot(restorer(snapshot));
      // Every other source of chance asks the browser each time.
      pyodide.runPython("import random; random.seed()");
      count(book);
      return pyodide;
    } catch (error) {
      console.warn(error);
      await snapshots.giveUp();
      boot = fetchPython(python, track);
    }
  }
  // Last on the line, so that it travels while the interpreter starts.
  const packages = interpreter.then(() => bytesOf(files.get(book, (bytes) => count(book, bytes))));
  return addBook(...(await Promise.all([boot(), packages])));
}

async function makeSnapshot({ python }) {
  const [book, ...others] = await Promise.all([beside("book.zip"), `${python}pyodide.asm.wasm`, `${python}python_stdlib.zip`].map(keptCopy));
  // It is not worth a second download.
  if (!book || !others.every(Boolean)) return postMessage({});
  const { take, ...options } = maker();
  const pyodide = addBook(await fetchPython(python, () => {})(options), await bytesOf(book));
  pyodide.runPython("from sarkad_widgets.pages import worker; worker.prepare(); del worker");
  pyodide.runPython("sitecustomize.importer.drop_imported()");
  const snapshot = take(pyodide);
  postMessage({ snapshot }, [snapshot.buffer]);
}

// On a page with stock widgets, a second worker is their kernel.
function widgetKernel(pyodide, archive) {
  // Unpacked, because some of its packages open their own files.
  pyodide.unpackArchive(archive, "zip", { extractDir: "/kernel" });
  pyodide.runPython(`import sys; sys.path.append("/kernel")`);
  const post = (message, buffers) => postMessage({ message, buffers: buffers.toJs() });
  return pyodide.pyimport("sarkad_book.site.kernel.messages").Kernel(post);
}

let finish, quiet;

function finishSoon() {
  clearTimeout(quiet);
  quiet = setTimeout(() => {
    finish?.();
    finish = null;
  }, QUIET_MS);
}

async function start(options) {
  const { python, cache, kernel } = options;
  files = new Files(cache, SIZES);
  if (options.maker) return makeSnapshot(options).catch(() => postMessage({ unsupported: true }));
  snapshots = new Snapshots(options.snapshots);
  later = new Later(files, [`${python}extras.zip`, beside("more.zip")], python);
  const [pyodide, archive, handOver] = await Promise.all([startPython(options), kernel && bytesOf(files.get(kernel)), later.recall()]);
  later.attach(pyodide);
  handOver();
  if (kernel) await later.fetch();
  const panels = kernel ? widgetKernel(pyodide, archive) : pyodide.pyimport("sarkad_widgets.pages.worker");
  postMessage({ state: "live" });
  finish = async () => {
    pyodide.runPython("import gc; gc.enable()");
    await later.fetch();
    postMessage({ fetched: true });
    if (!kernel) snapshots.order({ python, cache });
  };
  finishSoon();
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
  if (rehearsing) return;
  finishSoon();
  rehearse(panels, cell);
}

async function fail(error) {
  console.error(error);
  // A copy may be what is damaged: the next visit must fetch it again.
  await Promise.allSettled([self.caches?.delete(files.copies), snapshots?.forget()]);
  postMessage({ state: "failed" });
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  abandon(event.reason);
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
