// Brings a page's calculators to life on a Voila kernel, and on a new one if that kernel dies.
// Each calculator is one ipywidgets model, so a few Jupyter messages replace Voila's front end.
import { announce, findPanels } from "./book.js";

const HEARTBEAT_MS = 2000;
const BEATS_MISSED = 4;
const RETRY_MS = 1500;
const MOST_RETRY_MS = 10000;

const panels = findPanels();
const notebook = `${document.documentElement.lang}/${document.querySelector("article").dataset.chapter}.ipynb`;
const unique = () => Math.random().toString(36).slice(2);
let kernel = null;
let socket = null;
let leaving = false;

function shutDown() {
  if (!kernel) return;
  const form = new FormData();
  form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
  navigator.sendBeacon(`/voila/api/shutdown/${kernel}`, form);
  kernel = null;
}

// Voila streams its answer: the kernel's id comes first, so it can be shut down if the reader leaves.
async function startKernel() {
  const response = await fetch(`/voila/live/${notebook}`);
  if (!response.ok) throw new Error(`Voila answered ${response.status}`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    text += chunk.value;
    kernel ??= text.match(/id="kernel" value="([\w-]+)"/)?.[1];
  }
  return [...text.matchAll(/class="widget" value="(\w*)"/g)].map((match) => match[1]);
}

// Resolves when the kernel stops answering.
function converse(widgets) {
  const session = unique();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/kernels/${kernel}/channels?session_id=${session}`);
  const send = (msg_type, content) => {
    const header = { msg_id: unique(), msg_type, session, username: "", version: "5.3", date: new Date().toISOString() };
    socket.send(JSON.stringify({ header, parent_header: {}, metadata: {}, content, channel: "shell" }));
  };
  let heart;
  let missed = 0;
  return new Promise((lost) => {
    socket.onclose = lost;
    socket.onopen = () => {
      announce("live");
      panels.forEach((panel, place) =>
        panel.connect((content) => send("comm_msg", { comm_id: widgets[place], data: { method: "custom", content } })),
      );
      heart = setInterval(() => (++missed > BEATS_MISSED ? lost() : send("kernel_info_request", {})), HEARTBEAT_MS);
    };
    socket.onmessage = ({ data }) => {
      const { header, content } = JSON.parse(data);
      missed = 0;
      if (header.msg_type === "status" && ["dead", "restarting"].includes(content.execution_state)) lost();
      if (content.data?.method === "custom") panels[widgets.indexOf(content.comm_id)]?.receive(content.data.content);
    };
  }).finally(() => {
    clearInterval(heart);
    socket.onmessage = null;
    socket.close();
  });
}

async function keepAlive() {
  announce("starting");
  for (let wait = 0; !leaving; await new Promise((done) => setTimeout(done, wait))) {
    try {
      const widgets = await startKernel();
      if (widgets.length !== panels.length || widgets.includes("")) {
        shutDown();
        return announce("failed");
      }
      await converse(widgets);
      wait = RETRY_MS;
    } catch {
      wait = Math.min(wait + RETRY_MS, MOST_RETRY_MS);
    }
    if (leaving) return;
    announce("lost");
    for (const panel of panels) panel.disconnect();
    shutDown();
  }
}

if (panels.length) {
  addEventListener("pagehide", () => {
    leaving = true;
    socket?.close();
    shutDown();
  });
  // A page brought back by the back button has no kernel any more.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  keepAlive();
}
