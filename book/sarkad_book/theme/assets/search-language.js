// How search reads an edition's language: which words count, and which are the same word.
const EXCERPT = 150;
const LIGATURES = { œ: "oe", æ: "ae" };
// The French stemmer knows "cassée" only by its accent, and leaves the ending of "esquivent".
const ENDINGS = { fr: [/(?<=...)(ees?|(?<!m)ent)$/, "e"], en: [/(?<=...)iz(?=e|ing|ation)/, "is"] };
// Their stems would be those of "arms" and "round", which are other rules.
const UNSTEMMED = ["armed", "rounding", "rounded"];

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[œæ]/g, (letter) => LIGATURES[letter]);

export class Language {
  #stems = new Map();
  #same = new Map();

  constructor({ lang, ignored, same }, stemmer) {
    this.ignored = new Set(ignored);
    this.root = (word) => (UNSTEMMED.includes(word) ? word : stemmer(word.replace(...ENDINGS[lang])).replace(/(?<=...)e$/, ""));
    for (const group of same) {
      const roots = group.map((word) => this.root(fold(word)));
      const shared = roots.map((root) => this.#same.get(root)).find(Boolean) ?? roots[0];
      for (const root of roots) this.#same.set(root, shared);
    }
  }

  stem(folded) {
    if (!this.#stems.has(folded)) {
      const root = this.root(folded);
      this.#stems.set(folded, this.#same.get(root) ?? root);
    }
    return this.#stems.get(folded);
  }

  // An apostrophe parts two words. Accents count for `isIgnored` alone: "dé" is not "de".
  words(text) {
    return [...text.matchAll(/[\p{L}\p{N}\p{M}]+/gu)].map(({ 0: written, index }) => {
      const lower = written.toLowerCase().normalize();
      // "1d100" and "2d6" are rolls of a d100 and of a d6.
      const folded = fold(lower).replace(/^\d+(?=d\d+$)/, "");
      return { written, index, folded, stem: this.stem(folded), isIgnored: this.ignored.has(lower) };
    });
  }

  telling(text) {
    return this.words(text).filter(({ isIgnored }) => !isIgnored);
  }

  // From the sentence with the most of `stems`: plain text and words to mark, in turn.
  excerpt(text, stems) {
    const hits = (part) => this.telling(part).filter(({ stem }) => stems.has(stem));
    const sentences = text.split(/(?<=[.!?] )/);
    const counts = sentences.map((sentence) => new Set(hits(sentence).map(({ stem }) => stem)).size);
    let rest = sentences.slice(counts.indexOf(Math.max(...counts))).join("");
    const first = hits(rest)[0]?.index ?? 0;
    if (first > EXCERPT * 0.8) rest = `…${rest.slice(rest.indexOf(" ", first - EXCERPT / 3))}`;
    if (rest.length > EXCERPT) rest = `${rest.slice(0, EXCERPT).replace(/[\s.,;:]+\S*$/, "")}…`;
    const cuts = [0, ...hits(rest).flatMap(({ index, written }) => [index, index + written.length])];
    return cuts.map((cut, at) => rest.slice(cut, cuts[at + 1]));
  }
}
