// A panel that Python has yet to answer: its fields take typing, and its buttons wait.

const FIELDS = "input[name]:not([type=file]), select[name], textarea[name]";
const ACTIONS = "[data-press], [type=file]";

const fieldsNamed = (root, name) => [...root.querySelectorAll(FIELDS)].filter((field) => field.name === name);

// The control that could take this value, if `root` has one.
export function fieldFor(root, { name, value }) {
  return fieldsNamed(root, name).find((field) => {
    if (field.disabled) return false;
    if (field.options) return [...field.options].some((option) => option.value === value && !option.disabled);
    return field.type !== "radio" || field.value === value;
  });
}

export function showValue(form, input) {
  const field = fieldFor(form, input);
  if (field?.type === "radio") field.checked = true;
  else if (field?.type === "checkbox") field.checked = input.value === "True";
  else if (field) field.value = input.value;
}

// Not `disabled`, which would drop the focus. The next drawing undoes this, and `markStale`.
export function holdButtons(form) {
  for (const action of form.querySelectorAll(ACTIONS)) {
    if (action.closest("[data-players]")) continue;
    if (action.type === "file") action.disabled = true;
    else action.setAttribute("aria-disabled", "true");
  }
}

// The words are the page's. They take the headline's place and keep its height, so nothing moves.
export function markStale(form) {
  const words = document.querySelector("#status")?.dataset.stale;
  const line = form.querySelector(".sk-headline") ?? form.querySelector(".sk-title strong");
  if (!words || !line || line.matches(".sk-stale")) return;
  line.style.minHeight = `${line.offsetHeight}px`;
  line.classList.add("sk-stale");
  line.setAttribute("aria-live", "polite");
  line.textContent = words;
  for (const result of form.querySelectorAll(".sk-result")) result.inert = true;
}

export function caretIn(form) {
  const field = document.activeElement;
  if (!form.contains(field) || !field.matches(FIELDS)) return null;
  const { name, value, selectionStart, selectionEnd, selectionDirection } = field;
  return { name, value, selection: [selectionStart, selectionEnd, selectionDirection] };
}

export function putCaret(form, caret) {
  const field = caret && fieldFor(form, caret);
  if (!field) return;
  for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(field);
  field.focus({ preventScroll: true });
  const [start, end] = caret.selection;
  const moved = field.selectionStart !== start || field.selectionEnd !== end;
  if (typeof start === "number" && moved) field.setSelectionRange(...caret.selection);
}
