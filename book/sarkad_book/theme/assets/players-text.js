// The players' page's words, and its only way of drawing: whatever a view holds stays text.
export const { phrases, vocabulary } = JSON.parse(document.querySelector("#said").textContent);
export const { lang } = document.documentElement;

export const find = (selector) => document.querySelector(selector);

// A key comes from the view, so it may be "constructor".
export const entry = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

export const word = (key) => entry(vocabulary.words, key) ?? { label: key, said: key };

// Only an action or a condition is looked up here: a house rule may share its key with any other word.
export const houseRule = (view, key) => view.house?.find((rule) => rule.key === key);

export const say = (template, values) => template.replace(/\{(\w*)\}/g, (_braces, name) => values[name]);

// `kind` is a tag and its classes, as in "p.note". Children that are false or null are left out.
export function make(kind, attributes, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

// Marked, so that nobody takes it for an original rule.
export const houseName = ({ name }) => [make("bdi.sk-house", { title: phrases.house }, name[lang]), make("span.sk-unseen", {}, ` (${phrases.house})`)];

// A live region speaks again if it is written again.
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
