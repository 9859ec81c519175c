// The search dialog. Its library and its index are fetched when it first opens.
const editions = new Map();
let failures = 0;

// The details of the world's listings are read from their pages, so that a reader fetches them only once.
async function withDetails(index, url) {
  const listings = index.entries.filter(({ kind }) => kind === "listing");
  const told = ({ dataset, textContent: text }) => (text.length > 24 || /[.!?]$/.test(text) ? text : `${dataset.label} ${text}.`);
  const read = async (name) => {
    const page = new DOMParser().parseFromString(await (await fetch(new URL(name, url))).text(), "text/html");
    for (const listing of listings.filter(({ link }) => link.startsWith(`${name}#`))) {
      const details = page.getElementById(listing.link.slice(name.length + 1))?.querySelectorAll(".sk-detail:not(:empty), p > span") ?? [];
      listing.more = [...details].map(told).join(" ").replace(/\s*\n\s*/g, " ");
    }
  };
  // Without its page, a listing is still found by its name.
  await Promise.allSettled([...new Set(listings.map(({ link }) => link.split("#")[0]))].map(read));
  return index;
}

async function load(url, lang) {
  // A browser remembers an import that failed, so each new try has an address of its own.
  const script = (name) => import(`./${name}.js#${failures}`);
  const [index, { Ranking }, { Language }, { default: MiniSearch }, { stemmer }] = await Promise.all([
    fetch(url).then(async (response) => withDetails(await response.json(), url)),
    ...["search-ranking", "search-language", "minisearch", `stemmer-${lang}`].map(script),
  ]);
  return new Ranking(index.entries, new Language(index, stemmer), MiniSearch);
}

// Resolves to nothing if it could not load, and the next call tries again.
function ranking() {
  const url = new URL("search.json", location.href).href;
  const forget = () => void (editions.delete(url), failures++);
  if (!editions.has(url)) editions.set(url, load(url, document.documentElement.lang).catch(forget));
  return editions.get(url);
}

function element(name, ...children) {
  const node = document.createElement(name);
  node.append(...children);
  return node;
}

function item({ link, title, place, excerpt }) {
  const marked = excerpt.map((part, at) => (at % 2 ? element("mark", part) : part));
  const anchor = element("a", element("b", title), " ", element("small", place), element("span", ...marked));
  anchor.href = link;
  return element("li", anchor);
}

async function answer(dialog) {
  const say = (state) => dialog.querySelectorAll("[data-when]").forEach((line) => (line.hidden = line.dataset.when !== state));
  say("loading");
  const ready = await ranking();
  if (!ready) return say("unreachable");
  const question = dialog.querySelector("input").value;
  const found = ready.ask(question, document.querySelector("article").dataset.chapter);
  dialog.querySelector("ol").replaceChildren(...found.map(item));
  dialog.scrollTop = 0;
  say(found.length || !question.trim() ? "" : "nothing");
}

// An Enter pressed while the search loads still counts, unless the reader has moved on.
async function openFirst(dialog, input) {
  const question = input.value;
  await answer(dialog);
  if (dialog.open && input.value === question) dialog.querySelector("ol a")?.click();
}

document.addEventListener("click", ({ target }) => {
  const dialog = document.querySelector("#search");
  if (target.closest("#find")) {
    dialog.showModal();
    dialog.querySelector("input").select();
    answer(dialog);
  } else if (target.closest("#search a, #search [data-close]") || target === dialog) dialog.close();
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("#search input")) answer(target.closest("#search"));
});

document.addEventListener("keydown", (event) => {
  const dialog = event.target.closest("#search");
  if (!dialog || event.isComposing) return;
  const input = dialog.querySelector("input");
  const stops = [input, ...dialog.querySelectorAll("ol a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const next = stops.at((stops.indexOf(event.target) + step) % stops.length);
    next.focus({ preventScroll: true });
    // The middle, since the field covers the top of the list.
    if (next === input) dialog.scrollTop = 0;
    else next.scrollIntoView({ block: "center" });
  } else if (event.key === "Enter" && event.target === input) {
    event.preventDefault();
    openFirst(dialog, input);
  } else if (/^(\S|Backspace)$/u.test(event.key) && !event.ctrlKey && !event.metaKey) input.focus();
});
