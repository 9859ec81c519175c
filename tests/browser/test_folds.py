"""The rules lead: calculators and rulings wait behind a line, and open when they are wanted."""

import re

import pytest
from playwright.sync_api import expect

from browser.reading import (
    arrive,
    calculator,
    fill,
    follow,
    headline,
    press,
    settle,
    visit,
    wait_until_live,
)
from sarkad_book.source.book import Book

BOOK = Book.open()
OPEN = "details:is(.try, .sk-ruling)[open]"
# A phone's keyboard leaves the page its size, and covers the foot of it.
KEYBOARD = """height => {
  Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
}"""
IN_VIEW = """field => {
  const result = field.form.querySelector(".sk-headline").getBoundingClientRect();
  const [box, bar] = [field, document.querySelector(".bar")].map((e) => e.getBoundingClientRect());
  return bar.bottom <= box.top && box.bottom <= result.top + 1
    && result.bottom <= visualViewport.height + 1;
}"""


@pytest.fixture
def without_python(new_reader):
    page = new_reader(service_workers="block")
    page.context.route(re.compile("/voila/live/|/python/"), lambda route: route.fulfill(status=404))
    return page


def opened(page):
    return page.locator(OPEN).evaluate_all("all => all.map((fold) => fold.id)")


@pytest.mark.parametrize("lang", BOOK.editions)
def test_the_rules_chapters_are_short_as_they_open(voila, without_python, lang):
    screens = {}
    for chapter in (each for each in BOOK.chapters(lang) if each.outline.rules):
        without_python.goto(f"{voila.url}/{chapter.url}")
        height = without_python.evaluate("document.documentElement.scrollHeight")
        screens[chapter.slug] = height / 740
    assert len(screens) == 10
    assert max(screens.values()) <= 15, screens
    assert sum(screens.values()) <= 90, screens


def test_folds_open_by_keyboard_without_javascript(voila, new_reader):
    page = new_reader(java_script_enabled=False)
    page.goto(f"{voila.url}/en/arena-rewards.html")
    for fold, inside in (("try-calculator-2", ".sk-headline"), ("ruling-grade_boundary", "label")):
        expect(page.locator(f"#{fold} {inside}").first).to_be_hidden()
        page.locator(f"#{fold} > summary").press("Enter")
        expect(page.locator(f"#{fold} {inside}").first).to_be_visible()
    expect(page.locator("#ruling-grade_boundary [value=lower]")).to_be_disabled()


def test_folds_and_the_reader_s_place_outlast_back_and_a_reload(site, page):
    visit(page, site, "defences")
    fill(calculator(page, "Defence"), damage=30)
    page.click("#try-calculator-2 > summary")
    page.click("#ruling-endure_success > summary")
    page.click("#try-calculator-2 > summary")
    page.locator("#ruling-endure_success").scroll_into_view_if_needed()
    page.locator("#calculate").dispatch_event("click")
    arrive(page, "calculators")
    for come_back in (page.go_back, page.reload):
        come_back()
        arrive(page, "defences")
        assert opened(page) == ["try-calculator-1", "ruling-endure_success"]
        expect(page.locator("#ruling-endure_success")).to_be_in_viewport()
        expect(page.locator("#calculator-1 [name=damage]")).to_have_value("30")


def test_an_address_opens_what_it_points_to(site, without_python):
    page = without_python
    page.goto(f"{site.url}/en/attacks.html#calculator-3")
    expect(page.locator("#calculator-3")).to_be_in_viewport()
    page.evaluate("location.hash = 'practice'")
    expect(page.locator("[data-panel=Practice]")).to_be_in_viewport()
    assert opened(page) == ["try-calculator-3", "try-calculator-9"]
    page.locator(".example [href$=ruling-rounding]").first.click()
    expect(page.locator("#ruling-rounding .sk-reason")).to_be_in_viewport()
    expect(page.locator("article")).to_have_attribute("data-chapter", "rulings")
    assert opened(page) == ["ruling-rounding"]


