// What every page does, whatever runs its calculators.
import { unfold } from "./folds.js";
import "./keyboard.js";
import { book, keep, recall, watch } from "./keeping.js";
import { Panel } from "./panel.js";
import "./search.js";
import { switchTheme } from "./theme.js";
import "./world.js";

const root = document.documentElement;
const find = (selector) => document.querySelector(selector);

// The other edition opens where the reader is: at the address's anchor, or else at this section.
function carryAnchor(link) {
  const top = (element) => element.getBoundingClientRect().top;
  const named = document.getElementById(location.hash.slice(1));
  const inView = named && top(named) < innerHeight && named.getBoundingClientRect().bottom > 0;
  // The last section may be too short to reach the top half.
  const line = scrollY + innerHeight < root.scrollHeight - 2 ? innerHeight / 2 : innerHeight;
  const passed = [...document.querySelectorAll("article :is(h2, h3)[id]")].filter((h) => scrollY && top(h) < line);
  const id = (inView ? named : passed.at(-1))?.id ?? "";
  link.hash = JSON.parse(link.dataset.anchors)[id] ?? id;
}

// Where there is no `popover`, a class opens the contents.
function foldContents(target) {
  if (root.matches(".no-popover")) {
    if (target.closest("#menu")) find("#contents").classList.toggle("open");
    else if (target.closest("a") || !target.closest("#contents")) find("#contents").classList.remove("open");
    find("#menu").setAttribute("aria-expanded", find("#contents").matches(".open"));
  } else if (target.closest("#contents a")) find("#contents").togglePopover(false);
}

document.addEventListener("click", ({ target }) => {
  foldContents(target);
  if (target.closest("#theme")) switchTheme();
  if (target.closest("#language")) carryAnchor(target.closest("#language"));
  target.closest("#status [data-close]")?.closest("p").setAttribute("hidden", "");
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") foldContents(root);
});

// Show the line of #status for "starting", "lost" or "failed"; anything else clears it.
export function announce(state) {
  for (const line of document.querySelectorAll("#status [data-when]")) line.hidden = line.dataset.when !== state;
}

// ---- Panels

let panels = [];
// What stops each table's sharing.
const sharing = new WeakMap();

function shareTable(form) {
  const stop = new AbortController();
  sharing.set(form, stop);
  import("./players-table.js").then(({ share }) => share(form, stop.signal), console.error);
}

// A shared link ends with #share=<kind of calculator>.<its place on the page>.<its inputs>
// One to the Arena's table brings it a duel.
export function openSharedLink() {
  if (!location.hash.startsWith("#share=")) return;
  const [kind, place, ...inputs] = location.hash.slice("#share=".length).split(".");
  const alike = panels.filter(({ form }) => form.dataset.panel === kind && form.matches("[data-calculator], .sk-nested > *, [data-panel=ArenaTable]"));
  const panel = alike.find(({ form }) => form.id === `calculator-${place}`) ?? alike[0];
  // Its calculator may be inside a widget that has yet to be drawn.
  if (panel?.form.id !== `calculator-${place}` && find(".sk-widget[data-state=preview]")) return;
  find("#bad-link").hidden = Boolean(panel);
  if (!panel) return;
  unfold(panel.form);
  panel.form.scrollIntoView();
  panel.press("link", inputs.join("."));
  // Once they are shown, the inputs are the reader's: a reload must not put the link's back.
  const { href } = location;
  new MutationObserver((_changes, observer) => {
    if (panel.form.getAttribute("aria-busy") !== "false") return;
    observer.disconnect();
    if (location.href !== href) return;
    history.replaceState(history.state, "", `#${panel.form.id}`);
    panel.form.scrollIntoView();
  }).observe(panel.form, { attributeFilter: ["aria-busy"] });
}

export function closePanels(closing = panels) {
  keep();
  for (const panel of closing) {
    panel.close();
    sharing.get(panel.form)?.abort();
  }
  panels = panels.filter((panel) => !closing.includes(panel));
  watch(panels);
}

export function addPanel(form) {
  const page = location.origin + location.pathname;
  form.dataset.chapter = find("article").dataset.chapter;
  panels.push(new Panel(form, { watches: form.dataset.watches.split(" "), page, book, kept: recall(form) }));
  watch(panels);
  if (/\btable\./.test(form.dataset.watches)) shareTable(form);
  return panels.at(-1);
}

export function findPanels() {
  document.querySelectorAll("form.sk-panel").forEach(addPanel);
  openSharedLink();
  return [...panels];
}

addEventListener("hashchange", openSharedLink);
