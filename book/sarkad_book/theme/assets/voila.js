// Brings a page's calculators to life on a Voila kernel, and on a new one if that kernel dies.
// Each calculator is one ipywidgets model: only a page with stock widgets loads Voila's front end.
import * as book from "./book.js";
import { showProgress } from "./notices.js";

const HEARTBEAT_MS = 2000;
const BEATS_MISSED = 4;
const RETRY_MS = 1500;
const MOST_RETRY_MS = 60000;
// Asking a server that is away or full costs it no kernel.
const ASK_AGAIN_MS = 4000;
// A kernel that lasted this long was sound, so the next one is started without delay.
const SOUND_MS = 60000;
const MOST_SOCKETS_REFUSED = 3;

const root = new URL("..", location.href);
const { announce } = book;
const panels = book.findPanels();
const whole = Boolean(document.querySelector("#notebook"));
const frontEnd = whole && import(`${root}widgets/served.js`).catch(console.error);
const notebook = `${document.querySelector("article").lang}/${document.querySelector("article").dataset.chapter}.ipynb`;
const unique = () => Math.random().toString(36).slice(2);
let kernel = null;
let socket = null;
let leaving = false;
let socketsRefused = 0;
let backOff = RETRY_MS;

function shutDown() {
  if (!kernel) return;
  const form = new FormData();
  form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
  navigator.sendBeacon(`${root}voila/api/shutdown/${kernel}`, form);
  kernel = null;
}

// Voila streams its answer: the kernel's id comes first, so it can be shut down if the reader leaves.
async function readWidgets(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    text += chunk.value;
    kernel ??= text.match(/id="kernel" value="([\w-]+)"/)?.[1];
    const made = text.split('class="widget"').length - 1;
    if (kernel) showProgress("preparing", whole ? 0 : made / panels.length);
  }
  return [...text.matchAll(/class="widget" value="([\w ]*)"/g)].map((match) => match[1].split(" "));
}

// Resolves when the kernel dies or the server stops answering.
function converse(widgets, shown, stock) {
  const session = unique();
  socket = new WebSocket(`${root.href.replace("http", "ws")}api/kernels/${kernel}/channels?session_id=${session}`);
  socket.binaryType = "arraybuffer";
  const send = (msg_type, content, { metadata = {}, buffers = [] } = {}) => {
    const header = { msg_id: unique(), msg_type, session, username: "", version: "5.3", date: new Date().toISOString() };
    const message = { header, parent_header: {}, metadata, content, channel: "shell" };
    socket.send(buffers.length ? stock.pack(message, buffers) : JSON.stringify(message));
    return header.msg_id;
  };
  const stage = stock?.open(send, book);
  let heart;
  // Beats since the server last spoke, and since the kernel did. Only the first means a loss.
  let missed = 0;
  let silent = 0;
  socketsRefused++;
  return new Promise((lost) => {
    const beat = () => {
      if (++missed > BEATS_MISSED) return lost();
      socket.send("alive?");
      if (silent++ === 0) send("kernel_info_request", {});
      if (silent > BEATS_MISSED && missed === 1) announce("busy");
    };
    socket.onclose = lost;
    socket.onopen = () => {
      socketsRefused = 0;
      announce("live");
      panels.forEach((panel, place) =>
        panel.connect((content) => send("comm_msg", { comm_id: widgets[place], data: { method: "custom", content } })),
      );
      heart = setInterval(beat, HEARTBEAT_MS);
      stage?.load().then(() => stage.show(shown));
    };
    socket.onmessage = ({ data }) => {
      if (typeof data !== "string" && !stock) return;
      const message = typeof data === "string" ? JSON.parse(data) : stock.unpack(data);
      const { header, content } = message;
      missed = 0;
      if (header.msg_type === "alive") return;
      if (silent > BEATS_MISSED) announce("live");
      silent = 0;
      if (header.msg_type === "status" && ["dead", "restarting"].includes(content.execution_state)) lost();
      if (content.data?.method === "custom") panels[widgets.indexOf(content.comm_id)]?.receive(content.data.content);
      stage?.receive(message);
    };
  }).finally(() => {
    clearInterval(heart);
    stage?.close();
    socket.onmessage = null;
    socket.close();
  });
}

// One try at a kernel. Resolves, when it is over, to what #status should say.
async function attempt() {
  showProgress("asking");
  // The server starts a kernel only for the book's pages, whatever policy a proxy has set.
  const response = await fetch(`${root}voila/live/${notebook}${whole ? "?whole" : ""}`, { referrerPolicy: "origin" }).catch(() => null);
  if (response?.status === 403) return "refused";
  if (response?.status === 404) return "failed";
  if (response?.status === 503 && response.headers.has("Retry-After")) return "full";
  if (!response || [502, 503].includes(response.status)) return "away";
  const cells = response.ok && (await readWidgets(response).catch(() => null));
  if (!cells) return "lost";
  // The server runs a cell of its own ahead of a whole notebook.
  const shown = (rank) => cells[rank + 1];
  const widgets = (whole ? panels.map(({ form }) => shown(Number(form.dataset.code))) : cells).map((ids) => ids?.at(-1));
  const stock = whole ? await frontEnd : null;
  if (widgets.length !== panels.length || !widgets.every(Boolean) || (whole && !stock)) return "failed";
  const opened = performance.now();
  showProgress("connecting");
  await converse(widgets, shown, stock);
  if (socketsRefused >= MOST_SOCKETS_REFUSED) return "refused";
  if (!socketsRefused && performance.now() - opened > SOUND_MS) backOff = RETRY_MS;
  return "lost";
}

async function keepAlive() {
  announce("starting");
  while (!leaving) {
    const end = await attempt();
    if (leaving) return;
    announce(end === "away" ? "lost" : end);
    for (const panel of panels) panel.disconnect(end === "failed" || end === "refused");
    shutDown();
    if (end === "failed" || end === "refused") return;
    await new Promise((done) => setTimeout(done, end === "lost" ? backOff : ASK_AGAIN_MS));
    if (end === "lost") backOff = Math.min(2 * backOff, MOST_RETRY_MS);
  }
}

if (panels.length || whole) {
  addEventListener("pagehide", () => {
    leaving = true;
    socket?.close();
    shutDown();
  });
  // A page brought back by the back button has no kernel any more.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  keepAlive();
}
