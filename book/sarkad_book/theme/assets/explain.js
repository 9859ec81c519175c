// A glossary term or a rule number explains itself in a card. The text is taken from the page that
// the link leads to, so it is always the book's own, and there whenever that page is.

const RULE = /^[A-Z]\d+$/;
const STATEMENT = "p, blockquote, ul, ol:not([class]), h3, table";
const MARGIN = 8;

const card = () => document.getElementById("explanation");
const part = (selector) => card().querySelector(selector);
const anchorOf = (link) => link.hash.slice(1);
const pages = new Map();
// The link that opened the card, and what finds its like if its panel is drawn again.
let opener = null;

function explains(link) {
  if (!link?.matches("article a, #explanation-text a") || link.origin !== location.origin) return false;
  if (link.matches(".term")) return true;
  const anchor = anchorOf(link);
  return RULE.test(anchor) && !link.matches(".rule-id") && (link.matches(".sk-ref") || link.textContent === anchor);
}

async function pageAt(path) {
  if (path === location.pathname) return document;
  if (!pages.has(path)) {
    const response = await fetch(path);
    if (!response.ok) throw new Error(response.statusText);
    pages.set(path, new DOMParser().parseFromString(await response.text(), "text/html"));
  }
  return pages.get(path);
}

// What follows a rule's last example is commentary.
function statement(heading) {
  const blocks = [];
  for (let block = heading.nextElementSibling; block; block = block.nextElementSibling) {
    if (block.matches(`h2, ${heading.tagName}`)) break;
    blocks.push(block);
  }
  const end = blocks.findLastIndex((block) => block.matches(".example"));
  return blocks.slice(0, end > 0 ? end : undefined).filter((block) => block.matches(STATEMENT));
}

// Copies that can stand on another page. Only a rule number stays a link.
function quoted(nodes, from) {
  const copy = document.createDocumentFragment();
  copy.append(...[...nodes].map((node) => document.importNode(node, true)));
  copy.querySelectorAll("sup[data-note]").forEach((call) => call.remove());
  copy.querySelectorAll("[id]").forEach((element) => element.removeAttribute("id"));
  copy.querySelectorAll("img[src]").forEach((picture) => (picture.src = new URL(picture.getAttribute("src"), from)));
  for (const link of copy.querySelectorAll("a[href]")) {
    if (link.matches(".rule-id")) link.removeAttribute("href");
    else if (RULE.test(link.textContent)) link.href = new URL(link.getAttribute("href"), from);
    else link.replaceWith(...link.childNodes);
  }
  return copy;
}

async function fill(link) {
  const [title, text, whole] = ["h2", "#explanation-text", ".whole"].map(part);
  const { href, pathname } = link;
  const anchor = anchorOf(link);
  title.textContent = link.title ? `${anchor} ${link.title}` : link.textContent;
  whole.textContent = `${whole.dataset[link.matches(".term") ? "term" : "rule"]} →`;
  whole.href = href;
  text.textContent = text.dataset.loading;
  title.lang = text.lang = document.documentElement.lang;

  const entry = (await pageAt(pathname).catch(() => null))?.getElementById(anchor);
  if (whole.href !== href) return;
  if (!entry) return text.replaceChildren(text.dataset.failed);
  title.lang = text.lang = entry.closest("[lang]").lang;
  title.replaceChildren(quoted(entry.childNodes, href));
  text.replaceChildren(quoted(entry.matches("dt") ? entry.nextElementSibling.childNodes : statement(entry), href));
  text.scrollTop = 0;
}

function findOpener() {
  const { link, panel, rank } = opener;
  if (link.isConnected && link.href === opener.href) return link;
  const alike = alikeIn(panel, opener.href);
  return alike[rank] ?? alike[0];
}

const alikeIn = (panel, href) => [...panel.querySelectorAll("a")].filter((link) => link.href === href);

// Beside its link, on the side that has more room, so that it stays put as its text arrives.
function place() {
  const link = card()?.open && findOpener();
  if (!link) return;
  const { clientWidth: width } = document.documentElement;
  const box = link.getBoundingClientRect();
  const [top, bottom] = [box.top, box.bottom].map((y) => Math.min(Math.max(y, 0), innerHeight));
  const below = innerHeight - bottom >= top;
  const left = Math.min((box.left + box.right - card().offsetWidth) / 2, width - card().offsetWidth - MARGIN);
  Object.assign(card().style, {
    left: `${Math.max(MARGIN, left)}px`,
    top: below ? `${bottom + MARGIN}px` : "auto",
    bottom: below ? "auto" : `${innerHeight - top + MARGIN}px`,
    maxHeight: `${(below ? innerHeight - bottom : top) - 2 * MARGIN}px`,
  });
}

function open(link) {
  fill(link);
  if (!card().open) {
    const panel = link.closest(".sk-panel, article");
    opener = { link, panel, href: link.href, rank: alikeIn(panel, link.href).indexOf(link) };
    // Modal, so that the tap that closes it cannot also play a turn.
    card().showModal();
    card().onclick = clickedOpen;
    card().oncancel = (event) => (event.preventDefault(), close());
    place();
  }
  part("#explanation-text").focus({ preventScroll: true });
}

function close() {
  card().close();
  // Safari does not focus a link that is tapped, so it would not come back to it.
  findOpener()?.focus({ preventScroll: true });
}

const isModified = (event) => event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;

function clickedOpen(event) {
  const { target, detail } = event;
  // The second half of a double tap lands on the backdrop.
  if (target === card() ? detail < 2 : target.closest("button")) close();
  else if (target.closest(".whole") && !isModified(event)) card().close();
}

document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.("a[href]");
    if (!explains(link) || isModified(event) || event.defaultPrevented) return;
    event.preventDefault();
    open(link);
  },
  true,
);
document.addEventListener("focusin", ({ target }) => explains(target) && target.setAttribute("aria-haspopup", "dialog"));
addEventListener("resize", place);
addEventListener("scroll", place);
addEventListener("popstate", () => card()?.close());
