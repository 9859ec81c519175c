// What a table's panel has to do with the players: the theme's scripts carry views and proposals.

// Long enough to see that a proposal has changed the form.
const NOTICE_MS = 600;

// By panel, its islands: the parts that the theme's scripts fill, each one node for good.
const islands = new WeakMap();
// By panel, the last reply that the arbiter had time to see before a proposal changed the form.
const surprises = new WeakMap();
let scrolled = 0;

addEventListener("wheel", () => (scrolled = performance.now()), { capture: true, passive: true });

export const announce = (element, type, detail) => element.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));

export const isIsland = (node) => node.hasAttribute("data-players");

export function keepIslands(form) {
  if (!islands.has(form)) islands.set(form, new Map());
  const kept = islands.get(form);
  for (const drawn of form.querySelectorAll("[data-players]")) {
    const island = kept.get(drawn.dataset.players);
    if (island === drawn) continue;
    if (island) drawn.replaceWith(island);
    else kept.set(drawn.dataset.players, drawn);
    announce(island ?? drawn, "sarkad-island");
  }
}

export const surprise = (form, seq) => surprises.set(form, { seq: seq - 1, at: performance.now() });

// The latest reply that a press can be said to answer.
export function lastSeen(form, drawn) {
  const { seq, at } = surprises.get(form) ?? {};
  return performance.now() - at < NOTICE_MS && scrolled < at ? Math.min(seq, drawn) : drawn;
}
