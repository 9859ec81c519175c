// A calculator's result stays just above a phone's keyboard, and clear of the field being typed in.
// The keyboard covers the page without resizing it, so `position: sticky` alone would be behind it.

const GAP_PX = 8;

function typing() {
  const field = document.activeElement;
  const result = field?.matches("input[type=text]") && field.closest(".sk-panel")?.querySelector(".sk-headline");
  // Whoever has zoomed in has chosen what to look at.
  return result && visualViewport.scale < 1.05 ? { field, result } : null;
}

function lift() {
  const panel = document.activeElement?.closest(".sk-panel:has(.sk-headline)");
  const covered = typing() ? innerHeight - visualViewport.height - visualViewport.offsetTop : 0;
  panel?.style.setProperty("--sk-keyboard", `${Math.max(0, covered)}px`);
}

function makeRoom() {
  lift();
  const { field, result } = typing() ?? {};
  // So that a page's last calculator can rise above the keyboard too.
  document.body.style.paddingBottom = field ? `${Math.max(0, innerHeight - visualViewport.height)}px` : "";
  if (!field) return;
  const foot = visualViewport.offsetTop + visualViewport.height;
  const overlap = field.getBoundingClientRect().bottom + GAP_PX + result.offsetHeight - foot;
  if (overlap > 0) scrollBy(0, overlap);
}

// A result grows as it is reworded.
const growth = new ResizeObserver(makeRoom);

document.addEventListener("focusin", () => {
  growth.disconnect();
  lift();
  if (typing()) growth.observe(typing().result);
});
document.addEventListener("focusout", ({ target }) => target.closest(".sk-panel")?.style.removeProperty("--sk-keyboard"));
visualViewport.addEventListener("resize", makeRoom);
visualViewport.addEventListener("scroll", lift);
