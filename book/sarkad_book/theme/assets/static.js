// Brings a static page's calculators to life, on Pyodide in a worker that outlives the page.
import * as book from "./book.js";
import { followLinks } from "./navigation.js";
import { keepOffline, showUpdate } from "./offline.js";

const site = new URL("..", location.href);
const python = new URL(`${document.querySelector("meta[name=python]").content}/`, site);

let worker;
let state = "starting";
let settled;
const ready = new Promise((done) => (settled = done));
let panels = new Map();
let serial = 0;
// The page's stock widgets, if it has any.
let widgets = null;

function connect() {
  worker.postMessage({ close: true });
  for (const [id, panel] of panels) {
    const cell = { source: panel.form.dataset.source, lang: panel.form.closest("[lang]").lang };
    panel.connect((event) => worker.postMessage({ id, cell, event: JSON.stringify(event) }));
  }
}

function announce() {
  book.announce([panels.size ? state : "live", widgets?.state ?? "live"].find((each) => each !== "live"));
}

function show() {
  announce();
  showUpdate();
  if (state === "live") connect();
  else for (const panel of panels.values()) panel.disconnect();
}

async function openWidgets({ folder }) {
  const own = (widgets = { state: "starting" });
  const become = (next) => {
    own.state = next;
    announce();
    startPython();
  };
  try {
    // The page's calculators come first.
    if (panels.size) await ready;
    const { open } = await import(`${site}${folder}/built.js`);
    if (widgets === own) own.close = open({ ...book, newWorker, become });
  } catch (error) {
    console.error(error);
    become("failed");
  }
}

function enter() {
  panels = new Map(book.findPanels().map((panel) => [++serial, panel]));
  const notebook = document.querySelector("#notebook");
  if (notebook) openWidgets(notebook.dataset);
  show();
  // The text is drawn first. A hidden tab draws nothing, and need not wait.
  if (notebook && !panels.size) return;
  if (document.hidden) startPython();
  else requestAnimationFrame(() => setTimeout(startPython));
}

function leave() {
  widgets?.close?.();
  widgets = null;
  book.closePanels();
}

function become(next) {
  if (state === "failed") return;
  state = next;
  show();
  settled();
  // The text is still worth keeping, and a newer version may be the cure.
  if (state === "failed") keepOffline(site);
}

function newWorker(options, hear) {
  try {
    const made = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    made.onerror = () => hear({ state: "failed" });
    made.onmessage = ({ data }) => hear(data);
    made.postMessage({ python: python.href, cache: `sarkad ${site} first visit`, ...options });
    return made;
  } catch {
    queueMicrotask(() => hear({ state: "failed" }));
    return null;
  }
}

function startPython() {
  if (worker !== undefined) return;
  worker = newWorker({}, (data) => {
    if (data.reply) panels.get(data.id)?.receive(JSON.parse(data.reply));
    else if (data.state) become(data.state);
    // Only now, so that the two never fetch the same file.
    if (data.fetched) keepOffline(site);
  });
}

enter();
followLinks(site, leave, enter);
