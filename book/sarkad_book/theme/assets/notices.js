// The notices in the bar: how far the calculators' start has come, and the rest of a sentence on a phone.

// The stretch of the line that each stage fills: the static site's three, then a server's.
const STAGES = {
  text: [0, 0.1],
  fetching: [0.1, 0.9],
  waking: [0.9, 1],
  asking: [0.05, 0.4],
  preparing: [0.4, 0.9],
  connecting: [0.9, 1],
};

// `share` is how much of the stage is done, where that can be measured.
export function showProgress(stage, share) {
  const notice = document.querySelector("#status [data-when=starting]");
  const [from, to] = STAGES[stage];
  for (const label of notice.querySelectorAll("[data-stage]")) label.hidden = label.dataset.stage !== stage;
  notice.querySelector("b").textContent = share ? share.toLocaleString(document.documentElement.lang, { style: "percent" }) : "";
  notice.querySelector("progress").value = from + (to - from) * (share ?? 0);
}

function unfold(chosen) {
  for (const brief of document.querySelectorAll("#status [aria-expanded]")) {
    brief.setAttribute("aria-expanded", brief === chosen && brief.getAttribute("aria-expanded") === "false");
  }
}

document.addEventListener("click", ({ target }) => unfold(target));
document.addEventListener("keydown", ({ key }) => key === "Escape" && unfold(null));
