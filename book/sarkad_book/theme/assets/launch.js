// Starts Python's workers. A page runs this script ahead of its others, so that on a return
// visit Python starts on one core while the page is drawn on another.
export const site = new URL("..", location.href);
export const returning = Boolean(navigator.serviceWorker?.controller);

// `hear` is given each of the worker's messages.
export function launch(options, hear) {
  try {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => hear({ state: "failed" });
    worker.onmessage = ({ data }) => hear(data);
    worker.postMessage({
      python: new URL(`${document.querySelector("meta[name=python]").content}/`, site).href,
      cache: `sarkad ${site} first visit`,
      snapshots: `sarkad ${site} snapshot ${document.documentElement.dataset.version}`,
      ...options,
    });
    return worker;
  } catch {
    queueMicrotask(() => hear({ state: "failed" }));
    return null;
  }
}

const unheard = [];
let listener = (data) => unheard.push(data);
let early = returning && launch({}, (data) => listener(data));

// The panels' worker: the one that started early, the first time.
export function launchForPanels(hear) {
  if (!early) return launch({}, hear);
  const worker = early;
  early = null;
  queueMicrotask(() => {
    listener = hear;
    unheard.forEach((data) => hear(data));
  });
  return worker;
}
