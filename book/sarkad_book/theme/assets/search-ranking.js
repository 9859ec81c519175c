// Which entries of search.json answer a question, best first. MiniSearch scores each term.
const MOST_RESULTS = 10;
const MOST_WORDS = 30;
const MOST_GUESSES = 6;
// A result that scores under this share of the best is noise.
const WORTH_SHOWING = 0.07;
const COMMONEST = 0.3;
// `below` is the text of a rule's subsections and rulings; `hints`, the everyday words one by one.
const FIELDS = { title: 2.5, text: 1, more: 0.35, below: 0.35, hints: 0.6 };
const PHRASES = { everyday: 4, foreign: 2.5 };
const KINDS = { rule: 1, house: 1.5, question: 0.95, subsection: 0.8, term: 0.55, ruling: 0.55, section: 0.55, booklet: 0.55 };
const WEIGHTS = { asWritten: 0.3, unfinished: 0.9, longer: 0.25, typo: 0.6, wholeTitle: 2.5, gameNamed: 1.6, gameRead: 1.15 };
// How many of the world's listings may come before the book's results, and before all but its first few.
const LISTINGS = { beforeNamed: 2, before: 5, among: 3 };
const FIRST_FEW = 3;
const GAMES = new Map(Object.entries({ sarkad: "S", arena: "A", arene: "A" }));

const key = (words) => [...new Set(words.map(({ stem }) => stem))].sort().join("+");
const letters = (words) => words.map(({ folded }) => folded).join("").replace(/s$/, "");
const swaps = (word) => [...word.slice(1)].map((letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));

// The world's creatures and things. In an index of their own, they change no rule's score, however many they are.
class Listings {
  constructor(entries, language, MiniSearch) {
    Object.assign(this, { entries, language });
    const tokenize = (text) => language.words(text).flatMap(({ stem, folded }) => [stem, `=${folded}`]);
    const searchOptions = { tokenize: (term) => [term], boost: { title: FIELDS.title } };
    this.index = new MiniSearch({ fields: ["title", "more"], tokenize, processTerm: (term) => term, searchOptions });
    this.index.addAll(entries.map(({ title, more }, id) => ({ id, title, more })));
  }

