// Brings a static page's calculators to life, on Pyodide in a worker that outlives the page.
import * as book from "./book.js";
import { launch, launchForPanels, returning, site } from "./launch.js";
import { followLinks } from "./navigation.js";
import { showProgress } from "./notices.js";
import { EVERYTHING, TEXT, carryOn, keepText, keepUpTo, showUpdate } from "./offline.js";

// The browser's `online` event misses a signal that was only too weak.
const LOOK_AGAIN_MS = 10000;
// A line that has not brought Python by then is slow, and the other edition stops waiting for it.
const SLOW_LINE_MS = 6000;

let worker;
let state = "starting";
let progress = ["waking"];
let settled;
const ready = new Promise((done) => (settled = done));
let panels = new Map();
let serial = 0;
// The page's stock widgets, if it has any.
let widgets = null;

function advance(...reached) {
  progress = reached;
  showProgress(...progress);
}

// On a first visit, Python waits for the text. On any other, it starts at once.
if (!returning) progress = ["text"];
const textKept = keepText(site, (share) => worker === undefined && advance("text", share));
setTimeout(() => (returning || progress[0] !== "waking") && keepUpTo(TEXT), SLOW_LINE_MS);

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
  showProgress(...progress);
  showUpdate();
  if (state === "live") connect();
  else for (const panel of panels.values()) panel.disconnect(state === "failed");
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
    else if (!returning) await textKept;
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
  carryOn();
  if (notebook && !panels.size) return;
  if (returning) startPython();
  else textKept.then(startPython);
}

function leave() {
  widgets?.close?.();
  widgets = null;
  book.closePanels();
}

function become(next) {
  state = next;
  show();
  if (state !== "starting") settled();
}

const isReachable = () => fetch(new URL("service-worker.js", site), { method: "HEAD", cache: "no-store" }).then(() => true, () => false);

function lookAgain() {
  const stop = new AbortController();
  return new Promise((done) => {
    addEventListener("online", done, { signal: stop.signal });
    setTimeout(done, LOOK_AGAIN_MS);
  }).finally(() => stop.abort());
}

// If it was for want of a network, Python starts again once that is back.
async function fail() {
  worker?.terminate();
  become("starting");
  if (document.documentElement.dataset.offline === "all" || (await isReachable())) {
    become("failed");
    return keepUpTo(EVERYTHING);
  }
  become("offline");
  do await lookAgain();
  while (!(await isReachable()));
  worker = undefined;
  become("starting");
  carryOn();
  startPython();
}

const withProgress = (hear) => (data) => {
  if (!data.progress) return hear(data);
  const share = data.progress.received / data.progress.total;
  if (share < 1) advance("fetching", share);
  else advance("waking");
};

const newWorker = (options, hear) => launch(options, withProgress(hear));

function startPython() {
  if (worker !== undefined) return;
  let failed = false;
  advance(returning ? "waking" : "fetching");
  const hear = (data) => {
    if (failed) return;
    failed = data.state === "failed";
    if (failed) fail();
    else if (data.reply) panels.get(data.id)?.receive(JSON.parse(data.reply));
    else if (data.state) become(data.state);
    if (data.fetched) keepUpTo(EVERYTHING);
  };
  worker = launchForPanels(withProgress(hear));
}

enter();
followLinks(site, leave, enter);
