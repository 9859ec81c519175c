// A fold opens when an address points to it, and stays as the reader left it while the tab lasts.
import { book, recall } from "./keeping.js";
import { showRulings } from "./rulings.js";

const FOLDS = "details:is(.try, .sk-ruling)";
// The same in both editions.
const nameOf = (fold) => `folds${book}#${fold.closest("article").dataset.chapter}.${fold.id}`;
// Those that sessionStorage refused. They outlive only the static site's page turns.
const refused = new Map();

function keep(fold) {
  const [name, state] = [nameOf(fold), fold.open ? "open" : "closed"];
  try {
    sessionStorage.setItem(name, state);
    refused.delete(name);
  } catch {
    refused.set(name, state);
  }
}

function kept(fold) {
  try {
    return refused.get(nameOf(fold)) ?? sessionStorage.getItem(nameOf(fold));
  } catch {
    return null;
  }
}

function wasTypedIn(fold) {
  const form = fold.querySelector("form[data-calculator]");
  return Boolean(form && Object.keys(recall(form).values ?? {}).length);
}

export function unfold(element) {
  const fold = element?.closest(FOLDS);
  if (fold) fold.open = true;
}

// A heading with at most a few words of introduction before a fold stands for that fold.
function unfoldAnchor(hash) {
  const target = document.getElementById(hash.slice(1));
  unfold(target);
  if (!target?.matches("h2, h3") || target.querySelector(".rule-id")) return;
  const next = target.nextElementSibling;
  unfold(next?.matches("p") ? next.nextElementSibling : next);
}

// `toggle` does not bubble.
document.addEventListener("toggle", ({ target }) => target.matches(FOLDS) && keep(target), true);
addEventListener("hashchange", () => unfoldAnchor(location.hash));
// A link to the address that is already shown changes no hash.
addEventListener("click", ({ target, defaultPrevented }) => {
  const link = target.closest("a[href]");
  if (link?.href === location.href && !defaultPrevented) unfoldAnchor(link.hash);
});

// An element, because it is told the moment a page turns: before the reader's place is scrolled to.
customElements.define(
  "sk-folds",
  class extends HTMLElement {
    connectedCallback() {
      showRulings();
      for (const fold of document.querySelectorAll(FOLDS)) {
        const state = kept(fold);
        if (state ? state === "open" : wasTypedIn(fold)) fold.open = true;
      }
      unfoldAnchor(location.hash);
    }
  },
);
