"""What release 505e075 left in a browser, and the links that it gave, open whole."""

import re

import pytest
from playwright.sync_api import expect

from browser.reading import calculator, fill, headline, press, turn_to, visit, wait_until_live
from browser.release import LINKS, SHOWN, restore

TROUBLE = ".sk-alert:not([hidden]), .sk-refused, #bad-link:visible"


@pytest.fixture
def returning(static, page):
    return restore(page, static)


def gauges(within):
    return within.locator("[data-gauge] b").all_text_contents()


def board(table):
    rows = table.locator("[data-fighter]").all()
    return [(row.get_attribute("data-fighter"), gauges(row)) for row in rows]


def figures(text):
    """A sentence may be reworded, but not its numbers, its grade or its side."""
    return re.findall(r"\d+|\b[A-E]\b", text)


def open_saved(table, title):
    fill(table, tab="saved")
    spine = table.locator("li", has_text=title)
    press(table, "open", spine.locator("[data-press=open]").get_attribute("value"))


@pytest.mark.parametrize("system", ["sarkad", "arena"])
def test_a_fight_opens_with_its_overrides_its_past_and_its_undone_turn(static, returning, system):
    fight = SHOWN["fights"][system]
    table = visit(returning, static, f"table-{system}").locator(".sk-panel")
    expect(table).to_contain_text(fight["title"])
    assert board(table) == list(fight["board"].items())
    press(table, "redo")
    assert board(table) == list(fight["redone"].items())
    for _entry in range(fight["played"] + 1):
        press(table, "undo")
    assert board(table) == list(fight["start"].items())

    if shelved := fight.get("shelved"):
        open_saved(table, shelved["title"])
        assert board(table) == list(shelved["board"].items())
    else:
        fill(table, tab="saved")
        press(table, "new")
        drafted = table.locator("[data-press=drop]")
        expect(drafted).to_have_count(len(SHOWN["draft"]))
        for place, name in enumerate(SHOWN["draft"]):
            expect(drafted.nth(place)).to_have_accessible_name(re.compile(name))
    expect(returning.locator(TROUBLE)).to_have_count(0)


def test_rosters_rulings_and_the_theme_open(static, returning):
    roster = calculator(visit(returning, static, "roster"), "Roster")
    expect(returning.locator("html")).to_have_css("color-scheme", SHOWN["theme"])
    for system, names in SHOWN["rosters"].items():
        fill(roster, system=system)
        expect(roster.locator(".sk-who b")).to_have_text(names)
    turn_to(returning, "rulings")
    for switch, value in SHOWN["rulings"].items():
        expect(returning.locator(f"[name={switch}][value={value}]")).to_be_checked()


def test_lessons_bouts_and_practice_carry_on(static, returning):
    for (guide, lesson), (sparring, bout) in zip(
        SHOWN["guides"].items(), SHOWN["sparring"].items(), strict=True
    ):
        visit(returning, static, lesson["chapter"])
        expect(calculator(returning, guide)).to_contain_text(lesson["turn"])
        assert gauges(calculator(returning, guide)) == lesson["gauges"]
        expect(calculator(returning, sparring).locator("[data-gauge] b")).to_have_text(
            bout["gauges"]
        )
    visit(returning, static, SHOWN["practice"]["chapter"])
    expect(calculator(returning, "Practice")).to_contain_text(SHOWN["practice"]["score"])


def test_what_was_typed_in_calculators_is_still_there(static, returning):
    for each in SHOWN["calculators"]:
        panel = calculator(visit(returning, static, each["chapter"]), each["panel"])
        assert figures(headline(panel).inner_text()) == figures(each["headline"])
        expect(returning.locator(TROUBLE)).to_have_count(0)


def test_links_show_their_authors_results_to_a_new_reader(static, page):
    for each in LINKS:
        page.goto(static.url + each["link"])
        wait_until_live(page)
        page.wait_for_url(re.compile(r"#calculator-\d+$"))
        expect(page.locator(page.url[page.url.index("#") :])).to_be_in_viewport()
        shown = headline(calculator(page, each["panel"])).inner_text()
        assert figures(shown) == figures(each["headline"]), shown
        expect(page.locator(TROUBLE)).to_have_count(0)