  #having(words, fields, fuzzy = false) {
    const spelt = (folded) => ({ queries: [`=${folded}`], prefix: fields.length === 1 || folded.length > 2, fuzzy: fuzzy && folded.length > 4 && fuzzy });
    const queries = words.map(({ stem, folded }) => ({ combineWith: "OR", queries: [stem, spelt(folded)] }));
    return this.index.search({ combineWith: "AND", queries }, { fields });
  }

  // Those whose whole name is among the words, as in "how much is a halberd".
  #mentioned(words) {
    const stems = words.map(({ stem }) => stem);
    const isAllThere = ({ id }) => this.language.telling(this.entries[id].title).every(({ stem }) => stems.includes(stem));
    return this.index.search({ queries: stems }, { fields: ["title"] }).filter(isAllThere);
  }

  // Those that have every word, in their name first. Failing that, those that are misspelt, or else mentioned.
  ask(question, gameRead) {
    const all = this.language.words(question).slice(0, MOST_WORDS);
    const words = [all.filter(({ isIgnored, folded }) => !isIgnored && !GAMES.has(folded)), all].find(({ length }) => length);
    if (!words) return [];
    const game = GAMES.get(all.find(({ folded }) => GAMES.has(folded))?.folded) ?? gameRead;
    const [complete, mentioned] = [this.#having(words, ["title", "more"]), this.#mentioned(words)];
    const misspelt = complete.length ? [] : this.#having(words, ["title"], 1);
    const named = new Set([...this.#having(words, ["title"]), ...misspelt, ...(complete.length ? mentioned : [])].map(({ id }) => id));
    return ([complete, misspelt].find(({ length }) => length) ?? mentioned)
      .map(({ id, score, terms }) => {
        const entry = this.entries[id];
        const isNamed = named.has(id);
        const isWhole = isNamed && letters(this.language.words(entry.title)) === letters(all);
        return { entry, terms, isNamed, isWhole, score: score * (entry.game === game ? WEIGHTS.gameNamed : 1) };
      })
      .sort((a, b) => b.isWhole - a.isWhole || b.isNamed - a.isNamed || b.score - a.score)
      .slice(0, MOST_RESULTS)
      .map(({ entry: { link, title, place, text, more }, terms, isNamed, isWhole }) => {
        const stems = new Set(terms.map((term) => (term[0] === "=" ? this.language.stem(term.slice(1)) : term)));
        const [opening, ...rest] = this.language.excerpt(more, stems);
        return { link, title, place, excerpt: [`${text} ${opening}`, ...rest], isNamed, isWhole };
      });
  }
}

export class Ranking {
  constructor(all, language, MiniSearch) {
    const entries = all.filter(({ kind }) => kind !== "listing");
    Object.assign(this, { entries, language, phrases: new Map() });
    this.listings = new Listings(all.filter(({ kind }) => kind === "listing"), language, MiniSearch);
    const spellings = new Set();
    // Each word is also kept as written, so that "arms" prefers "Arms" to "Armed".
    const terms = (text) => language.telling(text).flatMap(({ stem, folded }) => (spellings.add(folded), [stem, `=${folded}`]));
    const documents = entries.map((entry, id) => {
      const below = entry.kind === "rule" ? entries.filter((other) => other !== entry && other.rule === entry.rule) : [];
      entry.foreign.forEach(terms);
      return {
        id,
        title: terms(entry.title),
        text: terms(`${entry.text} ${entry.kind === "rule" ? "" : entry.rule}`),
        more: terms(entry.more),
        below: terms(below.map(({ title, text }) => `${title} ${text}`).join(" ")),
        hints: [...new Set(terms(entry.everyday.join(" ")))],
        everyday: this.#learn(entry.everyday),
        foreign: this.#learn(entry.foreign),
      };
    });
    const asGiven = { stringifyField: (list) => list.join(" "), tokenize: (text) => text.split(" "), processTerm: (term) => term };
    this.index = new MiniSearch({ fields: Object.keys({ ...FIELDS, ...PHRASES }), ...asGiven });
    this.index.addAll(documents);
    this.titles = entries.map(({ title, rule }) => key(language.telling(title.replace(rule, ""))));
    this.stems = new Set([...spellings].map((word) => language.stem(word)));
    // By its letters alone, how the book spells each word and each everyday phrase.
    const phrases = entries.flatMap(({ title, everyday }) => [title, ...everyday]);
    this.compounds = new Map([...phrases, ...spellings].map((text) => [letters(language.words(text)), text]));
    this.spellings = new MiniSearch({ fields: ["id"] });
    this.spellings.addAll([...spellings].map((id) => ({ id })));
  }

  // A phrase is one term, which a question has if it has all the phrase's words, in any order.
  #learn(phrases) {
    const terms = phrases.map((phrase) => {
      const term = key(this.language.telling(phrase));
      if (term) this.phrases.set(term, term.split("+"));
      return term;
    });
    return [...new Set(terms)];
  }

  // The stems that a word may stand for, each with its weight. Only an unknown word is a typo.
  #readings({ folded, stem }, isLast) {
    const known = this.stems.has(stem);
    const near = (word, options) => this.spellings.search(word, options).map(({ id }) => id);
    const weighed = (words, weight) => words.slice(0, MOST_GUESSES).map((word) => [this.language.stem(word), weight]);
    if (/\d/.test(folded)) return new Map([[stem, 1]]);
    const longer = isLast ? near(folded, { prefix: true }) : [];
    if (known) return new Map([...weighed(folded.length > 2 ? longer : [], WEIGHTS.longer), [stem, 1]]);
    if (longer.length || folded.length < 4) return new Map(weighed(longer, WEIGHTS.unfinished));
    const within = (fuzzy) => near(folded, { fuzzy }).filter((word) => folded.length > 6 || word[0] === folded[0]);
    const close = [...swaps(folded).flatMap((word) => near(word)), ...within(1)];
    return new Map(weighed(close.length || folded.length < 8 ? close : within(2), WEIGHTS.typo));
  }

  // A space or a hyphen too many or too few: "contre-coup" is "contrecoup", and "knockdown" is "knock-down".
  #respelt(words) {
    const inBook = (some) => this.language.words(this.compounds.get(letters(some)) ?? "");
    const respelt = [];
    for (let at = 0; at < words.length; at++) {
      const [word, next] = words.slice(at);
      // "à tout" is not "atout", and "has a 3" cites no rule.
      const joined = next && !word.isIgnored && !next.isIgnored ? inBook([word, next]) : [];
      const parted = this.stems.has(word.stem) ? [] : inBook([word]);
      if (joined.length === 1) at++;
      respelt.push(...(joined.length === 1 ? joined : parted.length > 1 ? parted : [word]));
    }
    return respelt;
  }

  // 1 for a rare word, and less for one such as "attack", which is in any question.
  #rarity(stem) {
    return Math.max(COMMONEST, 1 - (2 * this.index.search(stem, { fields: ["text"] }).length) / this.entries.length);
  }

  #scores(words, readings, game) {
    const totals = this.entries.map(() => ({ score: 0, isNamed: false }));
    const search = (term, boost, b) => this.index.search(term, { fields: Object.keys(boost), boost, bm25: { k: 1.2, b, d: 0.5 } });
    const add = (terms) => {
      const best = new Map();
      for (const [term, weight] of terms) {
        for (const { id, score, match } of search(term, FIELDS, 0.5)) {
          best.set(id, Math.max(best.get(id) ?? 0, score * weight));
          totals[id].isNamed ||= match[term].includes("title");
        }
      }
      for (const [id, score] of best) totals[id].score += score;
    };
    readings.forEach(add);
    for (const { folded } of words) add([[`=${folded}`, WEIGHTS.asWritten]]);
    for (const [phrase, stems] of this.phrases) {
      const weights = stems.map((stem) => (stem === game?.stem ? 1 : Math.max(0, ...readings.map((reading) => reading.get(stem) ?? 0))));
      if (weights.includes(0)) continue;
      const weight = Math.min(...weights) * Math.hypot(...stems.map((stem) => this.#rarity(stem)));
      for (const { id, score } of search(phrase, PHRASES, 0)) {
        totals[id].score += score * weight;
        totals[id].isNamed = true;
      }
    }
    return totals;
  }

  // `chapter` is the one being read: its game breaks a tie.
  ask(question, chapter) {
    const all = this.#respelt(this.language.words(question.replace(/^\s*([sad])\s+(\d+)\s*$/i, "$1$2")).slice(0, MOST_WORDS));
    const telling = all.filter(({ isIgnored }) => !isIgnored);
    const game = telling.find(({ folded }) => GAMES.has(folded));
    const topic = telling.filter(({ folded }) => !GAMES.has(folded));
    const words = [topic, telling, all].find(({ length }) => length) ?? [];
    const readings = words.map((word) => this.#readings(word, word === all.at(-1)));
    const gameRead = this.entries.find(({ link }) => link === `${chapter}.html`)?.game;
    const weight = (entry, id) =>
      KINDS[entry.kind] *
      (entry.kind !== "term" && this.titles[id] === key(words) ? WEIGHTS.wholeTitle : 1) *
      (game && entry.game ? WEIGHTS.gameNamed ** (entry.game === GAMES.get(game.folded) ? 1 : -1) : 1) *
      (gameRead && entry.game === gameRead ? WEIGHTS.gameRead : 1);
    const isCited = ({ kind, rule }) => kind === "rule" && words.some(({ folded }) => folded === rule.toLowerCase());
    const found = this.#scores(words, readings, game)
      .map(({ score, isNamed }, id) => ({ entry: this.entries[id], isNamed, score: score * weight(this.entries[id], id) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => isCited(b.entry) - isCited(a.entry) || b.score - a.score);
    const stems = new Set(readings.flatMap((reading) => [...reading].filter(([, weight]) => weight > WEIGHTS.longer).map(([stem]) => stem)));
    const results = found
      .filter(({ score }) => score >= found[0].score * WORTH_SHOWING)
      .slice(0, MOST_RESULTS)
      .map(({ entry: { link, title, place, text, more }, isNamed }) => {
        // An entry found by its name shows its statement, and not an example's chance word.
        const excerpt = this.language.excerpt(isNamed && text ? text : `${text} ${more}`, stems);
        return { link, title, place, excerpt };
      });
    // Listings take no result's place. Where the question names a part of the book, few come before it.
    const listed = this.listings.ask(question, gameRead);
    const namesBook = found.slice(0, FIRST_FEW).some(({ isNamed }) => isNamed);
    const isForeign = words.some(({ stem }) => !this.stems.has(stem));
    const leads = ({ isWhole, isNamed }) => isWhole || (namesBook ? isNamed && words.length > 1 : isNamed || isForeign);
    const most = found[0] && isCited(found[0].entry) ? 0 : LISTINGS[namesBook ? "beforeNamed" : "before"];
    const first = listed.splice(0, Math.min(most, listed.filter(leads).length));
    return [...first, ...results.splice(0, FIRST_FEW), ...listed.splice(0, LISTINGS.among), ...results, ...listed];
  }
}
