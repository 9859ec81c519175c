// Has the service worker store the book, says how much of it is stored, and offers a newer version.

// A file that never comes must not keep the calculators from starting.
const PATIENCE_MS = 15000;

const root = document.documentElement;
let registration;
let postponed = false;
// The service worker's stages, in order. Python's files are its worker's to fetch first, so that
// none is fetched twice.
export const [EDITION, TEXT, EVERYTHING] = [1, 2, 3];
let wanted = EDITION;

export function showUpdate() {
  document.querySelector("#update").hidden = postponed || !(registration?.waiting && navigator.serviceWorker.controller);
}

// Asks for whatever is still missing. Once nothing is, that drops the worker's own copies.
export function carryOn() {
  registration?.active?.postMessage({ keep: wanted, lang: root.lang });
}

export function keepUpTo(stage) {
  wanted = Math.max(wanted, stage);
  carryOn();
}

function watchUpdates() {
  const watch = () => registration.installing?.addEventListener("statechange", showUpdate);
  registration.addEventListener("updatefound", watch);
  // One that was waiting before this page opened may take over by itself.
  registration.waiting?.addEventListener("statechange", showUpdate);
  watch();
  showUpdate();
  // A home-screen app is seldom reloaded: look for news whenever it comes back to the front.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#update [data-close]")) postponed = true;
    if (!target.closest("#update [data-update]")) return;
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    if (registration.waiting) registration.waiting.postMessage("take over");
    else location.reload();
  });
}

async function register(site, giveWay) {
  const workers = navigator.serviceWorker;
  try {
    registration = await workers.register(new URL("service-worker.js", site));
  } catch (error) {
    // Either the network is gone already, or this is a plain http address or a private window.
    if (workers && error instanceof TypeError) addEventListener("online", () => register(site, giveWay), { once: true });
    else root.dataset.offline = "never";
  }
  if (!registration) return giveWay();
  watchUpdates();
  if (registration.active) giveWay();
  registration.installing?.addEventListener("statechange", ({ target }) => target.state === "redundant" && giveWay());
  workers.addEventListener("controllerchange", carryOn);
  addEventListener("online", carryOn);
  document.addEventListener("visibilitychange", () => document.hidden || carryOn());
  carryOn();
}

// Resolves when Python may have the line: once the reader's edition is stored, or cannot be.
// `report` hears what share of that edition is done.
export function keepText(site, report) {
  return new Promise((giveWay) => {
    setTimeout(giveWay, PATIENCE_MS);
    navigator.serviceWorker?.addEventListener("message", ({ data: { kept, share } }) => {
      if (kept) root.dataset.offline = kept;
      if (share < 1) report(share);
      else giveWay();
    });
    navigator.serviceWorker?.startMessages();
    register(site, giveWay);
  });
}
