// What a panel holds lasts as long as the tab, so that looking up a rule costs nothing.
import { WORK } from "./panel.js";

export const book = new URL("..", location.href).pathname;

// The same in both editions.
const nameOf = ({ dataset, id }) => `${dataset.chapter}.${id}.${dataset.panel}`;
const PREFIX = `sarkad${book}#`;

// By name, as JSON. With storage blocked, these alone outlive the static site's page turns.
const states = new Map();
// The names of those that sessionStorage refused.
const refused = new Set();
let panels = [];
let agreed = false;

function parsed(text) {
  try {
    const value = JSON.parse(text);
    return value?.constructor === Object ? value : null;
  } catch {
    return null;
  }
}

function load() {
  try {
    for (const [key, text] of Object.entries(sessionStorage)) {
      if (key.startsWith(PREFIX)) states.set(key.slice(PREFIX.length), text);
      // Release 505e075 kept a calculator's values alone.
      else if (key.startsWith("sarkad.") && !sessionStorage.getItem(PREFIX + key.slice("sarkad.".length))) {
        const typed = parsed(text) ?? {};
        const values = Object.keys(typed).length ? { ...typed, no_example: "yes" } : null;
        states.set(key.slice("sarkad.".length), JSON.stringify({ values }));
      }
    }
  } catch {
    // With storage blocked, panels open on their example.
  }
}

export const recall = (form) => parsed(states.get(nameOf(form))) ?? {};

export function watch(shown) {
  panels = [...shown];
}

export function keep() {
  for (const { form, state } of panels) {
    const [name, text] = [nameOf(form), JSON.stringify(state)];
    if (!state.values && !state.queue.length) continue;
    // A page that Back revives must not write over what a later one kept.
    if (states.get(name) === text && !refused.has(name)) continue;
    states.set(name, text);
    try {
      sessionStorage.removeItem(PREFIX + name);
      sessionStorage.setItem(PREFIX + name, text);
      refused.delete(name);
    } catch {
      refused.add(name);
    }
  }
}

// The panels, on any page, with a fight or characters that localStorage would not take.
function unsaved() {
  keep();
  const isWork = ([key, value]) => WORK.test(key) && value !== null;
  return [...states.keys()].filter((name) => Object.entries(parsed(states.get(name))?.unsaved ?? {}).some(isWork));
}

// On a link, ask only if the work would really be lost, and ask here: an iPhone has no `beforeunload`.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || link.target || link.download || modified || event.defaultPrevented) return;
  const inBook = link.origin === location.origin && link.pathname.startsWith(book);
  if (inBook && link.pathname === location.pathname && link.hash) return;
  const lost = unsaved().some((name) => refused.has(name) || !inBook);
  agreed = !lost || confirm(document.querySelector("main").dataset.unsaved);
  if (!agreed) event.preventDefault();
});

// A page cannot tell a reload from a tab that closes.
addEventListener("beforeunload", (event) => {
  if (!agreed && unsaved().length) {
    event.preventDefault();
    event.returnValue = true;
  }
  agreed = false;
});

addEventListener("pagehide", keep);
// A phone may discard a hidden tab without another word.
document.addEventListener("visibilitychange", () => document.hidden && keep());
load();
