"""With house rules too, a turn at the table fits one screen of a phone."""

import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from browser.arbiter import FAULTS, MAIN, import_fight
from browser.legibility import small_text
from browser.reading import fill, reload, scrolls_sideways, settle
from browser.test_one_screen import offered, sarkad_fighters, tap
from houses import MEND, RICH, WARD, coated
from sarkad import House, Rulings, log, overrides
from sarkad.core.dice import FixedDice
from sarkad.core.house import MAX_ROWS
from sarkad.record import Record

LONG = "Moulinet dévastateur des anciens maîtres"
MENU = "select[name=kind]"


def open_fight(page, site, attacks, lang):
    """Each hero has four conditions."""
    tables = RICH.as_table()
    more = [{"key": f"a{n}", "name": f"{LONG} {n}", "like": "armed"} for n in range(attacks)]
    tables["attacks"] = [*more, *tables["attacks"]][:attacks]
    tables["conditions"].append({"key": "long", "name": LONG, "turns": 100})
    fighters = sarkad_fighters(8)
    fighters[:4] = [replace(coated(each), spells=(MEND, WARD)) for each in fighters[:4]]
    rulings = Rulings(house=House(**tables))
    entries = [log.begin(fighters, rulings, FixedDice("1"), fighters[0].side)]
    for number in range(4):
        given = [each.key for each in rulings.house.conditions][: 4 - number]
        entries.append(overrides.set_values(entries[-1].fight, number, {}, give=given))
    record = Record.of(entries, "Le gué", "1", party=[fighters[0].side])
    panel = import_fight(page, site, record, lang)
    reload(page)
    return panel


@pytest.mark.parametrize(("attacks", "lang"), [(1, "en"), (MAX_ROWS, "fr")])
def test_eight_fighters_with_house_attacks_and_conditions(static, page, attacks, lang):
    panel, chance = open_fight(page, static, attacks, lang), random.Random(1)
    place = panel.locator(MAIN).bounding_box()

    def check():
        assert page.evaluate(FAULTS) == []
        assert panel.locator(MAIN).bounding_box() == place
        assert not scrolls_sideways(page)
        assert small_text(page) == []

    check()
    for kind in panel.locator("input[name=kind]:not(:disabled)").all():
        tap(panel, kind)
        check()
    fill(panel, kind="armed")
    enemy = panel.locator("[data-fighter='Gobelin éclaireur 1'] [name=target]")
    tap(panel, enemy)
    fill(panel, kind="spell:Mend")
    expect(enemy).not_to_be_checked()
    tap(panel, enemy)
    expect(enemy).to_be_checked()
    fill(panel, kind="spell", damage=3, heal=4)
    expect(panel.locator(MAIN)).to_be_disabled()
    check()
    if attacks > 1:
        panel.locator(MENU).select_option("a29")
        settle(panel)
        expect(panel.locator("input[name=kind]:checked")).to_have_count(0)
        check()
        fill(panel, kind="armed")
        expect(panel.locator(MENU)).to_have_value("")
        panel.locator(MENU).select_option("a29")
        settle(panel)
    else:
        fill(panel, kind="a0")
    fill(panel, die_attack=1)
    tap(panel, panel.locator(MAIN))
    expect(panel.locator(".sk-told")).to_contain_text(f"{LONG} {attacks - 1}")
    for _turn in range(12):
        check()
        if targets := offered(panel, "target"):
            tap(panel, chance.choice(targets))
        tap(panel, panel.locator(MAIN))
