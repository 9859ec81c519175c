"""Text that is too small to read, and what axe-core finds in both themes."""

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
# A theme changes nothing but colours, so the second needs only the rules about them.
_AUDIT = """async (themes) => {
  const findings = [];
  for (const theme of themes) {
    const only = theme === themes[0] ? {} : { runOnly: ["cat.color"] };
    document.documentElement.dataset.theme = theme;
    for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
    const rules = { "color-contrast-enhanced": { enabled: false } };
    const { violations } = await axe.run({ resultTypes: ["violations"], rules, ...only });
    for (const { id, impact, nodes } of violations) {
      if (impact !== "serious" && impact !== "critical") continue;
      const [{ target, failureSummary }] = nodes;
      const where = `${location.pathname} (${theme})`;
      findings.push(`${where}: ${id} on ${nodes.length}, as ${target}. ${failureSummary}`);
    }
  }
  return findings;
}"""
# Whether the card that explains a rule does not fit.
OFF_SCREEN = """card => {
  const { left, top, right, bottom } = card.getBoundingClientRect();
  const text = card.querySelector("#explanation-text");
  const out = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  return out || text.scrollWidth > text.clientWidth;
}"""


def small_text(page):
    """What is on show under 12 px. Mathematics keeps its own small indices."""
    return page.evaluate(_SMALL_TEXT)


def audit(page, axe, themes=("light", "dark")):
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
    return page.evaluate(_AUDIT, list(themes)) + [
        f"{page.url}: {each}" for each in small_text(page)
    ]
