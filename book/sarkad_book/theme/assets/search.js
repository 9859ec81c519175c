// Search, over the edition's search.json, blind to case, accents and ligatures.
const MOST_RESULTS = 12;
const EXCERPT = 150;
const LIGATURES = { œ: "oe", æ: "ae" };

const fold = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[œæ]/g, (letter) => LIGATURES[letter]);

const words = (text) =>
  [...text.matchAll(/[\p{L}\p{N}\p{M}]+/gu)].map(({ 0: word, index }) => ({ word, index, folded: fold(word) }));

// "esquiver", "esquives" and "dodging" should find "esquive" and "dodge".
const stem = (word) => word.replace(/(?<=\p{L}{4})(ing|ent|ed|e[rsz]|[esx])$/u, "");

// "S1" is not the start of "S12".
const matches = (term) => (/\d$/.test(term) ? ({ folded }) => folded === term : ({ folded }) => folded.startsWith(term));

const editions = new Map();

function sections() {
  const url = new URL("search.json", location.href).href;
  const read = async () =>
    (await (await fetch(url)).json()).map(([link, title, chapter, text]) => (
      { link, title, chapter, text, inTitle: words(title), inText: words(text) }
    ));
  if (!editions.has(url)) editions.set(url, read().catch((error) => (editions.delete(url), Promise.reject(error))));
  return editions.get(url);
}

function score({ link, inTitle, inText }, tests) {
  let total = 0;
  for (const test of tests) {
    const [titled, count] = [inTitle.some(test), inText.filter(test).length];
    if (!titled && !count) return 0;
    total += (titled ? 6 + 4 / inTitle.length : 0) + Math.log1p(count);
  }
  // A rule comes before a ruling on it.
  return /#[SA]\d+$/.test(link) ? total * 1.5 : total;
}

function element(name, ...children) {
  const node = document.createElement(name);
  node.append(...children);
  return node;
}

function excerpt({ text, inText }, tests) {
  const hits = inText.filter((word) => tests.some((test) => test(word)));
  let at = inText.find(({ index }) => index >= (hits[0]?.index ?? 0) - EXCERPT / 4)?.index ?? 0;
  const end = at + EXCERPT;
  const parts = [at ? "… " : ""];
  for (const { word, index } of hits.filter(({ index, word }) => index + word.length < end)) {
    parts.push(text.slice(at, index), element("mark", word));
    at = index + word.length;
  }
  return element("span", ...parts, text.slice(at, end), end < text.length ? "…" : "");
}

export async function search(dialog) {
  const all = await sections().catch(() => null);
  dialog.querySelector("[data-when=unreachable]").hidden = Boolean(all);
  if (!all) return;
  const query = words(dialog.querySelector("input").value);
  // "l'épée" and "de dos" are about their longer word.
  const telling = query.filter(({ folded }) => folded.length > 2 || /\d/.test(folded));
  const tests = (telling.length ? telling : query).map(({ folded }) => matches(stem(folded)));
  const found = all
    .map((section) => ({ section, score: score(section, tests) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_RESULTS);
  const item = ({ section }) => {
    const link = element("a", element("b", section.title), " ", element("small", section.chapter), excerpt(section, tests));
    link.href = section.link;
    return element("li", link);
  };
  dialog.querySelector("ol").replaceChildren(...found.map(item));
  dialog.querySelector("[data-when=nothing]").hidden = found.length > 0 || query.length === 0;
}
