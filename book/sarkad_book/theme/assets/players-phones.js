// The arbiter's end of the relay, and the part of the Players tab that invites phones.
import { keepInTouch, randomName } from "./players-relay.js";

const book = new URL("..", location.href).pathname;
const KEY = /^[0-9a-f]{32}$/;
// Keys given up. The server forgets them when it restarts, so each connection repeats them.
const MOST_ENDED = 32;

// The secret that the players' address comes from. It is in no backup: it belongs to this browser.
function keyring(place) {
  let unsaved = null;
  return {
    read() {
      try {
        const { key, ended, root } = unsaved ?? JSON.parse(localStorage.getItem(place));
        const sound = Object.entries(ended).filter(([old]) => KEY.test(old));
        return { key: KEY.test(key) ? key : null, ended: Object.fromEntries(sound.slice(-MOST_ENDED)), root };
      } catch {
        return { key: null, ended: {} };
      }
    },
    write(changes) {
      const kept = { ...this.read(), ...changes };
      try {
        localStorage.setItem(place, JSON.stringify(kept));
        unsaved = null;
      } catch {
        unsaved = kept;
      }
    },
  };
}

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text.textContent);
  } catch {
    // There is no clipboard API on a plain http address.
    getSelection().selectAllChildren(text);
    if (!document.execCommand("copy")) return;
  }
  button.textContent = button.dataset.done;
}

const hostOf = ({ url }) => new URL(url).host;

function drawCode(island, codes, root) {
  const part = (name) => island.querySelector(`[data-phones=${name}]`);
  const code = codes.find((each) => hostOf(each) === root) ?? codes[0];
  const hosts = codes.map(hostOf);
  if ([...part("root").options].map(({ value }) => value).join() !== hosts.join()) {
    part("root").replaceChildren(...hosts.map((host) => new Option(host, host)));
  }
  part("root").value = hostOf(code);
  part("roots").hidden = codes.length < 2;
  if (part("address").textContent === code.url) return;
  part("address").textContent = code.url;
  part("copy").textContent = part("copy").dataset.label;
  part("code").setAttribute("viewBox", `0 0 ${code.size} ${code.size}`);
  part("code").querySelector("path").setAttribute("d", code.path);
}

export function attach(table) {
  if (!table.served) return;
  const { form, signal } = table;
  const place = `sarkad-phones${book}#${table.system}`;
  const ring = keyring(place);
  // `state` names what the island shows; `view` is undefined until the table has spoken.
  let now = { state: "connecting" };
  let relay, island, view, key;
  let usedAt = document.hidden ? 2 : Date.now();
  let connection = 0;

  function show(changes) {
    now = { ...now, ...changes };
    if (!island) return;
    for (const each of island.querySelectorAll("[data-when]")) each.hidden = !each.dataset.when.split(" ").includes(now.state);
    island.querySelector("[data-phones=too-large]").hidden = !now.tooLarge;
    island.querySelector("[data-phones=manage]").hidden = !key || now.state === "unreachable";
    island.querySelector("[data-phones=count]").textContent = now.phones ?? 0;
    if (now.state === "open") drawCode(island, now.codes, ring.read().root);
  }

  // Of the arbiter's tabs, the server follows the last used among those with a fight to show.
  const claim = () => now.state === "open" && relay.send({ type: "used", at: view ? usedAt : Number(view === null) });

  function publish() {
    // Another tab may have revoked this key, and the news not have come yet.
    if (ring.read().key !== key) return connect();
    if (!now.leading || view === undefined) return;
    if (now.tooLarge) show({ tooLarge: false });
    relay.send({ type: "view", view });
  }

  function hear(message) {
    if (message.type === "codes") {
      show({ state: "open", codes: message.codes });
      claim();
    } else if (message.type === "room") {
      const promoted = message.leading && !now.leading;
      show({ phones: message.phones, leading: message.leading });
      if (promoted) publish();
    } else if (message.type === "proposal") table.propose(message.line, { ticket: [connection, message.id] });
    else if (message.type === "too-large") show({ tooLarge: true });
  }

  function lost(said) {
    const ended = said === "revoked" || said === "stopped";
    if (ended && ring.read().key === key) ring.write({ key: null, ended: { ...ring.read().ended, [key]: said } });
    if (ended) return connect();
    if (said === "idle") relay.close();
    // A machine may yet join a network, but asking again is only worth it for someone who shares.
    if (said === "unreachable" && !key) relay.close();
    show({ state: said ?? "lost", leading: false });
  }

  function connect() {
    relay?.close();
    ({ key } = ring.read());
    show({ state: "connecting", leading: false, phones: 0 });
    const hello = () => {
      connection++;
      return { key, ended: ring.read().ended, lang: table.lang };
    };
    relay = keepInTouch("table", { hello, hear, lost });
  }

  function changeKey(next, ending) {
    const kept = ring.read();
    ring.write({ key: next, ended: kept.key ? { ...kept.ended, [kept.key]: ending } : kept.ended });
    connect();
    // The button that was pressed is gone.
    island.querySelector("details").open = false;
    island.firstElementChild.focus({ preventScroll: true });
  }

  table.onView((shared) => {
    const had = view === undefined ? undefined : Boolean(view);
    ({ view } = shared);
    if (!relay) return;
    publish();
    if (had !== Boolean(view)) claim();
  });

  table.onIsland("phones", (drawn) => {
    const part = (name) => drawn.querySelector(`[data-phones=${name}]`);
    part("start").onclick = () => (ring.read().key ? connect() : changeKey(randomName()));
    part("revoke").onclick = () => changeKey(randomName(), "revoked");
    part("stop").onclick = () => changeKey(null, "stopped");
    part("copy").onclick = () => copy(part("address"), part("copy"));
    part("root").onchange = ({ target }) => {
      ring.write({ root: target.value });
      show();
    };
    enter(drawn);
  });

  function enter(drawn) {
    island = drawn;
    if (relay) show();
    else connect();
  }

  function answer({ detail: { ticket, refusal } }) {
    if (ticket?.[0] === connection) relay.send({ type: "answer", id: ticket[1], accepted: !refusal, reason: refusal });
  }

  function used() {
    usedAt = Date.now();
    if (!now.leading) claim();
  }

  form.addEventListener("sarkad-island", ({ target }) => target.matches("[data-players=phones]:has(.phones)") && enter(target), { signal });
  form.addEventListener("sarkad-verdict", answer, { signal });
  for (const type of ["pointerdown", "keydown", "input"]) form.addEventListener(type, used, { signal, capture: true });
  addEventListener("storage", (event) => [place, null].includes(event.key) && ring.read().key !== (key ?? null) && connect(), { signal });
  signal.addEventListener("abort", () => relay?.close());
  // A table that has never invited a phone opens no socket.
  if (ring.read().key || Object.keys(ring.read().ended).length) connect();
}
