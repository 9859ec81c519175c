// What a view must look like (sarkad/players). Anyone can make a link, so nothing is taken on trust.
const VERSION = 1;
// No fight has more fighters or boosts, nor a fighter more choices.
const LONGEST_LIST = 500;
const MOST_ASKS = 16;
// A name is drawn once for each option that cites it, so a short link could make a huge page.
const LONGEST_NAME = 1000;

// Its message is the key of what the page then says.
export class Unreadable extends Error {}

const text = (value) => typeof value === "string";
const name = (value) => text(value) && value.length <= LONGEST_NAME;
const flag = (value) => typeof value === "boolean";
const whole = Number.isSafeInteger;
const none = (value) => value === null;
const absent = (value) => value === undefined;
const either = (...checks) => (value) => checks.some((check) => check(value));
const list = (check, most = LONGEST_LIST) => (value) => Array.isArray(value) && value.length <= most && value.every(check);
const shape = (checks) => (value) => value instanceof Object && Object.entries(checks).every(([key, check]) => check(value[key]));

const sentence = shape({ fr: text, en: text });
const label = shape({ fr: name, en: name });
const optional = (check) => either(absent, check);
const thing = shape({ name, tag: name });
const frame = shape({ fighters: list(shape({ id: whole })), fields: Array.isArray });

function isSound(view) {
  const ids = new Set(view.fighters.map(({ id }) => id));
  const fighter = (id) => ids.has(id);
  const options = (value) => list(either(fighter, name, thing, none))(value) && value.length > 0;
  const field = either(shape({ key: name, options }), shape({ key: name, most: whole, options: absent }));
  const asks = list((index) => whole(index) && index in view.fields, MOST_ASKS);
  const sound = shape({
    code: text,
    seal: text,
    title: text,
    game: text,
    round: whole,
    turn: whole,
    over: flag,
    winner: either(text, none),
    active: view.over ? either(whole, none) : fighter,
    fields: list(field, Infinity),
    house: optional(list(shape({ key: name, name: label, meaning: optional(sentence) }))),
    turns: list(shape({ round: whole, text: sentence, narration: text })),
    declared: either(none, shape({ seal: optional(text), actor: fighter, target: fighter, text: sentence })),
    fighters: list(
      shape({
        name,
        tag: name,
        side: text,
        out: flag,
        gauges: list(shape({ key: text, value: whole, most: whole })),
        state: either(text, none),
        conditions: list(text),
        left: optional((value) => value instanceof Object && Object.values(value).every(label)),
        boosts: list(sentence),
        reward: either(sentence, none),
        playable: optional(flag),
        choices: list(shape({ kind: text, spell: either(thing, none), asks, said: optional(label), does: optional(sentence) })),
      }),
    ),
  });
  return ids.size === view.fighters.length && sound(view);
}

export function checked(view) {
  if (whole(view?.version) && view.version > VERSION) throw new Unreadable("newer");
  if (view?.version !== VERSION || !frame(view) || !isSound(view)) throw new Unreadable("damaged");
  return view;
}