def test_a_shared_calculation_opens_its_fold_on_a_page_that_is_already_shown(site, page):
    panel = calculator(visit(page, site, "arena-rewards"), "Rewards")
    fill(panel, grade=3)
    press(panel, "share")
    link = panel.locator("textarea").input_value()
    press(panel, "reset")
    page.click("#try-calculator-2 > summary")
    page.goto(link)
    expect(headline(panel)).to_contain_text("Palier D")
    expect(headline(panel)).to_be_in_viewport()


def test_a_ruling_is_set_and_followed_without_python(site, without_python):
    page, other = without_python, without_python.context.new_page()
    for tab in (page, other):
        tab.goto(f"{site.url}/en/attacks.html")
    line = "#ruling-rounding > summary"
    expect(page.locator(line)).to_contain_text("rounded down")
    expect(page.locator(f"{line} .sk-badge")).to_be_hidden()
    for ruling, value in (("rounding", "up"), ("unarmoured_bonus", "target")):
        page.click(f"#ruling-{ruling} > summary")
        page.check(f"#ruling-{ruling} [value={value}]")
    expect(other.locator("#ruling-unarmoured_bonus > summary")).to_contain_text("the target")
    follow(page, "rulings")
    expect(page.locator("article")).to_have_attribute("data-chapter", "rulings")
    for tab in (page, other):
        expect(tab.locator(line)).to_contain_text("rounded up")
        expect(tab.locator(f"{line} .sk-badge")).to_be_visible()


def test_a_ruling_s_switch_the_calculators_and_the_form_agree(static, page):
    rewards = calculator(visit(page, static, "arena-rewards", "en"), "Rewards")
    fill(rewards, grade=16)
    expect(headline(rewards)).to_contain_text("Band A")
    page.click("#ruling-grade_boundary > summary")
    page.check("#ruling-grade_boundary [value=lower]")
    expect(headline(rewards)).to_contain_text("Band B")
    follow(page, "rulings")
    arrive(page, "rulings")
    expect(page.locator("[name=grade_boundary][value=lower]")).to_be_checked()
    press(calculator(page, "RulingsForm"), "reset")
    expect(page.locator("#ruling-grade_boundary > summary")).to_contain_text("higher band")


def test_a_choice_that_cannot_be_kept_says_so(voila, without_python):
    page = without_python
    page.add_init_script(
        """if (location.host) localStorage["sarkad.rulings"] = '{"rulings": null}';
        Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }"""
    )
    page.goto(f"{voila.url}/en/arena-rewards.html#ruling-grade_boundary")
    page.click("#ruling-grade_boundary [value=lower]")
    expect(page.locator("#ruling-grade_boundary [role=alert]")).to_be_visible()
    expect(page.locator("#ruling-grade_boundary [value=higher]")).to_be_checked()


def test_the_four_calculators_are_one_tap_away(static, page):
    page.goto(f"{static.url}/fr/glossary.html")
    page.get_by_role("banner").get_by_role("link", name="Calculateurs").click()
    arrive(page, "calculators")
    for place, name in enumerate(("Damage", "Caps", "Defence", "Rewards")):
        page.locator(".shortcuts a").nth(place).click()
        expect(page.locator(f"[data-panel={name}] .sk-title")).to_be_in_viewport()


@pytest.mark.parametrize("chapter", ["calculators", "match-up"])
def test_the_result_stays_above_the_keyboard(static, page, chapter):
    page.goto(f"{static.url}/fr/{chapter}.html")
    page.locator("details").evaluate_all("all => all.forEach((each) => (each.open = true))")
    wait_until_live(page)
    fields = page.locator("[data-calculator] input[type=text]").element_handles()
    assert len(fields) > 4
    # A keyboard that covers the page, then one that shortens it.
    for height in (740, 340):
        page.set_viewport_size({"width": 360, "height": height})
        page.evaluate(KEYBOARD, 340)
        for field in fields:
            field.focus()
            page.wait_for_function(IN_VIEW, arg=field)
    for text in ("1,5,", "7"):
        fields[0].fill(text)
        settle(page.locator("[data-calculator]").first)
        page.wait_for_function(IN_VIEW, arg=fields[0])
