// Answers `{indexes, questions}` from standard input with the theme's own search. See ask.py.
import { readFileSync } from "node:fs";
import MiniSearch from "./minisearch.js";
import { Language } from "./search-language.js";
import { Ranking } from "./search-ranking.js";

const { indexes, questions } = JSON.parse(readFileSync(0, "utf8"));
const rankings = {};
for (const [lang, index] of Object.entries(indexes)) {
  const { stemmer } = await import(`./stemmer-${lang}.js`);
  rankings[lang] = new Ranking(index.entries, new Language(index, stemmer), MiniSearch);
}
console.log(JSON.stringify(questions.map(([lang, question, chapter]) => rankings[lang].ask(question, chapter))));
