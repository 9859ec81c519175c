"""Text that is too small to read."""

_SMALL_TEXT = """() => {
  const found = new Set();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: each } = texts.currentNode;
    if (!data.trim() || !each.checkVisibility() || each.closest("math")) continue;
    // A drawing's text is scaled with it.
    const size = parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1);
    const where = [each.parentElement, each].map((one) => `${one.localName}.${one.classList}`);
    if (size < 11.95) found.add(`${size.toFixed(1)} px: ${where.join(" > ")}`);
  }
  return [...found];
}"""


def small_text(page):
    """What is on show under 12 px. Mathematics keeps its own small indices."""
    return page.evaluate(_SMALL_TEXT)
