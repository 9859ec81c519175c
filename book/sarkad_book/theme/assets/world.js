// Filters and sorts the bestiary and the lists of equipment, which `sarkad_widgets.world` draws.

const LETTERS = { œ: "oe", æ: "ae", ß: "ss", "’": "'", ʼ: "'" };
// An entry's own words. Its labels are in every entry.
const WORDING = "h3, th, [data-label], dd > *, .sk-badge";
const BLANK = /^[\s?\p{Pd}]*$/u;
// What a value is, in the order of a sorted list, whichever way it runs.
const [NUMBER, WORDS, NOTHING] = [0, 1, 2];

const fold = (text) =>
  text
    .toLowerCase()
    .replace(/[œæß’ʼ]/g, (letter) => LETTERS[letter])
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "");
const wording = (nodes) => fold([...nodes].map((node) => node.textContent).join("\n"));

// The number that a text such as "1 200 po", "$2.50" or "1/2" opens with, or NaN.
function amount(text, lang) {
  const thousands = lang === "fr" ? /(?<=\d)[\s.'’](?=\d{3}(?!\d))/g : /(?<=\d)[\s,'’](?=\d{3}(?!\d))/g;
  const plain = text.normalize("NFKC").replace(/(?<=\b0)[.,]/, "·").replace(thousands, "");
  const [, minus, digits, under] = plain.match(/^[^\p{L}\d]*?([-−]?)(\d+(?:[.,·]\d+)?)(?:[/⁄](\d+))?/u) ?? [];
  const value = digits?.replace(/[,·]/, ".") * (minus ? -1 : 1);
  // "1/2" is a half, but "20/35" is a gauge.
  return digits === "1" && under ? value / under : value;
}

function sortKey(entry, label, isName, lang) {
  const holder = entry.querySelector(isName ? "h3, th" : `[data-label="${CSS.escape(label)}"]`);
  const text = holder?.textContent ?? "";
  const value = isName ? NaN : amount(text, lang);
  const rank = !isName && BLANK.test(text) ? NOTHING : Number.isNaN(value) ? WORDS : NUMBER;
  return { entry, rank, value: value || 0, text };
}

// An element, because it is told the moment a page turns: before the reader's place is scrolled to.
class Sift extends HTMLElement {
  #descending = false;

  connectedCallback() {
    [this.field, this.order, this.reverse, this.status, this.clear] = this.querySelectorAll("input, select, button, p");
    this.lists = [...this.parentNode.querySelectorAll("section")].map((section) => ({
      section,
      entries: [...section.querySelectorAll(".sk-entry")],
      heads: [...section.querySelectorAll("thead th")],
    }));
    this.field.oninput = () => this.#change(() => this.#filter());
    // Puts a phone's keyboard away.
    this.field.onkeydown = ({ key }) => key === "Enter" && matchMedia("(pointer: coarse)").matches && this.field.blur();
    this.clear.onclick = () => {
      this.field.value = "";
      this.field.focus();
      this.field.oninput();
    };
    this.order.onchange = () => this.#sortBy(this.order.value, this.#descending && this.order.value !== "");
    this.reverse.onclick = () => this.#sortBy(this.order.value, !this.#descending);
    for (const head of this.lists.flatMap(({ heads }) => heads)) {
      const label = head.textContent;
      const onclick = () => this.#sortBy(label, this.order.value === label && !this.#descending);
      head.replaceChildren(Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick }));
    }
    this.#recall();
    this.#sort();
    this.#filter();
    this.hidden = false;
    this.arrive();
  }

  // The entry or the list that the address names is shown, whatever the filter was.
  arrive() {
    const target = document.getElementById(location.hash.slice(1));
    this.parentNode.querySelector(".sk-sought")?.classList.remove("sk-sought");
    if (!this.parentNode.contains(target)) return;
    target.classList.add("sk-sought");
    if (!target.closest("[hidden]")) return;
    this.field.value = "";
    this.#filter();
    this.#keep();
    target.scrollIntoView();
  }

  #change(apply) {
    // The reader has moved on: coming back must not seek that entry again.
    if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
    this.parentNode.classList.add("sk-sifted");
    apply();
    this.#keep();
  }

  #keep() {
    try {
      sessionStorage.setItem(`sift${location.pathname}`, JSON.stringify([this.field.value, this.order.value, this.#descending]));
    } catch {
      // They last as long as the page.
    }
  }

  #recall() {
    try {
      [this.field.value, this.order.value, this.#descending] = JSON.parse(sessionStorage.getItem(`sift${location.pathname}`));
    } catch {
      // Nothing was kept.
    }
    // That column may have gone since.
    if (this.order.selectedIndex < 0) this.order.value = "";
  }

  #filter() {
    const words = fold(this.field.value).split(/[\s,]+/).filter(Boolean);
    let [shown, total] = [0, 0];
    for (const list of this.lists) {
      const { section, entries } = list;
      if (words.length && !list.texts) {
        const shared = section.querySelectorAll(":scope > p > span");
        list.texts = entries.map((entry) => wording([...entry.querySelectorAll(WORDING), ...shared]));
      }
      const kept = entries.filter((entry, at) => !entry.toggleAttribute("hidden", !words.every((word) => list.texts[at].includes(word))));
      section.hidden = !kept.length;
      shown += kept.length;
      total += entries.length;
    }
    const { some, none } = this.status.dataset;
    this.status.textContent = shown ? some.replace("{shown}", shown).replace("{total}", total) : none;
    this.clear.hidden = !this.field.value;
  }

  #sortBy(label, descending) {
    this.order.value = label;
    this.#descending = descending;
    this.#change(() => this.#sort());
  }

  #sort() {
    const { lang } = this.closest("[lang]");
    const { compare } = new Intl.Collator(lang, { numeric: true });
    const label = this.order.value;
    const [way, sign] = this.#descending ? ["descending", -1] : ["ascending", 1];
    this.reverse.textContent = this.reverse.dataset[way];
    for (const { entries, heads } of this.lists) {
      for (const head of heads) {
        if (head.textContent === label) head.setAttribute("aria-sort", way);
        else head.removeAttribute("aria-sort");
      }
      const keys = entries.map((entry, at) =>
        label ? sortKey(entry, label, this.order.selectedIndex === 1, lang) : { entry, rank: NUMBER, value: at },
      );
      keys.sort((a, b) => a.rank - b.rank || sign * (a.value - b.value || compare(a.text, b.text)));
      const sorted = keys.map(({ entry }) => entry);
      if (sorted.slice(1).some((entry, at) => entry.previousElementSibling !== sorted[at])) entries[0].parentNode.append(...sorted);
    }
  }
}

customElements.define("sk-sift", Sift);
addEventListener("hashchange", () => document.querySelectorAll("sk-sift").forEach((sift) => sift.arrive()));
