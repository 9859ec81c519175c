// A book's share of localStorage, which other tabs and the host's other books write to as well.
// docs/browsers.md explains the keys.

const PLAIN = "sarkad.";
const OWNER = "sarkad@";
// How long another tab's write may take to show in this one.
const LATE_MS = 3000;
const RETRY_MS = 20;

// What stays together: a fight with its entries, a roster, the rulings.
const familyOf = (key) => key.split(".", 3).join(".");

export class Store {
  // `book` is the path of the book's folder on its host.
  constructor(book) {
    Object.assign(this, { book, apart: `sarkad${book}#` });
  }

  // The first book to write a family keeps its plain keys; until then every book reads them.
  #place(key) {
    const owner = localStorage.getItem(OWNER + familyOf(key)) ?? this.book;
    return (owner === this.book ? PLAIN : this.apart) + key;
  }

  #keyAt(place) {
    const prefix = [PLAIN, this.apart].find((each) => place.startsWith(each));
    const key = prefix && place.slice(prefix.length);
    return key && this.#place(key) === place ? key : null;
  }

  read(prefixes) {
    try {
      const pairs = Object.keys(localStorage).map((place) => [this.#keyAt(place), place]);
      const watched = pairs.filter(([key]) => key && prefixes.some((prefix) => key.startsWith(prefix)));
      return Object.fromEntries(watched.map(([key, place]) => [key, localStorage.getItem(place)]));
    } catch {
      return {};
    }
  }

  // What a `storage` event changes for this book, as pairs.
  news({ key: place, newValue, storageArea }) {
    if (storageArea !== localStorage) return [];
    if (!place.startsWith(OWNER)) return this.#keyAt(place) ? [[this.#keyAt(place), newValue]] : [];
    if (newValue === this.book) return [];
    const keys = Object.keys(localStorage).filter((each) => each.startsWith(PLAIN)).map((each) => each.slice(PLAIN.length));
    const taken = keys.filter((key) => OWNER + familyOf(key) === place);
    return taken.map((key) => [key, localStorage.getItem(this.#place(key))]);
  }

  // All or nothing. Resolves to why it failed, if it did: "conflict" or "storage".
  write(changes, expect) {
    const placed = (values) => Object.entries(values).map(([key, value]) => [this.#place(key), value]);
    return inTurn(() => {
      // Deleting claims nothing, so that it works when storage is full.
      const written = Object.keys(changes).filter((key) => changes[key] !== null);
      const claims = [...new Set(written.map((key) => OWNER + familyOf(key)))].filter((each) => !localStorage.getItem(each));
      return {
        changes: [...claims.map((claim) => [claim, this.book]), ...placed(changes)],
        expect: [...claims.map((claim) => [claim, null]), ...placed(expect)],
      };
    });
  }
}

const put = (place, value) => (value === null ? localStorage.removeItem(place) : localStorage.setItem(place, value));

// `recent` holds what any tab has lately written. Answers "late" if this one has yet to see it.
function commit(plan, recent = new Map()) {
  const undo = [];
  try {
    const { changes, expect } = plan();
    if (expect.some(([place, value]) => localStorage.getItem(place) !== value)) return "conflict";
    if (expect.some(([place, value]) => recent.has(place) && recent.get(place).value !== value)) return "late";
    for (const [place, value] of changes) {
      const before = localStorage.getItem(place);
      put(place, value);
      undo.unshift([place, before]);
    }
    const guarded = new Map([...recent, ...expect]);
    for (const [place, value] of changes) if (guarded.has(place)) recent.set(place, { value, at: Date.now() });
    return null;
  } catch {
    for (const [place, before] of undo) put(place, before);
    return "storage";
  }
}

// ---- Taking turns. localStorage has no lock, and shows one tab's write to the next only a while
// later. An IndexedDB transaction is exclusive and up to date, and unlike Web Locks needs no https.

const waiting = [];
let database;

const openDatabase = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("sarkad");
    request.onupgradeneeded = () => request.result.createObjectStore("writes");
    request.onsuccess = () => resolve(Object.assign(request.result, { onversionchange: () => request.result.close() }));
    request.onerror = reject;
  });

async function exclusively(act) {
  const transaction = (await (database ??= openDatabase())).transaction("writes", "readwrite", { durability: "relaxed" });
  const writes = transaction.objectStore("writes");
  writes.get("recent").onsuccess = ({ target }) => {
    const recent = new Map([...(target.result ?? [])].filter(([, { at }]) => Math.abs(Date.now() - at) < LATE_MS));
    act(recent);
    writes.put(recent, "recent");
  };
  return new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
}

function attempt(write, recent) {
  if (waiting[0] !== write) return;
  const outcome = commit(write.plan, recent);
  if (outcome === "late") return;
  waiting.shift();
  write.resolve(outcome);
  if (waiting.length) takeTurn(waiting[0]);
}

async function takeTurn(write) {
  // A database that is blocked, broken or stuck must not keep a fight from being saved.
  const impatience = setTimeout(attempt, 2 * LATE_MS, write);
  try {
    while (waiting[0] === write) {
      await exclusively((recent) => attempt(write, recent));
      if (waiting[0] === write) await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  } catch {
    database = null;
    attempt(write);
  }
  clearTimeout(impatience);
}

const inTurn = (plan) => new Promise((resolve) => waiting.push({ plan, resolve }) === 1 && takeTurn(waiting[0]));

// A page that is going cannot wait for its turn.
for (const type of ["beforeunload", "pagehide"]) {
  addEventListener(type, () => {
    while (waiting.length) attempt(waiting[0]);
  });
}
