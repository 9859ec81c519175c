// Python's files. Each is fetched once, and handed to the service worker through a cache.
const REPORT_MS = 100;
export const network = self.fetch.bind(self);

export const nameOf = (url) => String(url).split("/").pop();
export const bytesOf = async (response) => new Uint8Array(await (await response).arrayBuffer());
// There is no cache on a plain http address.
export const keptCopy = async (url) => self.caches?.match(url).catch(() => null);

// Some hosts give WebAssembly the wrong type, and the service worker's copies keep the host's.
const typeOf = (url, { headers }) => (url.endsWith(".wasm") ? "application/wasm" : (headers.get("Content-Type") ?? ""));
const typed = (url, response, body) => new Response(body, { headers: { "Content-Type": typeOf(url, response) } });

// Adds up what has arrived of `urls`. `sizes` are by name, and before any compression.
export function meter(urls, sizes, report) {
  const total = urls.reduce((sum, url) => sum + sizes[nameOf(url)], 0);
  const arrived = new Map();
  const received = () => [...arrived.values()].reduce((sum, each) => sum + each);
  let downloading, due;
  const tell = () => {
    clearTimeout(due);
    due = null;
    report({ received: received(), total });
  };
  return (url, bytes = Infinity) => {
    arrived.set(url, Math.min(bytes, sizes[nameOf(url)]));
    // Files that the device already has are no download to show.
    downloading ||= bytes !== Infinity;
    if (received() === total) tell();
    // A report is put off, never dropped: the line may stall just after these bytes.
    else if (downloading) due ??= setTimeout(tell, REPORT_MS);
  };
}

export class Files {
  #writes = [];

  // `copies` is the name of the cache.
  constructor(copies, sizes) {
    Object.assign(this, { copies, sizes });
  }

  // `count` hears how many bytes have come, and then nothing once they all have.
  async get(url, count = () => {}, signal = null) {
    const kept = await keptCopy(url);
    if (kept) {
      count();
      return typeOf(url, kept) === kept.headers.get("Content-Type") ? kept : typed(url, kept, kept.body);
    }
    // Past the HTTP cache, which would hold a second copy and could give back a damaged one.
    const response = await network(url, { signal, ...(self.caches && { cache: "no-store" }) });
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    let length = 0;
    const transform = (chunk, stream) => {
      count((length += chunk.length));
      stream.enqueue(chunk);
    };
    const flush = () => {
      if (url.endsWith(".zip")) this.#check(url, length);
      count();
    };
    const counted = typed(url, response, response.body.pipeThrough(new TransformStream({ transform, flush })));
    if (self.caches) this.#keep(url, counted.clone());
    return counted;
  }

  // For an import, which cannot wait for a promise. Only a worker may do this.
  getNow(url) {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${url}: ${request.status}`);
    this.#check(url, request.response.byteLength);
    this.#keep(url, new Response(request.response));
    return new Uint8Array(request.response);
  }

  #check(url, length) {
    if (length !== (this.sizes[nameOf(url)] ?? length)) throw new Error(`${url} is damaged`);
  }

  #keep(url, response) {
    this.#writes.push(self.caches?.open(this.copies).then((cache) => cache.put(url, response)).catch(() => {}));
  }

  written() {
    return Promise.all(this.#writes);
  }
}

// The archives that no panel needs to open. Python asks for one by name (site/importer.py).
export class Later {
  #held = new Set();
  #stop = new Map();

  // `urls` come once the page is live. Any other archive stays in `folder` until it is imported from.
  constructor(files, urls, folder) {
    Object.assign(this, { files, urls, folder });
  }

  attach(pyodide) {
    this.FS = pyodide.FS;
    pyodide.pyimport("sitecustomize").importer.fetch = (name) => this.#need(name);
  }

  #hold(name, bytes) {
    if (!this.#held.has(name)) this.FS.writeFile(`/${name}`, bytes, { canOwn: true });
    this.#held.add(name);
  }

  #need(name) {
    if (this.#held.has(name)) return true;
    try {
      this.#stop.get(name)?.abort();
      this.#hold(name, this.files.getNow(this.urls.find((url) => nameOf(url) === name) ?? this.folder + name));
      return true;
    } catch (error) {
      // The panel says so, and the next import tries again.
      console.warn(error);
      return false;
    }
  }

  // Reads what the device already has, while Python starts. Gives a function that hands it over.
  async recall() {
    const read = async (url) => [nameOf(url), await bytesOf(keptCopy(url))];
    const found = (await Promise.allSettled(this.urls.map(read))).filter(({ value }) => value);
    return () => found.forEach(({ value }) => this.#hold(...value));
  }

  async fetch() {
    const take = async (url) => {
      const stop = new AbortController();
      this.#stop.set(nameOf(url), stop);
      this.#hold(nameOf(url), await bytesOf(this.files.get(url, undefined, stop.signal)));
    };
    const takeAll = async () => {
      await Promise.allSettled(this.urls.filter((url) => !this.#held.has(nameOf(url))).map(take));
      await this.files.written();
    };
    // One worker at a time: the next finds the first one's copies.
    await (navigator.locks?.request(this.files.copies, takeAll).catch(takeAll) ?? takeAll());
  }
}
