// Python's memory once it has started, kept on the device: a return visit skips every import.
// A worker of its own makes it, which is never sent anything of the reader's.
const ROOM_BYTES = 200e6;
const PAGE_BYTES = 65536;
const BLOCK_BYTES = 4096;
const [HEAP_OFFSET_WORD, SPARE_WORD] = [1, 3];
const CHECK = "X-Checksum";

// The C library reads these two offsets once. The zone's name would take `Intl` 30 ms to give.
const zone = () => [0, 6].map((month) => new Date(new Date().getFullYear(), month).getTimezoneOffset());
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

// Half of the memory is blank, so a snapshot is Pyodide's header, a byte for each block to say
// whether it is kept, and those blocks. Their number goes in a word that Pyodide leaves free.
const block = (bytes, number) => bytes.subarray(number * BLOCK_BYTES, (number + 1) * BLOCK_BYTES);

function written(heap) {
  const isWritten = (_each, number) => block(heap, number).some(Boolean);
  return Uint8Array.from({ length: heap.length / BLOCK_BYTES }, isWritten);
}

// Blanks what Python has freed, by taking it all.
function scrub(module) {
  const [end, taken] = [module.HEAPU8.length, []];
  for (let size = 256 * BLOCK_BYTES; size >= BLOCK_BYTES; size /= 4) {
    let start;
    while ((start = module._malloc(size)) && start + size <= end) {
      module.HEAPU8.fill(0, start, start + size);
      taken.push(start);
    }
    module._free(start);
  }
  for (const start of taken) module._free(start);
}

// The options of a Pyodide whose snapshot `take` gives.
export function maker() {
  // A restore must also cover what Pyodide writes before it, even with blanks.
  let atStart;
  return {
    _makeSnapshot: true,
    initialised() {
      atStart = written(this.HEAPU8);
    },
    take(pyodide) {
      scrub(pyodide._module);
      const whole = pyodide.makeMemorySnapshot();
      const words = new Uint32Array(whole.buffer);
      const [header, heap] = [whole.subarray(0, words[HEAP_OFFSET_WORD]), whole.subarray(words[HEAP_OFFSET_WORD])];
      const kept = written(heap).map((each, number) => each || atStart[number]);
      words[SPARE_WORD] = kept.length;
      const parts = [header, kept, ...[...kept.keys()].filter((number) => kept[number]).map((number) => block(heap, number))];
      const snapshot = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
      parts.reduce((start, part) => (snapshot.set(part, start), start + part.length), 0);
      return snapshot;
    },
  };
}

// The options of a Pyodide that starts from `snapshot`. Pyodide itself is given only the header.
export function restorer(snapshot) {
  const words = new Uint32Array(snapshot.buffer);
  const [start, count] = [words[HEAP_OFFSET_WORD], words[SPARE_WORD]];
  const [kept, blocks] = [snapshot.subarray(start, start + count), snapshot.subarray(start + count)];
  return {
    _loadSnapshot: snapshot.subarray(0, start),
    instantiated({ exports: { memory } }) {
      memory.grow(Math.max(0, (count * BLOCK_BYTES - memory.buffer.byteLength) / PAGE_BYTES));
    },
    initialised() {
      let next = 0;
      kept.forEach((isKept, number) => isKept && this.HEAPU8.set(block(blocks, next++), number * BLOCK_BYTES));
    },
  };
}
