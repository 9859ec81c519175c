// Each ruling's line follows the table's switches, and sets them, without waiting for Python.
// They are stored as `storage/stored.py` stores them.
import { book } from "./keeping.js";
import { Store } from "./panel.js";

const KEY = "rulings";
const store = new Store(book);
let writing = Promise.resolve();
let unwritten = 0;

// Anything unreadable counts as not set.
function chosen() {
  try {
    const { rulings } = JSON.parse(store.read([KEY])[KEY]);
    return rulings.constructor === Object ? rulings : {};
  } catch {
    return {};
  }
}

export function showRulings() {
  if (unwritten) return;
  const table = chosen();
  for (const group of document.querySelectorAll("[data-switch]")) {
    const options = [...group.querySelectorAll("input")];
    const inForce = options.find(({ value }) => value === table[group.dataset.switch]) ?? options.find((each) => each.defaultChecked);
    const line = group.closest("details").querySelector("summary");
    line.querySelector(".reading").textContent = inForce.closest("label").querySelector(".reading").textContent;
    line.querySelector(".sk-badge").hidden = inForce === options[0];
    inForce.checked = true;
    group.disabled = false;
  }
}

async function choose(group, value) {
  const changes = { [KEY]: JSON.stringify({ version: 1, rulings: { ...chosen(), [group.dataset.switch]: value } }) };
  const failed = await store.write(changes, {}).catch(() => "storage");
  unwritten--;
  group.querySelector(".sk-alert").hidden = !failed;
  if (failed) showRulings();
  else dispatchEvent(new CustomEvent("sarkad-store", { detail: { changes } }));
}

document.addEventListener("change", ({ target }) => {
  const group = target.closest("[data-switch]");
  if (!group) return;
  unwritten++;
  // One at a time, as each adds to what the last one wrote.
  writing = writing.then(() => choose(group, target.value));
});

for (const type of ["storage", "sarkad-store", "pageshow"]) addEventListener(type, showRulings);
