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
    const own = readings.find(({ dataset }) => dataset.reading === table[ruling.dataset.switch]) ?? usual;
    for (const reading of readings) reading.hidden = reading !== own;
    ruling.querySelector(".sk-badge").hidden = own === usual;
  }
  document.querySelector("#own-rulings").hidden = switches.every(({ usual }) => !usual.hidden);
}

showReadings();
for (const event of ["storage", "pageshow"]) addEventListener(event, showReadings);
Object.assign(document.querySelector("#print"), { hidden: false, onclick: () => print() });
