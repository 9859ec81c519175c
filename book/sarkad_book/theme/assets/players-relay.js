// A socket to the server's relay that comes back by itself: after sleep, a silent cut or a restart.
const BEAT_MS = 2500;
// Beats are counted and not timed, because a hidden tab's timers are slowed down.
const BEATS_MISSED = 2;
const RETRY_MS = [300, 1000, 2000, 3000];

// `crypto.randomUUID` needs https.
export const randomName = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// `hello()` gives each connection's first message. `lost(status)` is told why the server hung up, if it said.
export function keepInTouch(end, { hello, hear, lost }) {
  const url = new URL(`../relay/${end}`, location.href).href.replace("http", "ws");
  const stop = new AbortController();
  let socket = null;
  let missed = 0;
  let failures = 0;
  let said, timer;

  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function drop() {
    hangUp();
    timer = setTimeout(connect, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
    lost(said);
  }

  function beat() {
    clearTimeout(timer);
    if (++missed > BEATS_MISSED) return drop();
    send({ type: "ping" });
    timer = setTimeout(beat, BEAT_MS);
  }

  function connect() {
    hangUp();
    [missed, said] = [0, undefined];
    socket = new WebSocket(url);
    socket.onopen = () => send({ type: "hello", ...hello() });
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      missed = 0;
      if (message.type === "bye") {
        said = message.status;
        return drop();
      }
      failures = 0;
      hear(message);
    };
    timer = setTimeout(beat, BEAT_MS);
  }

  // A socket that has slept looks open whether it is or not: it gets one beat to answer.
  function wake() {
    if (document.hidden) return;
    if (socket?.readyState !== WebSocket.OPEN) return connect();
    missed = BEATS_MISSED - 1;
    beat();
  }

  const { signal } = stop;
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", wake, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && wake(), { signal });
  addEventListener("pagehide", hangUp, { signal });
  connect();

  return {
    send,
    close() {
      stop.abort();
      hangUp();
    },
  };
}
