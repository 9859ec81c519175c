// The source for a link in a forum post: base64url of a view's JSON, deflated, and a final "0".
import { Unreadable, checked } from "./players-view.js";

const MOST_LETTERS = 200_000;
const MOST_BYTES = 1_000_000;
// A piece grows a thousandfold at most, so the limit is met before memory is.
const PIECE = 512;
const MOST_TRIES = 24;

// Null unless `letters` are one whole stream, with a right checksum.
async function inflate(letters) {
  const pieces = [];
  let size = 0;
  try {
    const bytes = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    let at = 0;
    const pull = (stream) => (at < bytes.length ? stream.enqueue(bytes.slice(at, (at += PIECE))) : stream.close());
    const reader = new ReadableStream({ pull }).pipeThrough(new DecompressionStream("deflate")).getReader();
    while (size <= MOST_BYTES) {
      const { done, value } = await reader.read();
      if (done) return new Blob(pieces);
      pieces.push(value);
      size += value.length;
    }
    await reader.cancel();
  } catch {
    return null;
  }
  throw new Unreadable("damaged");
}

// Forums break a long link over lines, and run it into what follows: any "0" may be its end.
async function unpack(fragment) {
  const unescaped = fragment.slice(0, MOST_LETTERS).replace(/%([0-9a-f]{2})/gi, (_escape, code) => String.fromCharCode(parseInt(code, 16)));
  const letters = unescaped.replace(/[^\w-]/g, "");
  const ends = [...letters.matchAll(/0|$/g)].map(({ index }) => index);
  for (const end of ends.slice(-MOST_TRIES).reverse()) {
    const data = await inflate(letters.slice(0, end));
    if (data) return data.text();
  }
  throw new Unreadable("damaged");
}

export async function read(fragment) {
  const json = await unpack(fragment);
  try {
    return checked(JSON.parse(json));
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable("damaged");
  }
}

export function open(fragment, page) {
  read(fragment).then(page.show, ({ message }) => page.status(message));
  return { close() {} };
}
