"""A term or a rule number explains itself in place; and the figures fit a phone."""

import pytest
from playwright.sync_api import expect

from browser.legibility import OFF_SCREEN, audit
from browser.reading import aim, calculator, fill, visit
from sarkad.text.rules import RULES

# Each label that is too small, leaves the drawing or runs into another.
ILLEGIBLE = """svg => {
  const sheet = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll("text")].map((t) => [t, t.getBoundingClientRect()]);
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  return labels
    .filter(([text, box]) =>
      parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a < 11.99 ||
      text.hasAttribute("textLength") || box.left < sheet.left - 1 || box.right > sheet.right + 1 ||
      labels.some(([other, its]) => other !== text && meet(box, its)))
    .map(([text]) => text.textContent);
}"""


def card(page):
    return page.locator("#explanation")


def read(page, site, chapter, lang="en"):
    page.goto(f"{site.url}/{lang}/{chapter}.html")
    return page.locator("article")


def rule(within, number):
    return within.get_by_role("link", name=number, exact=True).first


def test_a_rule_opens_by_keyboard_and_gives_the_focus_back(site, page, axe):
    link = rule(read(page, site, "locations"), "S12")
    link.press("Enter")
    expect(card(page).get_by_role("heading")).to_have_text("S12 Sudden death")
    expect(card(page)).to_contain_text("the roll needs 75 or more")
    expect(card(page)).not_to_contain_text("Example")
    assert audit(page, axe) == []

    rule(card(page), "S21").press("Enter")
    expect(card(page).get_by_role("heading")).to_have_text("S21 Energy")
    page.keyboard.press("Escape")
    expect(card(page)).to_be_hidden()
    expect(link).to_be_focused()
    assert page.url.endswith("/locations.html")

    link.press("Enter")
    card(page).get_by_role("link", name="Read the whole rule").press("Enter")
    expect(page.locator("h2#S12")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Locations")
    expect(card(page)).to_be_hidden()
    link.press("Enter")
    expect(card(page)).to_contain_text("the roll needs 75 or more")


def test_a_term_is_fetched_when_tapped_and_a_tap_outside_only_closes_it(voila, new_reader):
    page, asked = new_reader(has_touch=True), []
    page.on("request", lambda request: asked.append(request.url))
    term = read(page, voila, "locations", "fr").locator("a.term[href$='#floor']")
    assert not any("glossary" in url for url in asked)

    page.route("**/glossary.html", lambda route: route.abort())
    term.tap()
    expect(card(page)).to_contain_text("n’a pas pu être chargée")
    card(page).get_by_role("button", name="Fermer").tap()
    page.unroute("**/glossary.html")

    term.dblclick()
    expect(card(page).get_by_role("heading")).to_have_text("Plancher floor")
    search = page.locator("#find").bounding_box()
    page.touchscreen.tap(search["x"] + 20, 4 + search["y"])
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(term).to_be_focused()


def test_a_modified_click_and_no_javascript_follow_the_link(voila, new_reader):
    page = new_reader()
    with page.context.expect_page() as other:
        rule(read(page, voila, "locations"), "S12").click(modifiers=["ControlOrMeta"])
    expect(other.value).to_have_url(f"{voila.url}/en/attacks.html#S12")
    expect(card(page)).to_be_hidden()

    page = new_reader(java_script_enabled=False)
    rule(read(page, voila, "locations"), "S12").click()
    expect(page).to_have_url(f"{voila.url}/en/attacks.html#S12")


def test_every_rule_has_a_statement_that_fits_a_phone(voila, page):
    link = read(page, voila, "glossary", "fr").locator("a.sk-ref").first
    for number, (_title, chapter) in RULES.items():
        link.evaluate("(link, href) => link.href = href", f"{chapter}.html#{number}")
        link.click()
        expect(card(page).locator(".rule-id")).to_have_text(number)
        assert len(card(page).locator("#explanation-text").inner_text()) > 40, number
        assert not card(page).evaluate(OFF_SCREEN), number
        page.keyboard.press("Escape")


def test_the_working_explains_itself_as_it_is_redrawn(static, page):
    exchange = calculator(visit(page, static, "fight", "en"), "Exchange")
    fill(exchange, attacker_weapon_attack=20)
    link = rule(exchange, "S20")
    aim(link).click()
    expect(card(page)).to_contain_text("Wound: damage − screen")
    link.evaluate("link => link.replaceWith(link.cloneNode(true))")
    page.keyboard.press("Escape")
    expect(link).to_be_focused()


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_the_figures_can_be_read_on_a_phone(voila, new_reader, lang):
    page = new_reader(java_script_enabled=False)
    for chapter in ("outcome", "death", "locations", "attacks", "arena-spells"):
        drawing = read(page, voila, chapter, lang).locator(".sk-drawing svg")
        assert drawing.evaluate(ILLEGIBLE) == []
        box = drawing.bounding_box()
        assert box["x"] + box["width"] <= 360
        assert box["height"] <= 740 / 2
