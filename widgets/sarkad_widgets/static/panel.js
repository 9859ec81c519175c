// The browser side of a panel: it relays input to Python, draws the HTML that comes back, and
// keeps things in localStorage. It knows no rule. anywidget loads one module, so `host.script`
// puts each file imported here in the place of its import.
import "./gestures.js";
import { ENTRY } from "./archive.js";
import { announce, isIsland, keepIslands, lastSeen, surprise } from "./players.js";
import { Store, familyOf } from "./storage.js";
import { bringIntoView, followTurn, nextDie } from "./turn.js";
import { caretIn, fieldFor, holdButtons, markStale, putCaret, showValue } from "./waiting.js";

// ---- Drawing: patch the page in place, so that focus, carets and live regions survive.

const keyOf = (node) => `${node.nodeName}/${node.getAttribute?.("data-key") ?? ""}`;

function patchChildren(parent, fresh) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    const key = keyOf(child);
    spare.set(key, [...(spare.get(key) ?? []), child]);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const old = spare.get(keyOf(child))?.shift();
    return old ? patch(old, child) : child;
  });
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return old;
  }
  if (isIsland(old)) return old;
  // Whether a fold is open is the reader's business.
  const theirs = (name) => name === "open" && old.nodeName === "DETAILS";
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !theirs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !theirs(name)) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
  return old;
}

// A control that the reader has touched no longer follows its attributes by itself.
function syncControls(root) {
  const follow = (selector, property, attribute) => {
    for (const control of root.querySelectorAll(selector)) {
      if (control[property] !== control[attribute]) control[property] = control[attribute];
    }
  };
  follow("[type=radio], [type=checkbox]", "checked", "defaultChecked");
  follow("[type=text], textarea", "value", "defaultValue");
  follow("option[selected]", "selected", "defaultSelected");
}

// Each fold under a name: its key, and its rank among those with that key.
function foldsOf(form) {
  const ranks = {};
  return [...form.querySelectorAll("details")].map((fold) => {
    const key = keyOf(fold);
    ranks[key] = (ranks[key] ?? 0) + 1;
    return [`${key}/${ranks[key]}`, fold];
  });
}

// ---- Files and the clipboard

function download({ download: name, base64, type }) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const base64Of = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });

// Done here, not as an effect: browsers allow it only during the tap.
async function copy(box, button) {
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    // There is no clipboard API on a plain http address.
    box.select();
    if (!document.execCommand("copy")) return false;
  }
  button.textContent = button.dataset.copied;
  return true;
}

// ---- A panel

// JupyterLab closes a connection that carries a message of 10 MB.
const PART = 2_000_000;

// The kernel may be in another time zone.
function localTime() {
  const now = new Date();
  const ahead = -Math.round(now.getTimezoneOffset());
  const offset = new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16);
  return new Date(+now + ahead * 60_000).toISOString().replace("Z", (ahead < 0 ? "-" : "+") + offset);
}

export class Panel {
  #seq = 0;
  #drawn = 0;
  #writes = 0;
  #fetches = 0;
  #sent = new Map();
  #unanswered = null;
  #early = [];
  // Whether what is on show was drawn by the Python that will hear the next event.
  #live = false;
  // What the reader typed, and the links that they opened, while it was not.
  #queue = [];
  #news = new Map();
  #send = null;
  #stop = new AbortController();

