// The `Output` widget, which each Jupyter front end has to supply. It draws as the book's pages do.

const element = (name, properties) => Object.assign(document.createElement(name), properties);

export function problem({ ename, evalue }) {
  const alert = element("div", { className: "sk-alert", textContent: [ename, evalue].filter(Boolean).join(": ") });
  alert.setAttribute("role", "alert");
  return alert;
}

// As `render/outputs.py` does for saved results: a carriage return or a backspace writes over the line.
function overwritten(line) {
  let shown = "";
  let cursor = 0;
  for (const piece of line.split(/([\r\b])/)) {
    if (piece === "\r") cursor = 0;
    else if (piece !== "\b") shown = shown.slice(0, cursor) + piece + shown.slice((cursor += piece.length));
    else if (cursor) shown = shown.slice(0, --cursor) + shown.slice(cursor + 1);
  }
  return shown;
}

const onScreen = (text) => text.replace(/\x1b\[[\d;?]*[A-Za-z]/g, "").split("\n").map(overwritten).join("\n");

// One output for each run of printing, and none for warnings.
function merged(outputs) {
  const kept = [];
  for (const output of outputs.filter(({ name }) => name !== "stderr")) {
    if (output.name && kept.at(-1)?.name) kept.push({ ...output, text: kept.pop().text + output.text });
    else kept.push(output);
  }
  return kept;
}

function draw(output) {
  if (output.output_type === "error") return problem(output);
  const data = output.data ?? { "text/plain": output.text };
  const html = data["text/html"] ?? data["image/svg+xml"];
  if (html) return element("div", { innerHTML: html });
  const picture = ["image/png", "image/jpeg", "image/gif"].find((kind) => kind in data);
  if (picture) return element("img", { src: `data:${picture};base64,${data[picture]}`, alt: "" });
  if ("application/json" in data) return element("pre", { textContent: JSON.stringify(data["application/json"], null, 2) });
  return data["text/plain"] ? element("pre", { textContent: onScreen(data["text/plain"]) }) : "";
}

export function outputClasses({ base }, attach, VIEW) {
  class OutputModel extends base.DOMWidgetModel {
    defaults() {
      return { ...super.defaults(), outputs: [], msg_id: "" };
    }

    // A message that the kernel sent inside `with output:`.
    take(type, { transient, ...content }) {
      this.state_change = this.state_change.then(() => {
        const waits = type === "clear_output" && content.wait;
        if (!waits) this.#add(type, content, transient?.display_id);
        this.clearsNext = waits;
      });
    }

    #add(output_type, content, displayId) {
      let outputs = this.clearsNext ? [] : [...this.get("outputs")];
      const metadata = { ...content.metadata, displayId };
      if (output_type === "clear_output") outputs = [];
      else if (output_type === "update_display_data") {
        outputs = outputs.map((old) => (old.metadata?.displayId === displayId ? { ...old, data: content.data } : old));
      } else outputs.push({ output_type, ...content, ...(displayId && { metadata }) });
      this.set("outputs", merged(outputs));
      this.save_changes();
    }
  }

  class OutputView extends base.DOMWidgetView {
    render() {
      this.drawn = [];
      this.el.classList.add("jupyter-widgets", "widget-output");
      this.el.setAttribute("aria-live", "polite");
      this.listenTo(this.model, "change:outputs", this.redraw);
      this.redraw();
    }

    // What has not changed stays, with the focus that may be in it.
    redraw() {
      const outputs = merged(this.model.get("outputs"));
      const texts = outputs.map((output) => JSON.stringify(output));
      const changed = this.drawn.findIndex(({ text }, place) => text !== texts[place]);
      if (changed >= 0) this.forget(changed);
      for (const output of outputs.slice(this.drawn.length)) {
        const box = this.el.appendChild(element("div"));
        const id = output.data?.[VIEW]?.model_id;
        if (!id) box.append(draw(output));
        this.drawn.push({ text: texts[this.drawn.length], box, view: id && this.nest(id, box) });
      }
    }

    async nest(id, box) {
      const view = await this.create_child_view(await this.model.widget_manager.get_model(id));
      await this.displayed;
      if (box.isConnected) attach(view, box);
      return view;
    }

    forget(from) {
      for (const { box, view } of this.drawn.splice(from)) {
        box.hidden = true;
        if (view) view.then((child) => child.remove()).finally(() => box.remove());
        else box.remove();
      }
    }

    remove() {
      this.forget(0);
      return super.remove();
    }
  }

  return { OutputModel, OutputView };
}
