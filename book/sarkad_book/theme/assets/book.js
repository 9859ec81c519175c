// What every page does, whatever runs its calculators.
import { Panel } from "./panel.js";
import { search } from "./search.js";

const root = document.documentElement;
const find = (selector) => document.querySelector(selector);

function switchTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  try {
    localStorage.setItem("sarkad.theme", root.dataset.theme);
  } catch {
    // With storage blocked, the choice lasts for this page.
  }
}

// Rules have the same anchors in both editions, so the other one opens where the reader is.
function ruleInView() {
  const passed = [...document.querySelectorAll("h2[id]")].filter((h) => h.getBoundingClientRect().top < innerHeight / 2);
  return passed.at(-1)?.querySelector(".rule-id") ? passed.at(-1).id : "";
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#contents:popover-open a")) find("#contents").hidePopover();
  if (target.closest("#theme")) switchTheme();
  if (target.closest("#language")) target.closest("#language").hash = ruleInView();
  if (target.closest("#find")) find("#search").showModal();
  if (target.closest("#search a, #search [data-close]") || target.matches("#search")) find("#search").close();
  target.closest("#status [data-close]")?.closest("p").setAttribute("hidden", "");
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("#search input")) search(find("#search"));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#search input")) return;
  event.preventDefault();
  find("#search ol a")?.click();
});

// Show the line of #status for "starting", "lost" or "failed"; anything else clears it.
export function announce(state) {
  for (const line of document.querySelectorAll("#status [data-when]")) line.hidden = line.dataset.when !== state;
}

// ---- Calculators. Their inputs last as long as the tab, so that following a link costs nothing.

let panels = [];
const memo = ({ dataset, id }) => `sarkad.${dataset.chapter}.${id}.${dataset.panel}`;

function recall(form) {
  try {
    return JSON.parse(sessionStorage.getItem(memo(form)));
  } catch {
    return null;
  }
}

function remember() {
  try {
    for (const { form, values } of panels) {
      if (values && "calculator" in form.dataset) sessionStorage.setItem(memo(form), JSON.stringify(values));
    }
  } catch {
    // With storage blocked, calculators open on their example.
  }
}

// A shared link ends with #share=<kind of calculator>.<its place on the page>.<its inputs>
function openSharedLink() {
  if (!location.hash.startsWith("#share=")) return;
  const [kind, place, ...inputs] = location.hash.slice("#share=".length).split(".");
  const alike = panels.filter(({ form }) => form.dataset.panel === kind && "calculator" in form.dataset);
  const panel = alike.find(({ form }) => form.id === `calculator-${place}`) ?? alike[0];
  find("#bad-link").hidden = Boolean(panel);
  if (!panel) return;
  panel.form.scrollIntoView();
  panel.press("link", inputs.join("."));
  // Once they are shown, the inputs are the reader's: a reload must not put the link's back.
  const { href } = location;
  new MutationObserver((_changes, observer) => {
    if (panel.form.ariaBusy !== "false") return;
    observer.disconnect();
    if (location.href !== href) return;
    history.replaceState(history.state, "", `#${panel.form.id}`);
    panel.form.scrollIntoView();
  }).observe(panel.form, { attributeFilter: ["aria-busy"] });
}

export function closePanels() {
  remember();
  for (const panel of panels.splice(0)) panel.close();
}

export function findPanels() {
  const defaults = JSON.parse(find("#default-rulings").textContent);
  const page = location.origin + location.pathname;
  panels = [...document.querySelectorAll("form.sk-panel")].map(
    (form) => new Panel(form, { watches: form.dataset.watches.split(" "), defaults, page, values: recall(form) }),
  );
  openSharedLink();
  return [...panels];
}

addEventListener("hashchange", openSharedLink);
addEventListener("pagehide", remember);
