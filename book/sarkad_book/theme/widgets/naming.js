// The names, roles, keys and maths that Jupyter's controls lack.

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
}

// Its description, or else the `Label` just before it.
function nameOf(control, words) {
  const widget = control.closest(".jupyter-widgets:not(button)");
  const before = widget.previousElementSibling;
  const texts = [widget.querySelector(".widget-label")?.textContent, widget.title, before?.matches(".widget-label") && before.textContent];
  return [...texts, control.placeholder].find((text) => text && /[^\s\u200b]/.test(text)) || words.value;
}

// `formulas` gives the MathML of each `$…$` that the notebook showed when it was run.
function typeset(slot, formulas) {
  for (const label of slot.querySelectorAll(".widget-label, .widget-label-basic, .widget-htmlmath-content")) {
    for (const texts = document.createNodeIterator(label, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
      const parts = texts.referenceNode.data.split(/(\$\$?[^$<]+\$\$?)/);
      const drawn = (part, place) => (place % 2 && formulas[part] ? document.createRange().createContextualFragment(formulas[part]) : part);
      const nodes = parts.map(drawn);
      if (nodes.some((node) => node instanceof Node)) texts.referenceNode.replaceWith(...nodes);
    }
  }
}

function name(slot, { words, formulas }) {
  typeset(slot, formulas);
  // Jupyter writes a missing tooltip as this word.
  for (const element of slot.querySelectorAll("[title=null]")) element.removeAttribute("title");
  const each = (selector, attributes) => {
    for (const element of slot.querySelectorAll(selector)) if (!element.closest(".sk-panel")) set(element, attributes(element));
  };
  const named = (control) => ({ "aria-label": nameOf(control, words) });
  each(".noUi-handle, select, textarea, input:not([type=radio], [type=checkbox])", named);
  each(".widget-readout[contenteditable=true]", (readout) => ({ role: "textbox", ...named(readout) }));
  each("[type=checkbox]", (box) => ({ "aria-label": box.parentNode.textContent.trim() || nameOf(box, words) }));
  each(".widget-radio-box", (group) => ({ role: "radiogroup", ...named(group) }));
  each(".widget-toggle-buttons", (group) => ({ role: "group", ...named(group) }));
  each(".widget-toggle-button", (button) => ({ "aria-pressed": button.matches(".mod-active") }));
  each(".progress-bar", (bar) => ({ role: "progressbar", "aria-valuenow": parseInt(bar.style.width) || 0, ...named(bar) }));
  each(".jupyter-widget-Collapse-header", (header) => ({
    role: "button",
    tabindex: 0,
    "aria-expanded": header.parentNode.matches(".jupyter-widget-Collapse-open"),
  }));
  each("button", (button) => {
    const icon = button.querySelector("i")?.className.match(/fa-([\w-]+)/)?.[1];
    return { "aria-label": button.textContent.trim() || button.title || words[icon] || icon || words.value };
  });
}

export function nameControls(slot, texts, signal) {
  const observer = new MutationObserver(() => name(slot, texts));
  observer.observe(slot, { subtree: true, childList: true, characterData: true, attributeFilter: ["class", "style"] });
  signal.addEventListener("abort", () => observer.disconnect());
  name(slot, texts);
  const unfold = (event) => {
    if (!event.target.matches(".jupyter-widget-Collapse-header") || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    event.target.click();
  };
  slot.addEventListener("keydown", unfold, { signal });
}
