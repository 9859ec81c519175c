// Brings a static page's calculators to life, on Pyodide in a worker that outlives the page.
import { announce, closePanels, findPanels } from "./book.js";
import { followLinks } from "./navigation.js";
import { keepOffline, showUpdate } from "./offline.js";

const site = new URL("..", location.href);
const python = new URL(`${document.querySelector("meta[name=python]").content}/`, site);

let worker;
let state = "starting";
let panels = new Map();
let serial = 0;

function connect() {
  worker.postMessage({ close: true });
  for (const [id, panel] of panels) {
    const cell = { source: panel.form.dataset.source, lang: panel.form.closest("[lang]").lang };
    panel.connect((event) => worker.postMessage({ id, cell, event: JSON.stringify(event) }));
  }
}

function show() {
  announce(panels.size ? state : "live");
  showUpdate();
  if (state === "live") connect();
  else for (const panel of panels.values()) panel.disconnect();
}

function enter() {
  panels = new Map(findPanels().map((panel) => [++serial, panel]));
  show();
}

function become(next) {
  if (state === "failed") return;
  state = next;
  show();
  // The text is still worth keeping, and a newer version may be the cure.
  if (state === "failed") keepOffline(site);
}

function startPython() {
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  } catch {
    return become("failed");
  }
  worker.onerror = () => become("failed");
  worker.onmessage = ({ data }) => {
    if (data.reply) panels.get(data.id)?.receive(JSON.parse(data.reply));
    else if (data.state) become(data.state);
    // Only now, so that the two never fetch the same file.
    if (data.fetched) keepOffline(site);
  };
  worker.postMessage({ python: python.href, cache: `sarkad ${site} first visit` });
}

enter();
followLinks(site, closePanels, enter);
// The text is drawn first. A hidden tab draws nothing, and need not wait.
if (document.hidden) startPython();
else requestAnimationFrame(() => setTimeout(startPython));
