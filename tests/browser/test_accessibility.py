"""axe-core and the size of text on what a reader opens. test_pages.py audits each page."""

from playwright.sync_api import expect

from browser.dice import seed_dice
from browser.legibility import audit
from browser.reading import calculator, fill, press, turn_to, visit


def test_nothing_that_a_reader_opens_has_a_serious_finding(axe, static, page):
    findings = []
    seed_dice(visit(page, static, "table-sarkad"))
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
