// A static page's stock widgets. Their kernel is a Python of its own, in a second worker: the
// calculators' Python stays light, and a callback that never ends can be stopped.
import { jupyter } from "./jupyter.js";
import { openStage, styled, VIEW } from "./stage.js";

const MOST_RESTARTS = 3;
await styled;

let kernel = null;
let serial = 0;

// `site` gives `newWorker(options, onmessage)`, `become(state)`, and what a stage needs of the page.
export function open(site) {
  const notebook = JSON.parse(document.querySelector("#notebook").dataset.run);
  let stage = null;
  let restarts = 0;
  const unanswered = new Set();

  function send(msg_type, content, { metadata = {}, buffers = [] } = {}) {
    const header = { msg_type, msg_id: `request-${++serial}` };
    unanswered.add(header.msg_id);
    const bytes = buffers.map((each) => (ArrayBuffer.isView(each) ? new Uint8Array(each.buffer, each.byteOffset, each.byteLength) : new Uint8Array(each)));
    kernel.worker.postMessage({ message: JSON.stringify({ header, metadata, content }), buffers: bytes });
    return header.msg_id;
  }

  function run() {
    const own = (stage = openStage(jupyter, send, site));
    const shown = {};
    const request = send("run_request", notebook);
    let started = false;
    const hear = async ({ message: text, buffers }) => {
      const message = { ...JSON.parse(text), buffers: buffers.map((bytes) => new DataView(bytes.buffer)) };
      const { header, parent_header: parent, content } = message;
      // The last page's widgets may still have had something to say.
      if (!(started ||= parent.msg_id === request)) return;
      if (content.execution_state === "idle") unanswered.delete(parent.msg_id);
      if (!own.receive(message) && content.data?.[VIEW]) (shown[parent.code] ??= []).push(content.data[VIEW].model_id);
      if (header.msg_type !== "run_reply") return;
      await own.show((code) => shown[code]);
      if (stage === own) site.become("live");
    };
    kernel.hear = (data) =>
      hear(data).catch((error) => {
        console.error(error);
        if (stage === own) site.become("failed");
      });
  }

  function end() {
    kernel?.worker?.terminate();
    kernel = null;
    unanswered.clear();
  }

  function connect() {
    if (!kernel) {
      const own = (kernel = { live: false });
      own.worker = site.newWorker({ kernel: new URL("kernel.zip", import.meta.url).href }, (data) => {
        if (kernel !== own) return;
        if (data.message) own.hear?.(data);
        else if (data.state) {
          own.live = data.state === "live";
          (own.changed ?? (own.live ? () => {} : end))();
        }
      });
    }
    kernel.changed = () => {
      if (kernel.live) return run();
      const again = stage && restarts++ < MOST_RESTARTS;
      stage?.close();
      stage = null;
      end();
      site.become(again ? "lost" : "failed");
      if (again) connect();
    };
    if (kernel.live) run();
  }

  connect();
  return () => {
    stage?.close();
    stage = null;
    if (unanswered.size) end();
    else if (kernel) kernel.changed = kernel.hear = null;
  };
}
