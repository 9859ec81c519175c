// Python's memory once it has started, kept on the device: a return visit skips every import.
// A worker of its own makes it, which is never sent anything of the reader's.
const ROOM_BYTES = 200e6;
const PAGE_BYTES = 65536;
const [HEAP_OFFSET_WORD, SPARE_WORD] = [1, 3];
const CHECK = "X-Checksum";

// The C library reads the time zone once.
const zone = () => encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
const key = () => new URL(`snapshot?zone=${zone()}`, import.meta.url).href;

// Fletcher's, on words: a tenth of the time of a SHA-256, and only accidents are feared.
function checksum(buffer) {
  const words = new Int32Array(buffer);
  let [low, high] = [1, 0];
  for (let index = 0; index < words.length; index++) {
    low = (low + words[index]) | 0;
    high = (high + low) | 0;
  }
  return `${words.length} ${low} ${high}`;
}

export class Snapshots {
  // `name` is the cache's. The service worker deletes it with its version.
  constructor(name) {
    this.name = name;
  }

  #find() {
    return caches.match(key(), { cacheName: this.name });
  }

  async #put(bytes) {
    const cache = await caches.open(this.name);
    for (const old of await cache.keys()) await cache.delete(old);
    await cache.put(key(), new Response(bytes, { headers: { [CHECK]: checksum(bytes.buffer) } }));
  }

  // Null unless there is a sound one.
  async read() {
    try {
      const kept = this.name && (await this.#find());
      if (!kept) return null;
      const buffer = await kept.arrayBuffer();
      if (checksum(buffer) === kept.headers.get(CHECK)) return buffer.byteLength ? new Uint8Array(buffer) : null;
    } catch {}
    await this.forget();
    return null;
  }

  async forget() {
    if (this.name) await self.caches?.delete(this.name).catch(() => {});
  }

  // This browser cannot use one. An empty one says so, or each visit would make another.
  giveUp() {
    return this.#put(new Uint8Array()).catch(() => {});
  }

  // The reader's fights share the quota, and come first.
  async #isWanted() {
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    return quota - usage > ROOM_BYTES && !(await this.#find());
  }

  // If there is none, has another worker start with `options` and make one. One tab at a time does.
  async order(options) {
    const make = async (lock) => {
      if (!lock || !(await this.#isWanted())) return;
      const maker = new Worker(self.location.href, { type: "module" });
      const { data } = await new Promise((done) => {
        maker.onmessage = maker.onerror = done;
        maker.postMessage({ ...options, maker: true });
      });
      maker.terminate();
      if (data?.snapshot) await this.#put(data.snapshot);
      else if (data?.unsupported) await this.giveUp();
    };
    try {
      if (this.name && self.caches) await navigator.locks.request(this.name, { ifAvailable: true }, make);
    } catch (error) {
      console.warn(error);
    }
  }
}

// The end of the memory was never used. Its size goes in a word that Pyodide leaves free.
export function trimmed(snapshot) {
  const words = new Uint32Array(snapshot.buffer);
  words[SPARE_WORD] = snapshot.length - words[HEAP_OFFSET_WORD];
  return new Uint8Array(words.slice(0, words.findLastIndex(Boolean) + 1).buffer);
}

// Pyodide copies a snapshot into a memory of the usual size, which may be too small.
export function makeRoom({ exports }, snapshot) {
  const memory = Object.values(exports).find((each) => each instanceof WebAssembly.Memory);
  const heap = new Uint32Array(snapshot.buffer)[SPARE_WORD];
  memory.grow(Math.max(0, (heap - memory.buffer.byteLength) / PAGE_BYTES));
}
