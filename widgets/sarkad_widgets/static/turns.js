// Writing to localStorage, one tab at a time.

// How long another tab's write may take to show in this one.
const LATE_MS = 3000;
const RETRY_MS = 20;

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

const STORES = ["writes", "fights"];
const waiting = [];
let database;

const openDatabase = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("sarkad", 2);
    request.onupgradeneeded = () => {
      for (const name of STORES) if (!request.result.objectStoreNames.contains(name)) request.result.createObjectStore(name);
    };
    request.onsuccess = () => resolve(Object.assign(request.result, { onversionchange: () => request.result.close() }));
    request.onerror = reject;
  });

export async function exclusively(act, durability = "relaxed") {
  let transaction;
  try {
    transaction = (await (database ??= openDatabase())).transaction(STORES, "readwrite", { durability });
  } catch (error) {
    database = null;
    throw error;
  }
  const [writes, fights] = STORES.map((name) => transaction.objectStore(name));
  writes.get("recent").onsuccess = ({ target }) => {
    const recent = new Map([...(target.result ?? [])].filter(([, { at }]) => Math.abs(Date.now() - at) < LATE_MS));
    act(recent, fights);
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
    attempt(write);
  }
  clearTimeout(impatience);
}

export const inTurn = (plan) => new Promise((resolve) => waiting.push({ plan, resolve }) === 1 && takeTurn(waiting[0]));

// A page that is going cannot wait for its turn.
for (const type of ["beforeunload", "pagehide"]) {
  addEventListener(type, () => {
    while (waiting.length) attempt(waiting[0]);
  });
}
