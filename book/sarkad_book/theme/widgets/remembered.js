// What the reader set on stock controls lasts as long as the tab, and is set again on a new kernel.

const SET_BY_READERS = ["value", "index", "selected_index"];
const NEVER_KEPT = ["PasswordModel", "FileUploadModel"];
// With storage blocked, these alone outlive a kernel.
const pages = new Map();

function stored(key) {
  try {
    return [...JSON.parse(pages.get(key) ?? sessionStorage.getItem(key))].filter(Array.isArray);
  } catch {
    return [];
  }
}

export class Remembered {
  // By model id, which is new on each run. Between runs, a control is known by its rank and kind.
  #controls = new Map();
  #touched = new Map();
  #restored = false;

  constructor(name, signal) {
    this.key = `sarkad${new URL("..", location.href).pathname}@widgets.${name}`;
    addEventListener("pagehide", () => this.keep(), { signal });
    // A phone may discard a hidden tab without another word.
    document.addEventListener("visibilitychange", () => document.hidden && this.keep(), { signal });
  }

  add(id, state, promise) {
    const trait = SET_BY_READERS.find((each) => each in state);
    if (!trait || NEVER_KEPT.includes(state._model_name)) return;
    const control = { trait, promise, name: `${this.#controls.size} ${state._model_name}` };
    promise.then((model) => (control.model = model));
    this.#controls.set(id, control);
  }

  // In the order of their last change, since one control may set the choices of another.
  note(id, state) {
    const control = this.#controls.get(id);
    if (!control || !(control.trait in state)) return;
    this.#touched.delete(id);
    this.#touched.set(id, control);
  }

  keep() {
    if (!this.#restored) return;
    const values = [...this.#touched.values()].map(({ name, trait, model }) => [name, model.serialize({ [trait]: model.get(trait) })[trait]]);
    pages.set(this.key, JSON.stringify(values));
    try {
      sessionStorage.setItem(this.key, pages.get(this.key));
    } catch {
      // Then they last for this page.
    }
  }

  // `quiet` resolves once the kernel has answered.
  async restore(quiet) {
    const values = stored(this.key);
    // A value that kills the kernel must not kill the next one too.
    this.#restored = true;
    this.keep();
    this.#restored = false;
    for (const [name, value] of values) {
      const [id, control] = [...this.#controls].find(([, each]) => each.name === name) ?? [];
      if (!control) continue;
      const model = await control.promise;
      model.set(await model.constructor._deserialize_state({ [control.trait]: value }, model.widget_manager));
      model.save_changes();
      this.note(id, { [control.trait]: value });
      await quiet();
    }
    this.#restored = true;
  }
}
