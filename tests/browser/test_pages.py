"""Every page of the book, and what any calculator or page does."""

import re

import pytest
from playwright.sync_api import expect

from browser.dice import seed_dice
from browser.legibility import audit
from browser.reading import (
    aim,
    arrive,
    calculator,
    fill,
    headline,
    press,
    resize,
    scrolls_sideways,
    visit,
    wait_until,
    wait_until_live,
)
from sarkad_book.source.book import Book

CHAPTERS = [chapter.slug for chapter in Book.open().chapters("fr")]

# For each chapter: a calculator, what is typed, and the answer worked out from the rules.
TRIALS = {
    "fight": [("Exchange", {"attacker_weapon_attack": 20}, "Bran, qui perd 20 PV")],  # 20 + 5 − 5
    "starting": [
        ("Initiative", {"die_initiative-1": 55}, "Aude, Bran"),  # 58 + 12 beats 55 + 14
        ("Outnumbering", {"many": 6}, r"\+8 .* \+4"),  # 48.5 fails, 4 extra
        ("Defence", {"die_defence": 35}, "aucune blessure"),  # surprised: 35 + 0 + 15
    ],
    "death": [
        ("Adrenaline", {"die_adrenaline": 44}, "coma"),  # 44 + 5
        ("Survival", {"die_survival": 39, "target_energy": 0}, "meurt"),  # 39 + 0 + 10
    ],
    "attacks": [("Damage", {"kind": "sudden-death", "die_attack": 71}, r"72, .* 70 ")],
    "locations": [("Caps", {"target_health": 30, "wound": 99}, "à 26.*reste 4 PV")],
    "defences": [("Defence", {"defence": "endure", "damage": 30}, "blessure de 28")],  # 30 − 2
    "outcome": [("Exchange", {"attacker_attack": 40}, "Bran, qui perd 11 PV")],  # 12 + 10 − 11
    "arena-actions": [
        ("ArenaInitiative", {"target_speed": 31}, "Ogre joue en premier"),
        ("ArenaDamage", {"target_endurance": 80}, "contrecoup et perd 20 PV"),
    ],
    "arena-spells": [
        ("ArenaDamage", {"damage": 25}, "Ogre, qui perd 35 PV"),  # 60 + 25 − 50
        ("SpellDuration", {"attacker_dexterity": 72, "target_dexterity": 65}, "7 tours"),
    ],
    "arena-rewards": [("Rewards", {"grade": "6,5"}, "Palier D.* 3 points.* 100 pièces")],
}
TROUBLE = ".sk-refused, .sk-alert:not([hidden])"
OPEN_FOLDS = "document.querySelectorAll('.try').forEach((fold) => (fold.open = true))"
TOO_SMALL = """[...document.querySelectorAll(
  ".sk-panel :is(button, select, summary, .sk-chip, .sk-toggle, [type=text])")]
  .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML)"""


def try_calculators(page, chapter):
    expect(page.locator("h1")).to_be_visible()
    expect(page.locator(TROUBLE)).to_have_count(0)
    # Only the author's guide quotes code.
    assert ("import " in page.locator("main").inner_text()) == (chapter == "writing")
    for name, typed, answer in TRIALS.get(chapter, []):
        panel = calculator(page, name)
        expected = re.compile(answer.replace(" ", r"\s"))
        expect(headline(panel)).not_to_contain_text(expected)
        fill(panel, **typed)
        expect(headline(panel)).to_contain_text(expected)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_page_answers_fits_and_is_accessible(static, page, axe, chapter):
    """In French and the light theme on a phone, then in English and the dark one on a laptop."""
    try_calculators(visit(page, static, chapter), chapter)
    page.evaluate(OPEN_FOLDS)
    findings = audit(page, axe, ["light"])
    for width in (360, 1280):
        assert not scrolls_sideways(resize(page, width)), width
        assert page.evaluate(TOO_SMALL) == [], width

    page.click("#language")
    wait_until(page, "document.documentElement.lang === 'en'")
    arrive(page, chapter)
    page.evaluate(OPEN_FOLDS)
    findings += audit(page, axe, ["dark"])
    assert not findings, "\n".join(findings)


