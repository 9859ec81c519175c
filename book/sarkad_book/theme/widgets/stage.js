// A page's stock widgets, drawn by Jupyter's own front end, for as long as one kernel lives.
// `jupyter` is that front end: { base, ManagerBase, modules }, the last by their npm name.
import { nameControls } from "./naming.js";
import { outputClasses, problem } from "./outputs.js";
import { Remembered } from "./remembered.js";

export const VIEW = "application/vnd.jupyter.widget-view+json";
const OUTPUTS = ["stream", "display_data", "execute_result", "update_display_data", "error", "clear_output"];

// Resolves once the book's look for the widgets has loaded.
export const styled = new Promise((onload, onerror) => {
  const href = new URL("widgets.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
});

// JSON has no infinity, so a kernel sends these words in its place.
const UNBOUNDED = new Map([["inf", Infinity], ["-inf", -Infinity], ["nan", NaN]]);

function restoreNumbers(state) {
  for (const key of ["min", "max", "value"]) if (UNBOUNDED.has(state[key])) state[key] = UNBOUNDED.get(state[key]);
}

// A channel to one widget. Its model is built asynchronously, so messages may have to wait for it.
class Comm {
  #waiting = [];
  #listener = null;
  closed = () => {};

  constructor(post, comm_id, target_name) {
    Object.assign(this, { post, comm_id, target_name });
  }

  open(data, callbacks, metadata, buffers) {
    return this.post("comm_open", { comm_id: this.comm_id, target_name: this.target_name, data }, { callbacks, metadata, buffers });
  }

  send(data, callbacks, metadata, buffers) {
    return this.post("comm_msg", { comm_id: this.comm_id, data }, { callbacks, metadata, buffers });
  }

  close(data = {}) {
    return this.post("comm_close", { comm_id: this.comm_id, data }, {});
  }

  on_close(listener) {
    this.closed = listener;
  }

  on_msg(listener) {
    this.#listener = listener;
    queueMicrotask(() => this.#waiting.splice(0).forEach(listener));
  }

  hear(message) {
    if (this.#listener && !this.#waiting.length) this.#listener(message);
    else this.#waiting.push(message);
  }
}

// The book's own panels are drawn by the page's `panel.js`, which knows its rulings and storage.
function panelClasses({ base }, addPanel, restored) {
  let count = 0;
  class PanelView extends base.DOMWidgetView {
    render() {
      const { model } = this;
      // Numbered apart from the panels that stand alone, and alike on each visit.
      const view = `calculator-${100 + ++count}`;
      this.el.innerHTML = `<form class="sk-panel" id="${view}"><fieldset disabled>${model.get("preview")}</fieldset></form>`;
      this.el.classList.add("sk-nested");
      Object.assign(this.el.firstChild.dataset, { state: "preview", panel: model.get("_kind"), watches: model.get("watches").join(" ") });
      this.panel = addPanel(this.el.firstChild);
      this.listenTo(model, "msg:custom", (reply) => (reply.view ?? view) === view && this.panel.receive(reply));
      // Last, or a stock control that is set again could overwrite what the reader typed here.
      restored.then(() => this.removed || this.panel.connect((event) => model.send({ ...event, view })));
    }

    remove() {
      this.removed = true;
      this.panel.close();
      return super.remove();
    }
  }
  return { PanelModel: base.DOMWidgetModel, PanelView };
}

// `send` takes a Jupyter message's type, content and { metadata, buffers }, and returns its id.
export function openStage(jupyter, send, { addPanel, closePanels, openSharedLink }) {
  const Lumino = Object.getPrototypeOf(jupyter.base.JupyterLuminoWidget);
  const { words, formulas, name } = document.querySelector("#notebook").dataset;
  const slots = [...document.querySelectorAll(".sk-widget:not([data-state=frozen])")];
  const comms = new Map();
  const asked = new Map();
  const decimals = new Set();
  // For each request, the `Output` widgets that are catching what it prints, the innermost last.
  let catching = [];
  const panels = [];
  const stop = new AbortController();
  const remembered = new Remembered(name, stop.signal);
  let active = slots[0];
  let whenQuiet = [];
  let onRestored;
  const restored = new Promise((done) => (onRestored = done));

  function post(type, content, { callbacks, ...rest }) {
    if (stop.signal.aborted) return "";
    if (content.data?.method === "update") remembered.note(content.comm_id, content.data.state);
    const id = send(type, content, rest);
    asked.set(id, callbacks);
    showBusy();
    return id;
  }

  function showBusy() {
    for (const slot of slots) slot.setAttribute("aria-busy", asked.size > 0);
    if (!asked.size) for (const done of whenQuiet.splice(0)) done();
  }

  // Models apply what they hear in later tasks, and may then have more to say.
  async function quiet() {
    do {
      if (asked.size) await new Promise((done) => whenQuiet.push(done));
      await new Promise((done) => setTimeout(done));
    } while (asked.size);
  }

  const comm = (id, target) => comms.set(id, new Comm(post, id, target)).get(id);
  const attach = (view, element) => Lumino.attach(view.luminoWidget, element);
  const modules = {
    ...jupyter.modules,
    "@jupyter-widgets/output": outputClasses(jupyter, attach, VIEW),
    sarkad: panelClasses(jupyter, (form) => panels[panels.push(addPanel(form)) - 1], restored),
  };

  class Manager extends jupyter.ManagerBase {
    async loadClass(className, module) {
      const exports = await (typeof modules[module] === "function" ? modules[module]() : modules[module]);
      if (!exports?.[className]) throw new Error(`${module} has no ${className} here`);
      return exports[className];
    }

    new_model(options, state = {}) {
      if ("_kind" in state && "watches" in state) {
        options = { ...options, model_module: "sarkad", model_name: "PanelModel" };
        state = { ...state, _view_module: "sarkad", _view_name: "PanelView" };
      }
      if (options.model_name.includes("Float")) {
        decimals.add(options.model_id);
        restoreNumbers(state);
        // A track cannot be drawn without two ends.
        if (state._view_name === "FloatSliderView" && state.max - state.min === Infinity) state._view_name = "FloatTextView";
      }
      const model = super.new_model(options, state);
      remembered.add(options.model_id, state, model);
      return model;
    }

    async _create_comm(target, id = jupyter.base.uuid(), data, metadata, buffers) {
      const made = comm(id, target);
      if (data || metadata) made.open(data, undefined, metadata, buffers);
      return made;
    }

    _get_comm_info() {
      return new Promise((resolve) => {
        this.commsListed = resolve;
        send("comm_info_request", { target_name: this.comm_target_name }, {});
      });
    }
  }
  const manager = new Manager();

  function follow(id, { method, state }) {
    if (method !== "update" || !("msg_id" in state)) return;
    catching = catching.filter((each) => each.id !== id);
    if (state.msg_id) catching.push({ id, request: state.msg_id });
  }

  // Returns whether the message was for a widget, and not the output of a cell.
  function receive(message) {
    const { header, content, parent_header: { msg_id: request } = {} } = message;
    const type = header.msg_type;
    if (stop.signal.aborted) return true;
    if (type === "comm_open" && content.target_name === manager.comm_target_name) {
      manager.handle_comm_open(comm(content.comm_id, content.target_name), message);
    } else if (type === "comm_msg") {
      follow(content.comm_id, content.data);
      if (decimals.has(content.comm_id)) restoreNumbers(content.data.state ?? {});
      comms.get(content.comm_id)?.hear(message);
    } else if (type === "comm_close") comms.get(content.comm_id)?.closed(message);
    else if (type === "comm_info_reply") manager.commsListed?.(content.comms);
    else if (type === "status" && asked.has(request)) {
      const callbacks = asked.get(request);
      if (content.execution_state === "idle") asked.delete(request);
      callbacks?.iopub?.status?.(message);
      showBusy();
    } else if (OUTPUTS.includes(type)) {
      const catcher = catching.findLast((each) => each.request === request);
      if (catcher) manager.get_model(catcher.id).then((output) => output.take(type, content));
      else if (type === "error" && asked.has(request)) complain(active, content);
      else return false;
    }
    return true;
  }

  function complain(slot, error) {
    slot.querySelector(":scope > .sk-alert")?.remove();
    slot.append(problem(error));
  }

  // `shown(rank)` gives the model ids that a code cell displayed.
  async function show(shown) {
    const models = await Promise.all(
      slots.map(({ dataset }) => {
        const id = shown(Number(dataset.code))?.[dataset.view];
        return id && manager.has_model(id) ? manager.get_model(id).catch(console.error) : null;
      }),
    );
    for (const [place, slot] of slots.entries()) {
      const view = models[place] && (await manager.create_view(models[place]).catch(console.error));
      if (stop.signal.aborted) return;
      if (view) {
        slot.replaceChildren();
        attach(view, slot);
        nameControls(slot, { words: JSON.parse(words), formulas: JSON.parse(formulas) }, stop.signal);
      } else complain(slot, { evalue: JSON.parse(words).failed });
      const begin = () => {
        active = slot;
        slot.querySelector(":scope > .sk-alert")?.remove();
      };
      // Not on the way down: the page would move under the finger.
      for (const type of view ? ["click", "input", "keydown"] : []) slot.addEventListener(type, begin, { capture: true, signal: stop.signal });
      slot.addEventListener("pointerdown", () => (active = slot), { capture: true, signal: stop.signal });
    }
    await remembered.restore(quiet);
    if (stop.signal.aborted) return;
    onRestored();
    for (const [place, slot] of slots.entries()) {
      slot.inert = false;
      slot.dataset.state = models[place] ? "live" : "failed";
    }
    openSharedLink();
  }

  // No control may sit, live, beside a result that no longer follows it.
  function close() {
    if (stop.signal.aborted) return;
    remembered.keep();
    stop.abort();
    closePanels(panels);
    manager.disconnect?.();
    for (const slot of slots.filter(({ dataset }) => dataset.state === "live")) {
      slot.inert = true;
      slot.dataset.state = "lost";
    }
  }

  return { receive, show, close, load: () => manager._loadFromKernel() };
}
