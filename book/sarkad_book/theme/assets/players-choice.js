// A player's fighter and choice, and the line that says it. The view lists all that is legal.
import { entry, find, houseName, houseRule, lang, make, phrases, say, vocabulary, word, write } from "./players-text.js";

const KEY = `sarkad-player${new URL("..", location.href).pathname}`;
const FIGHTS_REMEMBERED = 30;
const form = find("#choose");

let view = null;
let source = null;
// `choice` and `answers` hold names, not places, so they outlast a view that lists other options.
let draft = { code: null, fighter: null, turn: null, choice: null, answers: {} };
let drawn = null;
// The line that #answer is about.
let answered = null;
let sending = null;

// ---- Memory: the tab keeps the draft, and the browser who the player is in each fight.

function recall(storage) {
  try {
    return JSON.parse(window[storage].getItem(KEY));
  } catch {
    return null;
  }
}

function keep(storage, value) {
  try {
    window[storage].setItem(KEY, JSON.stringify(value));
  } catch {
    // With storage blocked, the choice lasts for this page.
  }
}

const remembered = () => [recall("localStorage")].flat().filter(Array.isArray);

function resume({ code, turn }) {
  if (draft.code !== code) {
    const kept = recall("sessionStorage");
    const [, fighter = null] = remembered().find(([known]) => known === code) ?? [];
    draft = kept?.code === code && kept.answers ? kept : { code, fighter };
  }
  if (draft.turn !== turn) draft = { ...draft, turn, choice: null, answers: {} };
}

// ---- The line

const fighterOf = (id) => view.fighters.find((fighter) => fighter.id === id);
// A link from an earlier release does not say, and lets anyone be played.
const isPlayable = (fighter) => fighter.playable !== false;
const wordsOf = (key) => entry(vocabulary.fields, key) ?? { legend: key, part: "{}", none: "—" };
const nameOf = ({ kind, spell }) => (spell ? `${kind} ${spell.tag}` : kind);

// An option's name in the form, its label, and what the line says for it.
function describe(key, option) {
  if (option === null) return { name: "", label: wordsOf(key).none, said: null };
  if (typeof option === "string") return { name: option, ...word(option) };
  if (typeof option === "number") return { name: String(option), label: fighterOf(option).name, said: fighterOf(option).tag };
  return { name: option.tag, label: option.name || `${wordsOf(key).legend} ${option.tag}`, said: option.tag };
}

function chosen() {
  const choices = fighterOf(draft.fighter)?.choices ?? [];
  return choices.length === 1 ? choices[0] : choices.find((choice) => nameOf(choice) === draft.choice);
}

const asked = (choice) => (choice?.asks ?? []).map((index) => view.fields[index]);
const typed = ({ key }) => String(entry(draft.answers, key) ?? "").trim();
const isWrong = (field) => !field.options && !(/^\d+$/.test(typed(field)) && Number(typed(field)) <= field.most);

function picked({ key, options }) {
  const described = options.map((option) => describe(key, option));
  return described.find(({ name }) => name === entry(draft.answers, key)) ?? described[0];
}

function line() {
  const choice = chosen();
  if (!choice || asked(choice).some(isWrong)) return "";
  const part = (key, said) => (said === null ? [] : say(wordsOf(key).part, { "": said }));
  const said = (field) => (field.options ? picked(field).said : Number(typed(field)));
  const seal = (draft.fighter === view.declared?.target && view.declared.seal) || view.seal;
  const parts = [
    say(vocabulary.head, { ...view, seal }),
    fighterOf(draft.fighter).tag,
    choice.said?.[lang] ?? word(choice.kind).said,
    part("spell", choice.spell?.tag ?? null),
    ...asked(choice).map((field) => part(field.key, said(field))),
  ];
  return parts.flat().join(vocabulary.separator) + vocabulary.end;
}

// ---- The form

function chips(legend, name, options, checked) {
  const chip = (option) =>
    make("label.sk-chip", {}, make("input", { type: "radio", name, value: option.name, checked: option.name === checked }), make("span", {}, option.label));
  return make("fieldset", {}, make("legend", {}, legend), make("div.sk-chips", {}, options.map(chip)));
}

function control(field, place) {
  const { key, options, most } = field;
  const [{ legend }, name, id] = [wordsOf(key), `ask-${key}`, `ask-${place}`];
  if (options) return options.length > 1 ? chips(legend, name, options.map((option) => describe(key, option)), picked(field).name) : [];
  const input = make("input", { type: "text", inputmode: "numeric", autocomplete: "off", id, name, value: typed(field), "aria-describedby": `${id}-problem` });
  const problem = make("small", { id: `${id}-problem` }, say(phrases.number, { most }));
  return make("div.sk-field", {}, make("label", { for: id }, legend), input, problem);
}

function choices() {
  const fighter = fighterOf(me());
  if (!fighter) return [];
  if (!fighter.choices.length) return [make("p.sk-note", {}, phrases.nothing)];
  const legend = fighter.id === view.declared?.target ? phrases.defence : fighter.id === view.active ? phrases.action : phrases.ahead;
  const named = (kind, rule = houseRule(view, kind)) => (rule ? houseName(rule) : word(kind).label);
  const label = ({ kind, spell }) => (spell ? describe("spell", spell).label : named(kind));
  const options = fighter.choices.map((choice) => ({ name: nameOf(choice), label: label(choice) }));
  return [chips(legend, "choice", options, chosen() && nameOf(chosen()))];
}

