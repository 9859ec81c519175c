"""What things inflict, heal and cost, in the roster's editor and the world's lists."""

from dataclasses import replace

import pytest

from houses import MEND, RICH, VENOM
from rules.test_roster_effects import DAGGER, WITCH
from sarkad import arena, d100
from sarkad.core.catalogue import speaking
from sarkad.core.house import NO_HOUSE
from sarkad.world import Listing, World
from sarkad_widgets import settings
from sarkad_widgets.forms.differences import sheet_rows
from sarkad_widgets.forms.picker import WORLD
from sarkad_widgets.world import facts
from widgets.panels import soup, text
from widgets.test_roster import tap
from widgets.test_roster_form import faulty, holding, sheets

CLUB, BALM = d100.Weapon(name="Masse", attack=9), arena.Spell("Baume", heal=7)
THINGS = World(
    (
        *(Listing("sarkad", "weapon", each.name, each) for each in (DAGGER, CLUB)),
        *(Listing("sarkad", "spell", each.name, each) for each in (VENOM, MEND)),
        Listing("arena", "spell", BALM.name, BALM),
    )
)


def book(house):
    return settings.using(settings.Settings(world=THINGS, house=house))


@pytest.mark.parametrize(("house", "name"), [(RICH, "Poisoned"), (NO_HOUSE, "poisoned")])
def test_any_book_shows_them_and_keeps_them(house, name):
    with book(house):
        panel = holding("sarkad", WITCH)
        card = text(panel, ".sk-card")
        assert f"Dague (inflicts {name})" in card
        assert "Mend (heals 12, costs 3 energy)" in card
        tap(panel, "edit")
        assert ("poisoned (not in this book)" in soup(panel).get_text()) == (not house)
        panel.press("keep")
        assert sheets(panel) == [WITCH]


def test_a_book_with_no_house_rules_keeps_them_out_of_the_way():
    with book(NO_HOUSE):
        panel = holding("sarkad", replace(WITCH, weapon=CLUB, spells=(d100.Spell("Feu", 9),)))
        tap(panel, "edit")
        assert not soup(panel).select("[name$=_inflicts]")
        assert not soup(panel).select_one("[data-key=sheet_spell-more]").has_attr("open")


def test_a_spell_has_damage_or_healing():
    with book(RICH):
        panel = holding("sarkad", replace(WITCH, spells=(VENOM,)))
        tap(panel, "edit")
        panel.set(sheet_spell_heal=4, sheet_spell_inflicts="warded", sheet_weapon_inflicts="none")
        panel.press("keep")
        assert faulty(panel) == ["sheet_spell_heal"]
        panel.set(sheet_spell_damage="")
        panel.press("keep")
        (witch,) = sheets(panel)
        assert witch.spells == (d100.Spell("Venom", heal=4, energy=2, inflicts="warded"),)
        assert not witch.weapon.inflicts


@pytest.mark.parametrize("house", [RICH, NO_HOUSE])
def test_a_thing_of_the_world_brings_its_own_and_no_others(house):
    with book(house):
        panel = holding("sarkad", replace(WITCH, spare_weapons=(CLUB,), spells=(VENOM,)))
        tap(panel, "edit")
        panel.set(sheet_weapon_from=f"{WORLD}Masse")
        panel.set(sheet_2_weapon_from=f"{WORLD}Dague")
        panel.set(sheet_spell_from=f"{WORLD}Mend")
        panel.press("keep")
        assert sheets(panel) == [
            replace(WITCH, weapon=CLUB, spare_weapons=(DAGGER,), spells=(MEND,))
        ]


def test_an_arena_spell_may_heal():
    with book(NO_HOUSE):
        panel = holding("arena", arena.Fighter("Tor", 9, spells=(arena.Spell("Feu", 3),)))
        tap(panel, "edit")
        panel.set(sheet_spell_from=f"{WORLD}Baume")
        panel.press("keep")
        tap(panel, "edit")
        panel.press("keep")
        assert sheets(panel)[0].spells == (BALM,)


def test_differences_and_listings_name_the_condition():
    with book(RICH), speaking("en"):
        after = replace(WITCH, weapon=replace(DAGGER, inflicts="grounded"))
        assert sheet_rows(WITCH, after) == [("Weapon inflicts", "Poisoned", "grounded")]
        summary = facts.summary(THINGS.find("sarkad", "spell", "Venom"))
        assert " ".join(summary.split()) == "Spell: damage 9, energy cost 2, inflicts Poisoned."