  // `form` holds one fieldset, with the preview in it. `kept` is an earlier panel's `state`.
  constructor(form, { watches, page = null, book = "/", kept = {} }) {
    const { values = null, memo = null, unsaved = null, basis = {}, folds = null } = kept;
    Object.assign(this, { form, watches, page, values, memo, unsaved, basis, folds });
    Object.assign(this, { store: new Store(book), body: form.firstElementChild });
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal: this.#stop.signal });
    on(form, "submit", (event) => {
      event.preventDefault();
      // Enter can come before the reply that enables the button; Python checks the answer anyway.
      this.#pressed(form.querySelector("[data-default]"));
    });
    on(form, "keydown", (event) => {
      if (!event.target.matches("[role=button]") || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      this.#pressed(event.target);
    });
    on(form, "keydown", (event) => {
      if (!event.target.matches("[role=searchbox]") || event.key !== "Enter") return;
      // A search submits nothing: Enter goes on to what it has found.
      event.preventDefault();
      event.target.closest(".sk-picker")?.querySelector(".sk-matches button, [type=radio]")?.focus();
    });
    on(form, "input", ({ target }) => {
      // Or a phone's keyboard would cover the matches. In a turn's line, they open upwards.
      if (target.matches("[role=searchbox]:not(.sk-line *)") && matchMedia("(pointer: coarse)").matches) target.closest(".sk-picker")?.scrollIntoView();
    });
    on(form, "input", ({ target }) => this.#typed(target));
    on(form, "click", ({ target }) => this.#pressed(target.closest("button, [role=button]")));
    on(form, "sarkad-proposal", ({ detail: { line, ticket = null } }) => this.#deliver({ type: "proposal", line: String(line), ticket }));
    const reopen = () => this.#send && this.connect(this.#send);
    on(window, "storage", (event) => (event.key === null ? reopen() : this.#heard(this.store.news(event))));
    // A page that Back brings out of the browser's memory has missed the news.
    on(window, "pageshow", ({ persisted }) => persisted && reopen());
    on(window, "sarkad-store", ({ detail }) => detail.from !== this && this.#stored(detail.changes));
    if (page) this.#resume(kept);
  }

  // On a page of the book, the preview takes typing at once, from where the reader left off.
  #resume({ queue = [], caret = null }) {
    const { form } = this;
    const values = Object.entries(this.values ?? {}).map(([name, value]) => ({ name, value }));
    this.#queue = queue;
    this.body.disabled = false;
    holdButtons(form);
    this.#unfold(this.folds);
    for (const input of [...values, ...queue]) showValue(form, input);
    if (values.length || queue.length) markStale(form);
    putCaret(form, caret);
  }

  // The folds on show are as the reader left them; those kept from an earlier page may be yet to come.
  get #openFolds() {
    return { ...this.folds, ...Object.fromEntries(foldsOf(this.form).map(([name, fold]) => [name, fold.open])) };
  }

  #unfold(open) {
    for (const [name, fold] of open ? foldsOf(this.form) : []) fold.open = open[name] ?? fold.open;
  }

  // All that the reader would lose with the page, as JSON.
  get state() {
    const { values, memo, unsaved, basis } = this;
    const caret = this.#live ? null : caretIn(this.form);
    return { values, memo, unsaved, basis, folds: this.#openFolds, queue: this.#queue, caret };
  }

  connect(send) {
    this.#send = send;
    this.#sent.clear();
    this.#open();
    // A calculator's fields mean the same whatever it opens on, and whether or not they are drawn.
    if (this.form.matches("[data-calculator]")) this.#release(() => true);
    for (const event of this.#early.splice(0)) this.#post(event);
  }

  #open(fetched) {
    this.#unanswered = null;
    const { values, memo, unsaved, page, form } = this;
    // Unsaved work reopens on the keys that it was based on, then hears what became of them.
    const now = this.store.read(this.watches);
    const store = Object.fromEntries(Object.entries({ ...now, ...this.basis }).filter(([, value]) => value !== null));
    this.#post({ type: "open", uid: form.id, store, unsaved, values, memo, page, fetched });
    const moved = Object.keys(this.basis).filter((key) => now[key] !== store[key]);
    this.#stored(Object.fromEntries(moved.map((key) => [key, now[key] ?? null])));
  }

  // For what an address asks, which does not depend on what is on show: it waits for Python.
  press(name, value) {
    const event = { type: "press", name, value };
    if (this.#live) this.#post(event);
    // After a reload it is there already, ahead of what was typed over it.
    else if (!this.#queue.some((each) => each.name === name && each.value === value)) this.#enqueue(event);
  }

  #enqueue(event) {
    this.#queue = [...this.#queue.filter(({ type, name }) => type !== event.type || name !== event.name), event];
    markStale(this.form);
  }

  // Send what waited and `fits`. Says whether there was any.
  #release(fits) {
    const due = this.#queue.filter(fits);
    this.#queue = this.#queue.filter((event) => !due.includes(event));
    for (const { type, name, value } of due) {
      if (type === "set") this.#set(name, value);
      else this.#post({ type, name, value });
    }
    return due.length > 0;
  }

  #set(name, value) {
    this.values = { ...this.values, [name]: value };
    this.#post({ type: "set", name, value });
  }

  #deliver(event) {
    if (this.#send) this.#post(event);
    else this.#early.push(event);
  }

  // The fields still take typing, unless Python is gone `forGood`.
  disconnect(forGood = false) {
    this.#send = null;
    this.#live = false;
    this.body.disabled = forGood;
    holdButtons(this.form);
    if (this.#drawn !== this.#seq) markStale(this.form);
    this.form.removeAttribute("aria-busy");
    if (this.form.dataset.state === "live") this.form.dataset.state = "lost";
  }

  close() {
    this.#send = null;
    this.#stop.abort();
  }

  receive({ changed, seq, html, values, memo, effects }) {
    if (!this.#send) return;
    if (changed) return this.#post({ type: "draw" });
    const event = this.#sent.get(seq);
    this.#sent.delete(seq);
    for (const { fetch, again } of effects) if (fetch) this.#fetch(fetch, (again && event) || { type: "draw" });
    // A panel that wakes must not take the focus from a field.
    const typing = !this.#live && document.activeElement?.matches("input, select, textarea");
    // An older reply would put back what the reader has since typed over.
    if (seq === this.#seq && !this.#fetches) {
      Object.assign(this, { values, memo });
      const fresh = document.createElement("template");
      fresh.innerHTML = html;
      // What waited goes only to a field that is really there: a stored fight may have replaced the preview.
      if (!this.#release((each) => each.type === "press" || fieldFor(fresh.content, each))) this.#draw(fresh.content, seq);
    }
    for (const effect of effects) if (!(typing && effect.focus)) this.#carryOut(effect, seq);
    this.#showBusy();
  }

  #draw(fresh, seq) {
    const { form } = this;
    const [caret, folds] = [this.#live ? null : caretIn(form), this.folds && this.#openFolds];
    patchChildren(this.body, fresh);
    syncControls(this.body);
    followTurn(form);
    keepIslands(form);
    this.body.disabled = false;
    form.dataset.state = "live";
    this.#live = true;
    this.#drawn = seq;
    this.#unanswered = null;
    // Text that was typed in the preview waits for its field to come back. Nothing else does.
    this.#queue = this.#queue.filter(({ lasts }) => lasts);
    this.#unfold(folds);
    this.folds = null;
    for (const field of form.querySelectorAll("details:not([open]) [aria-invalid]")) field.closest("details").open = true;
    putCaret(form, caret);
  }

  #showBusy() {
    this.form.setAttribute("aria-busy", this.#drawn !== this.#seq || this.#writes > 0);
  }

  #post(event) {
    if (!this.#send) return;
    const send = (message) => this.#send({ ...message, now: localTime(), seq: ++this.#seq });
    const text = event.base64 || event.fetched ? JSON.stringify(event) : "";
    if (text.length <= PART) send(event);
    else {
      // In ASCII, so that no character is cut in two.
      const ascii = text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
      for (let at = 0; at < ascii.length; at += PART) {
        send({ type: "part", text: ascii.slice(at, at + PART), first: !at, last: at + PART >= ascii.length });
      }
    }
    this.#sent.set(this.#seq, event);
    this.#showBusy();
  }

  // Python lacked these entries, or with a header all of its own: send `event` again, with them.
  async #fetch(keys, event) {
    this.#fetches++;
    const { found, reached } = await this.store.entries(keys.map(familyOf));
    this.#fetches--;
    // What is not found is marked as `LOST` or `UNREACHED` (storage/archive.py), and not asked for again.
    const marks = keys.filter((key) => ENTRY.test(key)).map((key) => [key, reached ? "" : "?"]);
    const fetched = { ...event.fetched, ...Object.fromEntries(marks), ...found };
    if (event.type === "open") this.#open(fetched);
    else this.#post({ ...event, ...(event.type === "store" && { changes: {} }), fetched });
  }

  // All that is kept under these prefixes, watched or not, as a file.
  async #gather({ gather, name }) {
    this.#writes++;
    const kept = this.store.read(gather);
    const { found, reached } = await this.store.entries(Object.keys(kept));
    const base64 = await base64Of(new Blob([JSON.stringify({ store: { ...kept, ...found }, unsaved: this.unsaved ?? {}, reached })]));
    this.#writes--;
    this.#post({ type: "file", name, base64 });
  }

  // A write that is no part of this panel's work: it hears of it as any other does.
  async #merge({ merge: changes, expect, fights, name }) {
    this.#writes++;
    const reason = await this.store.writeAway(changes, expect, fights);
    this.#writes--;
    // What a panel held of these fights is out of date.
    const forgotten = Object.fromEntries(Object.keys(fights).filter((key) => expect[key]).map((key) => [key, null]));
    for (const each of reason ? [] : [forgotten, changes]) {
      window.dispatchEvent(new CustomEvent("sarkad-store", { detail: { changes: each } }));
    }
    if (name) this.#post({ type: "press", name, value: reason ?? "" });
    this.#showBusy();
  }

  #typed(field) {
    if (!field.name || field.closest("[data-players]")) return;
    this.#unanswered = null;
    if (field.type === "file") return this.#chosen(field);
    const value = field.type === "checkbox" ? (field.checked ? "True" : "False") : field.value;
    if (this.#live) return this.#set(field.name, value);
    const lasts = this.form.dataset.state === "preview" && field.matches("[type=text], textarea");
    this.#enqueue({ type: "set", name: field.name, value, lasts });
  }

  async #pressed(button) {
    // Kept for later, a press would act on a state that the reader never saw.
    if (!this.#live && button?.dataset.press) return;
    const { press, copied, print, repeats } = button?.dataset ?? {};
    const value = button?.getAttribute("value");
    const box = copied && (button.closest("[data-link]") ?? this.form).querySelector("textarea[readonly]");
    if (box && !(await copy(box, button))) return;
    if (press) {
      // Pressing again because nothing has happened yet is not asking twice.
      if (this.#unanswered === `${press}/${value}` && repeats === undefined) return;
      this.#unanswered = `${press}/${value}`;
      this.#post({ type: "press", name: press, value, seen: lastSeen(this.form, this.#drawn) });
    } else if (print !== undefined) window.print();
  }

  async #chosen(field) {
    const [file] = field.files;
    if (!file) return;
    const base64 = await base64Of(file.slice(0, Number(field.dataset.limit) + 1));
    field.value = "";
    this.#post({ type: "file", name: field.name, base64 });
  }

  // Another tab's write is one event for each key, and a long fight has thousands: relay them as one.
  #heard(changes) {
    const relay = () => {
      this.#stored(Object.fromEntries(this.#news));
      this.#news.clear();
    };
    if (changes.length && !this.#news.size) setTimeout(relay, 30);
    for (const [key, value] of changes) this.#news.set(key, value);
  }

  #stored(all) {
    const changes = Object.entries(all).filter(([key]) => this.watches.some((p) => key.startsWith(p)));
    if (changes.length) this.#post({ type: "store", changes: Object.fromEntries(changes) });
  }

  #carryOut(effect, seq) {
    if (effect.press) this.#post({ type: "press", name: effect.press, value: effect.value });
    if (effect.download) download(effect);
    if (effect.focus) {
      const element = [nextDie(this.form), effect.focus].flat(2).map((selector) => this.form.querySelector(selector)).find(Boolean);
      element?.focus({ preventScroll: true });
      if (element) bringIntoView(element);
    }
    if (effect.save) this.#save(effect.save, effect.expect);
    if (effect.gather) this.#gather(effect);
    if (effect.merge) this.#merge(effect);
    if (effect.surprise) surprise(this.form, seq);
    if (effect.share) announce(this.form, "sarkad-view", (this.form.shared = effect.share));
    if (effect.verdict) announce(this.form, "sarkad-verdict", effect.verdict);
  }

  async #save(changes, expect) {
    this.#writes++;
    const reason = await this.store.write(changes, expect);
    this.#writes--;
    const store = reason && this.store.read(this.watches, Object.keys(expect));
    if (reason) this.#post({ type: "store-failed", reason, store });
    else if (this.unsaved) this.#post({ type: "saved" });
    this.unsaved = reason === "storage" ? changes : null;
    this.basis = Object.fromEntries(this.unsaved ? Object.keys(expect).map((key) => [key, store[key] ?? null]) : []);
    if (reason !== "conflict") window.dispatchEvent(new CustomEvent("sarkad-store", { detail: { from: this, changes } }));
    this.#showBusy();
  }
}

// ---- In JupyterLab, as an anywidget

function openChapter(event) {
  const link = event.target.closest?.(":is(.sk-panel, .sk-working, .sk-ruling, .sk-sequence) a, a.sk-ref");
  const [, chapter] = link?.getAttribute("href").match(/([\w-]+)\.html/) ?? [];
  if (!chapter) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  window.open(new URL(`${chapter}.ipynb`, location.href));
}

export default {
  render({ model, el }) {
    const view = `sk-${Math.random().toString(36).slice(2)}`;
    el.innerHTML = `<form class="sk-panel" id="${view}"><fieldset disabled>${model.get("preview")}</fieldset></form>`;
    const panel = new Panel(el.firstChild, { watches: model.get("watches") });
    model.on("msg:custom", (reply) => (reply.view ?? view) === view && panel.receive(reply));
    panel.connect((event) => model.send({ ...event, view }));
    document.addEventListener("click", openChapter, true);
    return () => panel.close();
  },
};
