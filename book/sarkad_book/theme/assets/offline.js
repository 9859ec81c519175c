// Registers the service worker, and offers a newly published version once it is fully fetched.
let registration;
let started = false;
let postponed = false;

export function showUpdate() {
  document.querySelector("#update").hidden = postponed || !(registration?.waiting && navigator.serviceWorker.controller);
}

export async function keepOffline(site) {
  if (started) return;
  started = true;
  // There is none on a plain http address, nor in some private windows.
  registration = await navigator.serviceWorker?.register(new URL("service-worker.js", site)).catch(() => null);
  if (!registration) return;
  const watch = () => registration.installing?.addEventListener("statechange", showUpdate);
  registration.addEventListener("updatefound", watch);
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
