// A booklet's Print button, and the readings that the reader's table has chosen.
import { Store } from "./panel.js";

const store = new Store(new URL("..", location.href).pathname);
const switches = [...document.querySelectorAll("[data-switch]")].map((ruling) => {
  const readings = [...ruling.querySelectorAll("[data-reading]")];
  return { ruling, readings, usual: readings.find((reading) => !reading.hidden) };
});

function chosen() {
  try {
    return JSON.parse(store.read(["rulings"]).rulings).rulings ?? {};
  } catch {
    return {};
  }
}

function showReadings() {
  const table = chosen();
  for (const { ruling, readings, usual } of switches) {
    // A cell of the quick reference may depend on several switches.
    const wanted = ruling.dataset.switch.split(" ").map((name, at) => {
      const values = [usual, ...readings].map(({ dataset }) => dataset.reading.split(" ")[at]);
      return values.includes(table[name]) ? table[name] : values[0];
    });
    const own = readings.find(({ dataset }) => dataset.reading === wanted.join(" "));
    for (const reading of readings) reading.hidden = reading !== own;
    ruling.querySelector(".sk-badge")?.toggleAttribute("hidden", own === usual);
  }
  document.querySelector("#own-rulings").hidden = switches.every(({ usual }) => !usual.hidden);
}

showReadings();
for (const event of ["storage", "pageshow"]) addEventListener(event, showReadings);
Object.assign(document.querySelector("#print"), { hidden: false, onclick: () => print() });
