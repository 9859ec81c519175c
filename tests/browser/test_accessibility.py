"""axe-core and the size of text on every page, with its panels live, in both themes."""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.legibility import small_text
from browser.reading import calculator, fill, press, visit, wait_until_live
from browser.servers import require
from sarkad_book.source.book import Book

BOOK = Book.open()
HERE = Path(__file__).parent

# A theme changes nothing but colours, so the second needs only the rules about them.
AUDIT = """async () => {
  const findings = [];
  for (const [theme, only] of [["light", {}], ["dark", { runOnly: ["cat.color"] }]]) {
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


@pytest.fixture(scope="session")
def axe():
    npm = require("npm", "install Node.js")
    command = [npm, "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"]
    run = subprocess.run(command, cwd=HERE, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return (HERE / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


def audit(page, axe):
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
    return page.evaluate(AUDIT) + [f"{page.url}: {each}" for each in small_text(page)]


def turn_to(page, chapter):
    """By the book's own link, which keeps Python running."""
    page.locator(f'#contents a[href="{chapter}.html"]').evaluate("link => link.click()")
    expect(page.locator("article")).to_have_attribute("data-chapter", chapter)
    wait_until_live(page)


@pytest.mark.parametrize(("lang", "width"), [("fr", 360), ("en", 1200)])
def test_no_page_has_a_serious_finding(axe, static, new_reader, lang, width):
    page, findings = visit(new_reader(width), static, "index", lang), []
    for chapter in BOOK.chapters(lang):
        turn_to(page, chapter.slug)
        page.locator(".try").evaluate_all("all => all.forEach((each) => (each.open = true))")
        findings += audit(page, axe)
    assert not findings, "\n".join(findings)


def test_nothing_that_a_reader_opens_has_a_serious_finding(axe, static, page):
    findings = []
    visit(page, static, "table-sarkad")
    for system in ("sarkad", "arena"):
        turn_to(page, f"table-{system}")
        table = page.locator(".sk-panel")
        for name in ("sample", "play"):
            press(table, name)
        expect(table.locator(".sk-told").first).to_be_visible()
        table.locator("details").evaluate_all("all => all.forEach((each) => (each.open = true))")
        findings += audit(page, axe)

    turn_to(page, "first-fight")
    press(calculator(page, "FirstFight"), "pick")
    press(calculator(page, "Sparring"), "start")
    findings += audit(page, axe)

    turn_to(page, "arena-rewards")
    fill(calculator(page, "Practice"), answer=2)
    press(calculator(page, "Practice"), "check")
    findings += audit(page, axe)

    page.click("#ruling-grade_boundary summary")
    page.check("#ruling-grade_boundary [value=lower]")
    findings += audit(page, axe)

    page.click("#menu")
    findings += audit(page, axe)
    page.keyboard.press("Escape")
    page.click("#find")
    page.keyboard.type("esquive")
    expect(page.locator("#search ol a").first).to_be_visible()
    findings += audit(page, axe)
    assert not findings, "\n".join(findings)


def test_the_audit_can_fail(axe, page):
    page.set_content(
        "<html lang=en><title>A page</title><style>[data-theme=dark] p { color: #eee }</style>"
        "<input><p>Pale in one theme</p><h6>Small</h6>"
    )
    findings = "\n".join(audit(page, axe))
    assert "(light): label" in findings
    assert "px: body. > h6." in findings
    assert "(dark): color-contrast" in findings
    assert "(light): color-contrast" not in findings