# Those with many calculators, with stock widgets or with quoted code. Other tests serve the rest.
@pytest.mark.parametrize("chapter", ["starting", "attacks", "arena-spells", "what-if", "writing"])
def test_a_served_page_answers(voila, page, chapter):
    try_calculators(visit(page, voila, chapter), chapter)


def test_a_bad_number_is_named_and_leaves_no_result(static, page):
    panel = calculator(visit(page, static, "locations"), "Caps")
    fill(panel, target_health="1,5")
    expect(headline(panel)).to_contain_text(re.compile(r"Points de vie.*entier.*1,5"))
    expect(panel.locator(".sk-working")).to_have_count(0)
    expect(panel.locator("[name=target_health]")).to_have_value("1,5")


def test_fast_typing_keeps_every_key_and_the_focus(site, page):
    panel = calculator(visit(page, site, "locations"), "Caps")
    wound = panel.locator("[name=wound]")
    wound.clear()
    wound.press_sequentially("1234")
    expect(panel.locator("[data-step=health]")).to_contain_text("= 4")
    expect(wound).to_have_value("1234")
    expect(wound).to_be_focused()


def test_a_rolled_die_is_shown_and_used(static, page):
    panel = calculator(seed_dice(visit(page, static, "death")), "Adrenaline")
    fill(panel, die_adrenaline="")
    press(panel, "roll")
    die = int(panel.locator("[name=die_adrenaline]").input_value())
    expect(panel.locator(".sk-total")).to_contain_text(f"= {die + 5}")


def test_a_ruling_reaches_open_and_later_pages_of_that_browser_alone(voila, page, new_reader):
    rewards = calculator(visit(page, voila, "arena-rewards"), "Rewards")
    fill(rewards, grade=16)
    expect(headline(rewards)).to_contain_text("Palier A")
    form = calculator(visit(page.context.new_page(), voila, "rulings"), "RulingsForm")
    fill(form, grade_boundary="lower")
    expect(headline(rewards)).to_contain_text("Palier B")
    for reader, band in ((page, "Palier B"), (new_reader(), "Palier A")):
        rewards = calculator(visit(reader, voila, "arena-rewards"), "Rewards")
        fill(rewards, grade=16)
        expect(headline(rewards)).to_contain_text(band)


def test_the_working_links_to_its_rule(static, page):
    visit(page, static, "fight")
    calculator(page, "Exchange").get_by_role("link", name="S22").click()
    aim(page.locator("#explanation .whole")).click()
    expect(page.locator("h2#S22")).to_be_in_viewport()


def test_contents_fold_on_a_phone_and_the_theme_is_kept(site, page):
    page.goto(site.url + "/")
    link = page.locator("#contents").get_by_role("link", name="Les défenses")
    expect(link).to_be_hidden()
    page.locator("#theme").click()
    page.get_by_role("button", name="Sommaire").click()
    link.click()
    expect(page.locator("h1")).to_have_text("Les défenses")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_other_edition_opens_at_the_same_place_with_what_was_typed(site, page):
    def switch(lang):
        box = page.locator("#language").bounding_box()  # `click` would scroll the page first
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        expect(page.locator("html")).to_have_attribute("lang", lang)
        wait_until_live(page)

    fill(calculator(visit(page, site, "locations"), "Practice"), answer=17)
    section = page.locator("article h2[id]:not(:has(.rule-id))").last
    french = section.get_attribute("id")
    section.evaluate("heading => heading.scrollIntoView()")
    switch("en")
    english = section.get_attribute("id")
    assert english != french
    assert page.url.endswith(f"#{english}")
    expect(section).to_be_in_viewport()
    expect(page.locator("[name=answer]")).to_have_value("17")

    page.goto(f"{site.url}/en/glossary.html")
    term = page.locator("dt[id]").nth(12).get_attribute("id")
    page.goto(f"{site.url}/en/glossary.html#{term}")
    switch("fr")
    assert page.url.endswith(f"/fr/glossary.html#{term}")