// A part is replaced only if what it offers has changed, so a finger or a caret keeps its place.
function replace(part, offer, children) {
  const signature = JSON.stringify([draft.code, draft.turn, draft.fighter, offer]);
  if (drawn[part] === signature) return;
  drawn[part] = signature;
  const focused = find(part).contains(document.activeElement) && document.activeElement;
  find(part).replaceChildren(...children());
  const same = (input) => input.name === focused.name && input.value === focused.value;
  if (focused) [...find(part).querySelectorAll("input")].find(same)?.focus({ preventScroll: true });
}

function drawFighters() {
  const select = find("#fighter");
  const fighters = view.fighters.filter(isPlayable).sort((a, b) => a.id - b.id).map(({ id, name }) => [id, name]);
  if (drawn.fighters !== (drawn.fighters = JSON.stringify(fighters))) {
    select.replaceChildren(select.firstElementChild, ...fighters.map(([id, name]) => make("option", { value: id }, name)));
  }
  select.value = me() ?? "";
}

function fitLine() {
  const box = find("#line");
  box.style.height = 0;
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

function draw() {
  const choice = chosen();
  drawFighters();
  replace("#choices", [fighterOf(me())?.choices, view.active, !view.declared, view.house], choices);
  write(find("#does"), (choice && (choice.does ?? houseRule(view, choice.kind)?.meaning)?.[lang]) || "");
  replace("#asks", [asked(choice), drawn.fighters], () => asked(choice).flatMap(control));
  for (const [place, field] of asked(choice).entries()) {
    if (field.options) continue;
    // One that is still empty is asked for, not blamed.
    find(`#ask-${place}`).setAttribute("aria-invalid", isWrong(field) && typed(field) !== "");
    find(`#ask-${place}-problem`).hidden = !isWrong(field);
  }
  const text = line();
  find("#send").hidden = !text;
  find("#copy").hidden = Boolean(source.propose);
  find("#propose").hidden = !source.propose;
  if (find("#line").value !== text) find("#line").value = text;
  fitLine();
  if (text !== answered) tell(null);
}

function tell(status, reason = "") {
  answered = status && line();
  find("#answer").dataset.status = status ?? "";
  write(find("#answer"), [entry(phrases.answers, status), reason].filter(Boolean).join(" "));
  write(find("#copy"), status === "copied" ? phrases.copied : phrases.copy);
}

// `reason` is a key, a sentence, or a sentence in each language.
export function answer({ status, reason }) {
  if (view) tell(status, reason?.[lang] ?? entry(phrases.reasons, reason) ?? reason ?? "");
}

async function propose() {
  const text = line();
  if (!text || !source.propose || sending === text) return;
  const [asking, { fighter }] = [source, draft];
  sending = text;
  tell("sending");
  const verdict = await source.propose(text).catch(() => ({ status: "offline" }));
  if (sending === text) sending = null;
  // A refusal still matters once the turn has moved on. Nothing else does.
  const current = view && source === asking && (line() === text || (verdict.status === "refused" && draft.fighter === fighter));
  if (current) answer(verdict);
}

async function copy() {
  const box = find("#line");
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    // There is no clipboard API on a plain http address.
    box.select();
    box.setSelectionRange(0, box.value.length);
    if (!document.execCommand("copy")) return tell("uncopied");
  }
  tell("copied");
}

export const me = () => view?.fighters.filter(isPlayable).find(({ id }) => id === draft.fighter)?.id ?? null;

// With a null `shown`, nothing of the last view is left in the form.
export function offer(shown, from) {
  [view, source] = [shown, from];
  form.hidden = !view || view.over || !view.fighters.some(isPlayable);
  if (!view || !drawn) {
    drawn = {};
    for (const part of ["#choices", "#does", "#asks"]) find(part).replaceChildren();
    find("#fighter").length = 1;
    find("#line").value = "";
    tell(null);
  }
  if (!view) return;
  resume(view);
  draw();
}

export function listen(onFighter) {
  form.addEventListener("input", ({ target }) => {
    const { name, value } = target;
    if (name === "fighter") {
      draft = { ...draft, fighter: value ? Number(value) : null, choice: null, answers: {} };
      const others = remembered().filter(([code]) => code !== draft.code);
      keep("localStorage", [[draft.code, draft.fighter], ...others].slice(0, FIGHTS_REMEMBERED));
      onFighter();
    } else if (name === "choice") draft.choice = value;
    else draft.answers = { ...draft.answers, [name.slice("ask-".length)]: value };
    keep("sessionStorage", draft);
    draw();
    // The line may just have appeared over the field being typed in.
    if (target.type === "text") target.scrollIntoView({ block: "nearest" });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    propose();
  });
  find("#copy").addEventListener("click", copy);
  addEventListener("resize", fitLine);
}
