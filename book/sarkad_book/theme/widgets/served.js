// Voila's own front end, with whatever widget packages are installed beside it.
// Its modules are used without its application, which would take the whole page and its kernel.
import { openStage, styled } from "./stage.js";

const root = new URL("..", location.href);
const MANAGER = "@jupyter-widgets/jupyterlab-manager";

const run = (src) =>
  new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));

// The modules that Voila shares with its extensions.
async function sharedModules() {
  const config = { fullStaticUrl: `${root}voila/static`, fullLabextensionsUrl: `${root}voila/labextensions`, baseUrl: root.pathname };
  const options = { id: "jupyter-config-data", type: "application/json", textContent: JSON.stringify(config) };
  document.head.append(Object.assign(document.createElement("script"), options));
  // Voila starts its application when the page loads, so it must come too late for that.
  if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", () => setTimeout(done)));
  await run(`${root}voila/static/voila.js`);
  const webpack = await new Promise((done) => self.webpackChunk_JUPYTERLAB_CORE_OUTPUT.push([["sarkad"], {}, done]));
  await webpack.I("default");
  return webpack.S.default;
}

async function frontEnd() {
  const [shared, extensions] = await Promise.all([sharedModules(), fetch(`${root}voila/extensions.json`).then((answer) => answer.json())]);
  const join = async ({ name, load }) => {
    await run(`${root}voila/labextensions/${name}/${load}`);
    await self._JUPYTERLAB[name].init(shared);
  };
  await Promise.allSettled(extensions.map(join));
  const take = async (name) => {
    const versions = Object.values(shared[name]);
    return (await (versions.find(({ loaded }) => loaded) ?? versions[0]).get())();
  };
  const modules = {};
  const plugins = async ({ name, extension }) => [(await self._JUPYTERLAB[name].get(extension))().default].flat();
  const all = await Promise.allSettled(extensions.filter(({ extension }) => extension).map(plugins));
  const [base, { LabWidgetManager }] = await Promise.all([take("@jupyter-widgets/base"), take(MANAGER)]);
  const registry = { registerWidget: ({ name, exports }) => (modules[name] = exports) };
  const addsWidgets = (plugin) => plugin?.requires?.length === 1 && plugin.requires[0].name === base.IJupyterWidgetRegistry.name;
  await Promise.allSettled(all.flatMap(({ value = [] }) => value.filter(addsWidgets)).map(async (plugin) => plugin.activate({}, registry)));
  await styled;
  return { base, ManagerBase: Object.getPrototypeOf(LabWidgetManager), modules };
}

const jupyter = await frontEnd();
export const open = (send, page) => openStage(jupyter, send, page);

// A message with buffers is one binary frame: how many parts, where each starts, then the parts.
export function pack(message, buffers) {
  const parts = [new TextEncoder().encode(JSON.stringify(message)), ...buffers];
  const table = new DataView(new ArrayBuffer(4 * (parts.length + 1)));
  table.setUint32(0, parts.length);
  parts.reduce((start, part, place) => (table.setUint32(4 * (place + 1), start), start + part.byteLength), table.byteLength);
  return new Blob([table, ...parts]);
}

export function unpack(frame) {
  const table = new DataView(frame);
  const starts = Array.from({ length: table.getUint32(0) }, (_, place) => table.getUint32(4 * (place + 1)));
  const [text, ...buffers] = starts.map((start, place) => new DataView(frame.slice(start, starts[place + 1])));
  return { ...JSON.parse(new TextDecoder().decode(text)), buffers };
}
