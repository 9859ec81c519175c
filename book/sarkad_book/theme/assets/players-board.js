// Draws what everybody sees of a view: whose turn it is, the fighters and the last turns.
import { entry, find, houseName, houseRule, lang, make, phrases, say, word, write } from "./players-text.js";

// As on the arbiter's board: a side has a shape as well as a colour.
const MARKS = "●■▲◆★✚";
const UNTITLED = { heading: find("#whose").textContent, document: document.title };

const named = (view, id) => view.fighters.find((fighter) => fighter.id === id).name;

function headline(view, me) {
  if (view.over) return view.winner === null ? phrases.over : say(phrases.victory, { who: view.winner });
  return say(view.active === me ? phrases.yourTurn : phrases.turn, { who: named(view, view.active) });
}

const awaited = (view) => say(phrases.awaited, { who: named(view, view.declared.target) });

function gauge({ key, value, most }) {
  const bar = make("i", {});
  bar.style.setProperty("--share", `${most > 0 ? Math.min(100, Math.max(0, (100 * value) / most)) : 0}%`);
  const figures = make("span", {}, make("b", {}, String(value)), `\u202f/\u202f${most}`);
  return make("p.gauge", { "data-gauge": key }, make("span", {}, entry(phrases.gauges, key) ?? word(key).label), " ", figures, bar);
}

function condition(view, fighter, key) {
  const [rule, left] = [houseRule(view, key), entry(fighter.left ?? {}, key)];
  return make("li.condition", {}, rule ? houseName(rule) : word(key).label, left && make("small", {}, ` · ${left[lang]}`));
}

function tile(view, fighter, place, side, me) {
  const { id, name, out, gauges, state, conditions, boosts, reward } = fighter;
  const active = !view.over && id === view.active;
  const remarks = [
    state !== null && make("li.state", { "data-state": state }, word(state).label),
    ...conditions.map((key) => condition(view, fighter, key)),
    out && state === null && !conditions.length && make("li.condition", {}, phrases.out),
    ...boosts.map((boost) => make("li.boost", {}, boost[lang])),
  ].filter(Boolean);
  return make(
    out ? "li.out" : "li",
    { "aria-current": active && "step", "data-fighter": name, "data-attacked": id === view.declared?.target },
    make("span.mark", { "aria-hidden": true, "data-side": side }, make("b", {}, active ? "▶\ufe0e" : String(place)), MARKS[side]),
    make(
      "div",
      {},
      make("p.name", {}, make("b", {}, name), " ", id === me && make("em", {}, phrases.you), " ", fighter.side !== name && make("small", {}, fighter.side)),
      gauges.length > 0 && make("div.gauges", {}, gauges.map(gauge)),
      remarks.length > 0 && make("ul.remarks", {}, remarks),
      reward && make("p.reward", {}, reward[lang]),
    ),
  );
}

function turn({ round, text, narration }, place, turns) {
  return make(
    "li",
    {},
    round > 0 && round !== turns[place - 1]?.round && make("p.round", {}, say(phrases.round, { number: round })),
    make("p.told", {}, text[lang]),
    narration && make("p.narration", {}, narration),
  );
}

// Nobody can scroll a television. Its tiles shrink until they fit, or else follow the turn.
export function fit() {
  const board = find("#board");
  for (const scale of [1, 0.9, 0.8, 0.7, 0.6]) {
    board.style.setProperty("--scale", scale);
    if (board.scrollHeight <= board.clientHeight) return;
  }
  const active = board.querySelector("[aria-current]");
  if (active) board.scrollTop = active.offsetTop - board.clientHeight / 3;
}

// The view gives fighters in turn order, which changes. A side's mark must not.
const sidesOf = (view) => [...new Set([...view.fighters].sort((a, b) => a.id - b.id).map(({ side }) => side))];

// `me` is the id of the reader's fighter, or null.
export function draw(view, me) {
  find("#fight").hidden = find("#title").hidden = !view;
  if (!view) {
    for (const part of ["#board ol", "#turns ol", "#house dl", "#title", "#declared", "#news"]) find(part).replaceChildren();
    write(find("#whose"), UNTITLED.heading);
    document.title = UNTITLED.document;
    return;
  }
  const title = view.title || word(view.game).label;
  find("#title").replaceChildren(make("b", {}, say(phrases.round, { number: view.round })), " · ", title);
  write(find("#whose"), headline(view, me));
  document.title = `${headline(view, me)} · ${title}`;

  const sides = sidesOf(view);
  const tiles = view.fighters.map((fighter, place) => tile(view, fighter, place + 1, sides.indexOf(fighter.side) % MARKS.length, me));
  find("#board ol").replaceChildren(...tiles);

  find("#declared").hidden = !view.declared;
  find("#declared").replaceChildren(...(view.declared ? [view.declared.text[lang], " ", make("b", {}, awaited(view))] : []));

  find("#turns").hidden = !view.turns.length;
  find("#turns ol").replaceChildren(...[...view.turns].reverse().map(turn));

  const rules = (view.house ?? []).filter(({ meaning }) => meaning);
  // A long link has shed the meanings, and the book may still have them.
  find("#house").hidden = !rules.length && !(view.house && find("#house a"));
  find("#house dl").replaceChildren(...rules.flatMap((rule) => [make("dt", {}, houseName(rule)), make("dd", {}, rule.meaning[lang])]));
  fit();
}

// Tells a screen reader what has happened since `before`.
export function announce(view, before, me) {
  if (!view || !before) return;
  const played = view.code === before.code ? view.turn - before.turn : 0;
  const news = played > 0 ? view.turns.slice(-played).flatMap(({ text, narration }) => [text[lang], narration]) : [];
  const narration = view.turns.at(-1)?.narration;
  if (!played && narration !== before.turns.at(-1)?.narration) news.push(narration);
  if (view.declared) {
    if (played || view.declared.text[lang] !== before.declared?.text[lang]) news.push(view.declared.text[lang], awaited(view));
  } else if (played || headline(view, me) !== headline(before, me)) news.push(headline(view, me));
  if (news.some(Boolean)) find("#news").replaceChildren(...news.filter(Boolean).map((line) => make("p", {}, line)));
}
