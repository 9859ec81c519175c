// Joins an arbiter's table to the ways that its players see it. Only a page with a table loads this.
import { attach as phones } from "./players-phones.js";
import { attach as secondWindow } from "./players-window.js";

export function share(form, signal) {
  if (signal.aborted) return;
  const viewers = [];
  const islands = new Map();
  const filled = new WeakSet();

  function fill(island) {
    if (filled.has(island)) return;
    filled.add(island);
    const name = island.dataset.players;
    island.replaceChildren(document.getElementById(`players-${name}`).content.cloneNode(true));
    // In the static site, the phones island only says what to run.
    islands.get(name)?.(island);
  }

  const hear = ({ detail }) => {
    for (const viewer of viewers) viewer(detail);
  };
  form.addEventListener("sarkad-view", hear, { signal });

  const table = {
    form,
    signal,
    system: form.dataset.watches.match(/\btable\.(\S+)/)[1],
    lang: document.documentElement.lang,
    served: !document.querySelector("meta[name=python]"),
    onView(viewer) {
      viewers.push(viewer);
      if (form.shared) viewer(form.shared);
    },
    onIsland: (name, drawn) => islands.set(name, drawn),
    propose: (line, more) => form.dispatchEvent(new CustomEvent("sarkad-proposal", { detail: { line, ...more } })),
    address: (fragment) => new URL(`players.html#${fragment}`, location.href),
  };
  secondWindow(table);
  phones(table);

  form.addEventListener("sarkad-island", ({ target }) => fill(target), { signal });
  form.querySelectorAll("[data-players]").forEach(fill);
}
