// The entries of fights that are put away, in IndexedDB. A fight's header stays in localStorage and
// alone says that it exists; an entry there hides the archive's. So a copy changes nothing that a
// reader sees, and a move can stop at any point.
import { exclusively, inTurn } from "./turns.js";

// These take a key, or its place in localStorage.
const FIGHT = String.raw`(?:^|^sarkad\.|^sarkad/.*#)fight\.(?:sarkad|arena)\.([0-9a-z]+)`;
export const HEADER = new RegExp(`${FIGHT}$`);
export const ENTRY = new RegExp(String.raw`${FIGHT}\.\d+$`);
const BOOKMARK = /^sarkad(\.|\/.*#)table\.\w+$/;
// Below this, nothing moves: a book of release 505e075 on the same host reads only localStorage.
const CROWDED = 250_000;
const STUCK_MS = 20_000;

// A database that is stuck counts as one that is blocked.
const inArchive = (act, durability) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(reject, STUCK_MS);
    exclusively(act, durability).then(resolve, reject).finally(() => clearTimeout(timer));
  });

// What localStorage holds of each fight, by its header's place, then by the entry's number.
export function looseEntries(wanted) {
  const loose = new Map();
  for (const entry of Object.keys(localStorage)) {
    const dot = entry.lastIndexOf(".");
    const place = entry.slice(0, dot);
    if (!wanted(place) || !ENTRY.test(entry)) continue;
    const line = localStorage.getItem(entry);
    if (!loose.has(place)) loose.set(place, {});
    if (line !== null) loose.get(place)[entry.slice(dot + 1)] = line;
  }
  return loose;
}

function isWhole(place, lines = {}) {
  try {
    const { count } = JSON.parse(localStorage.getItem(place));
    return count <= Object.keys(lines).length && [...Array(count).keys()].every((number) => number in lines);
  } catch {
    return false;
  }
}

// As `looseEntries`, with the archive's. `reached` is false if that was needed and did not answer.
export async function allEntries(places) {
  const wanted = new Set(places);
  const loose = looseEntries((place) => wanted.has(place));
  if (places.every((place) => isWhole(place, loose.get(place)))) return { entries: loose, reached: true };
  const entries = new Map();
  try {
    await inArchive((_recent, fights) => {
      const latest = looseEntries((place) => wanted.has(place));
      for (const place of places) {
        fights.get(place).onsuccess = ({ target }) => entries.set(place, { ...target.result, ...latest.get(place) });
      }
    });
    return { entries, reached: true };
  } catch {
    return { entries: loose, reached: false };
  }
}

// Ahead of their headers. `fights` holds [place, lines, the header that is being replaced].
export const stage = (fights) =>
  inArchive((recent, archive) => {
    for (const [place, lines, header] of fights) if (isLatest(place, header, recent)) archive.put({ ...lines }, place);
  }, "strict");

// After their headers. If this fails, some room is wasted and no more.
export const discard = (places) =>
  inArchive((recent, fights) => {
    for (const place of places) if (isLatest(place, null, recent)) fights.delete(place);
  }).catch(() => {});

const isLatest = (place, header, recent) =>
  localStorage.getItem(place) === header && (!recent.has(place) || recent.get(place).value === header);

function putAway() {
  const marked = Object.keys(localStorage).filter((place) => BOOKMARK.test(place));
  const open = marked.map((place) => localStorage.getItem(place));
  return looseEntries((place) => HEADER.test(place) && !open.includes(place.match(HEADER)[1]));
}

async function moveOut(beyond) {
  const lines = [...putAway().values()].flatMap(Object.values);
  if (lines.reduce((size, line) => size + line.length, 0) <= beyond) return;
  const copied = [];
  await inArchive((recent, fights) => {
    for (const [place, loose] of putAway()) {
      const header = localStorage.getItem(place);
      if (header === null || !isLatest(place, header, recent)) continue;
      fights.get(place).onsuccess = ({ target }) => fights.put({ ...target.result, ...loose }, place);
      copied.push({ changes: Object.keys(loose).map((number) => [`${place}.${number}`, null]), expect: [[place, header]] });
    }
  }, "strict");
  // Only now that the copy is on disk, and not for a fight that has been played since.
  for (const removal of copied) await inTurn(() => removal);
}

let tidying = Promise.resolve();

// Without an archive, fights stay where they are.
export const tidy = ({ full = false } = {}) => (tidying = tidying.then(() => moveOut(full ? 0 : CROWDED)).catch(() => {}));

tidy();
