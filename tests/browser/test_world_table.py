"""The world's creatures and things, at the table and in the roster, on a phone."""

import pytest
from playwright.sync_api import expect

from browser.arbiter import FAULTS, MAIN, health, open_table, start
from browser.fingers import Finger
from browser.reading import (
    answered,
    calculator,
    fill,
    press,
    reload,
    scrolls_sideways,
    settle,
    visit,
)
from browser.test_one_screen import open_fight

GUARD = '[name=new_sheet][value="world:Lansquenet"]'
GUARDS = ["Lansquenet 1", "Lansquenet 2", "Lansquenet 3"]


def taps(finger, panel, *selectors):
    """One real tap on each, and how many things they asked of Python."""
    asked = 0
    for selector in selectors:
        finger.over(panel.locator(selector))
        finger.tap()
        settle(panel)
        asked += len(finger.asked())
    return asked


def test_three_guards_are_set_up_in_two_taps_and_an_archer_is_their_ally(static, page):
    finger = Finger(page)
    table = open_table(page, static, "sarkad")
    press(table, "enlist")
    assert taps(finger, table, GUARD, '[data-press=enlist][value="3"]') == 2
    expect(table.locator(".sk-entrant legend")).to_have_text(["Aude", *GUARDS])
    fill(table, new_sheet="world:Archer")
    press(table, "enlist")
    for place in range(1, 5):
        expect(table.locator(f"[name=side_{place}]")).to_have_value("Lansquenet")
    assert not scrolls_sideways(page)
    start(table)
    reload(page)
    expect(health(table, "Lansquenet 3")).to_contain_text("35")


def test_three_guards_join_a_fight_in_three_taps_and_leave_in_one(static, page):
    finger = Finger(page)
    table = open_table(page, static, "sarkad")
    press(table, "sample")
    assert taps(finger, table, "[data-press=screen]", GUARD, '[data-press=join][value="3"]') == 3
    for name in GUARDS:
        expect(table.locator(f'[data-fighter="{name}"] .sk-side')).to_have_text("Loups")
    press(table, "undo")
    expect(table.locator("[data-fighter^=Lansquenet]")).to_have_count(0)


def test_a_double_tap_adds_three_guards_once_and_a_second_tap_adds_three_more(static, page):
    finger = Finger(page)
    table = open_table(page, static, "sarkad")
    fill(table, new_sheet="world:Lansquenet")
    three = '[data-press=enlist][value="3"]'
    finger.over(table.locator(three))
    for ms in (0, 200):
        finger.tap(ms)
        answered(table)
    expect(table.locator(".sk-entrant")).to_have_count(3)
    taps(finger, table, three)
    expect(table.locator(".sk-entrant")).to_have_count(6)
    press(table, "unlist")
    expect(table.locator(".sk-entrant legend")).to_have_text(GUARDS)


@pytest.mark.parametrize(
    ("system", "kind", "spell", "field", "figure"),
    [
        ("sarkad", "spell", "Glacies", "damage", 12),
        ("arena", "boost", "Petra", "amount", 10),
    ],
)
def test_a_spell_of_the_world_fits_the_one_screen(static, page, system, kind, spell, field, figure):
    table = open_fight(page, static, system)
    place = table.locator(MAIN).bounding_box()
    fill(table, kind=kind, **{kind: f"world:{spell}"})
    expect(table.locator(f"[name={field}]")).to_have_value(str(figure))
    assert page.evaluate(FAULTS) == []
    assert table.locator(MAIN).bounding_box() == place


def test_a_character_starts_from_a_creature_and_takes_a_weapon(static, page):
    roster = calculator(visit(page, static, "roster"), "Roster")
    press(roster, "add")
    fill(
        roster,
        sheet_name="Edda",
        sheet_model="world:Lansquenet",
        sheet_weapon_from="world:Poignard",
    )
    expect(roster.locator("[name=sheet_weapon_attack]")).to_have_value("6")
    assert not scrolls_sideways(page)
    press(roster, "keep")
    expect(roster.locator(".sk-card .sk-who")).to_have_text("Edda")
    expect(roster.locator(".sk-card .sk-owned")).to_have_text("Poignard")
