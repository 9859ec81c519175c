// A book's share of localStorage, which other tabs and the host's other books write to as well.
// docs/storage.md explains the keys.
import { ENTRY, HEADER, allEntries, discard, looseEntries, stage, tidy } from "./archive.js";
import { inTurn } from "./turns.js";

const PLAIN = "sarkad.";
const OWNER = "sarkad@";
// What a reader would be sorry to lose.
export const WORK = /^(fight|draft|roster|campaign|encounters)\./;

// What stays together: a fight with its entries, a roster, the rulings.
export const familyOf = (key) => key.split(".", 3).join(".");

const numbered = (key, lines = {}) => Object.entries(lines).map(([number, line]) => [`${key}.${number}`, line]);

let persisting;

export class Store {
  #bookmarks = "";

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

  // Without fights' entries, but for those that localStorage holds of the headers in `beside`.
  read(prefixes, beside = []) {
    try {
      const places = Object.keys(localStorage).filter((place) => !ENTRY.test(place));
      const pairs = places.map((place) => [this.#keyAt(place), place]);
      const watched = pairs.filter(([key]) => key && prefixes.some((prefix) => key.startsWith(prefix)));
      const loose = beside.filter((key) => HEADER.test(key)).flatMap((key) => this.#loose(key));
      return Object.fromEntries([...watched.map(([key, place]) => [key, localStorage.getItem(place)]), ...loose]);
    } catch {
      return {};
    }
  }

  #loose(key) {
    const place = this.#place(key);
    return numbered(key, looseEntries((each) => each === place).get(place));
  }

  // The entries of the fights whose headers are among `keys`, wherever they are.
  async entries(keys) {
    try {
      const headers = keys.filter((key) => HEADER.test(key));
      const places = headers.map((key) => this.#place(key));
      const { entries, reached } = await allEntries(places);
      return { found: Object.fromEntries(headers.flatMap((key, at) => numbered(key, entries.get(places[at])))), reached };
    } catch {
      return { found: {}, reached: false };
    }
  }

  // What a `storage` event changes for this book, as pairs. An entry that goes has only moved, or
  // else its header says so.
  news(event) {
    return this.#changes(event).filter(([key, value]) => value !== null || !ENTRY.test(key));
  }

  #changes({ key: place, newValue, storageArea }) {
    if (storageArea !== localStorage) return [];
    if (!place.startsWith(OWNER)) return this.#keyAt(place) ? [[this.#keyAt(place), newValue]] : [];
    if (newValue === this.book) return [];
    const keys = Object.keys(localStorage).filter((each) => each.startsWith(PLAIN)).map((each) => each.slice(PLAIN.length));
    const taken = keys.filter((key) => OWNER + familyOf(key) === place);
    return taken.map((key) => [key, localStorage.getItem(this.#place(key))]);
  }

  // All or nothing. Resolves to why it failed, if it did: "conflict" or "storage".
  async write(changes, expect, emptied = []) {
    const deleted = Object.keys(changes).filter((key) => changes[key] === null && HEADER.test(key));
    const reason = await inTurn(() => this.#plan(changes, expect, [...deleted, ...emptied]));
    if (reason) {
      if (reason === "storage") tidy({ full: true });
      return reason;
    }
    if (deleted.length) discard(deleted.map((key) => this.#place(key)));
    const bookmarks = JSON.stringify(Object.entries(changes).filter(([key]) => key.startsWith("table.")));
    if (bookmarks !== "[]" && bookmarks !== this.#bookmarks) {
      this.#bookmarks = bookmarks;
      tidy();
    }
    // There is no such request on a plain http address.
    if (Object.keys(changes).some((key) => WORK.test(key))) persisting ??= navigator.storage?.persist?.().catch(() => {});
    return null;
  }

  // `emptied` are the headers whose entries leave localStorage.
  #plan(changes, expect, emptied) {
    const placed = (pairs) => pairs.map(([key, value]) => [this.#place(key), value]);
    // Deleting claims nothing, so that it works when storage is full.
    const written = Object.keys(changes).filter((key) => changes[key] !== null);
    const claims = [...new Set(written.map((key) => OWNER + familyOf(key)))].filter((each) => !localStorage.getItem(each));
    const places = new Set(emptied.map((key) => this.#place(key)));
    const loose = places.size ? [...looseEntries((place) => places.has(place))] : [];
    return {
      changes: [
        ...claims.map((claim) => [claim, this.book]),
        ...placed(Object.entries(changes)),
        ...loose.flatMap(([place, lines]) => numbered(place, lines)).map(([entry]) => [entry, null]),
      ],
      expect: [...claims.map((claim) => [claim, null]), ...placed(Object.entries(expect))],
    };
  }

  // As `write`, with more than localStorage could take: `fights` has the lines of some of the headers.
  async writeAway(changes, expect, fights) {
    const keys = Object.keys(fights);
    if (!keys.length) return this.write(changes, expect);
    let staged;
    await tidy({ full: true });
    try {
      staged = keys.map((key) => [this.#place(key), fights[key], expect[key]]);
      await stage(staged);
    } catch {
      return this.write({ ...Object.fromEntries(keys.flatMap((key) => numbered(key, fights[key]))), ...changes }, expect);
    }
    const reason = await this.write(changes, expect, keys);
    // After a conflict, another tab may be restoring the same fights.
    if (reason === "storage") await discard(staged.map(([place]) => place));
    return reason;
  }
}
