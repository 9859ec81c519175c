// What every page does, whatever runs its calculators.
import { Panel } from "./panel.js";

const root = document.documentElement;

document.addEventListener("click", ({ target }) => {
  if (target.closest("#contents:popover-open a")) document.querySelector("#contents").hidePopover();
  if (!target.closest("#theme")) return;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  try {
    localStorage.setItem("sarkad.theme", root.dataset.theme);
  } catch {
    // With storage blocked, the choice lasts for this page.
  }
});

// Show the line of #status for "starting", "lost" or "failed"; anything else clears it.
export function announce(state) {
  for (const line of document.querySelectorAll("#status [data-when]")) line.hidden = line.dataset.when !== state;
}

export function findPanels() {
  const defaults = JSON.parse(document.querySelector("#default-rulings").textContent);
  return [...document.querySelectorAll("form.sk-panel")].map(
    (form) => new Panel(form, { watches: form.dataset.watches.split(" "), defaults }),
  );
}
