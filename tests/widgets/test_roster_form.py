"""The roster's form and list, for characters who own things."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.test_roster_belongings import AUDE, TOR, characters
from sarkad import arena, d100
from sarkad_widgets.roster import Roster
from sarkad_widgets.storage import stored
from widgets.panels import english, soup, text
from widgets.test_roster import tap


def holding(system, *cast):
    return english(Roster, system=system, store=stored.ROSTER.write(cast, system))


def ids(panel):
    return [each.character for each in panel.characters(panel.system)]


def sheets(panel):
    return [replace(each, character="") for each in panel.characters(panel.system)]


def faulty(panel):
    return [each["name"] for each in soup(panel).select("[aria-invalid]")]


@pytest.mark.parametrize("system", ["sarkad", "arena"])
@settings(max_examples=25, deadline=None, derandomize=True)
@given(data=st.data())
def test_the_form_keeps_a_whole_character(system, data):
    character = data.draw(characters(system))
    panel = holding(system, replace(character, character="id"))
    tap(panel, "edit")
    panel.set(sheet_dexterity=3)
    panel.press("keep")
    assert (sheets(panel), ids(panel)) == ([replace(character, dexterity=3)], ["id"])


def test_things_are_added_removed_and_taken_in_hand():
    panel = holding("sarkad")
    panel.press("add")
    panel.set(sheet_name="Aude", sheet_health=9)
    for family in ("weapon", "weapon", "weapon", "spell", "spell"):
        panel.press("add-thing", family)
    panel.set(sheet_weapon_name="Épée", sheet_2_weapon_name="Dague", sheet_3_weapon_name="Arc")
    panel.set(sheet_3_weapon_range=30, sheet_held_weapon=3, sheet_2_spell_name="Feu")
    panel.press("remove-thing", "sheet_2_weapon")
    panel.press("keep")
    assert faulty(panel) == ["sheet_spell_name"]
    panel.set(sheet_spell_name="Feu")
    assert faulty(panel) == ["sheet_2_spell_name"]
    panel.press("remove-thing", "sheet_spell")
    panel.press("keep")
    (aude,) = sheets(panel)
    assert aude.weapon == d100.Weapon(name="Arc", range=30)
    assert (aude.spare_weapons, aude.spells) == ((d100.Weapon(name="Épée"),), (d100.Spell("Feu"),))


def test_a_character_at_0_health_needs_a_maximum():
    panel = holding("arena")
    panel.press("add")
    panel.set(sheet_name="Tor", sheet_health=0)
    panel.press("keep")
    assert faulty(panel) == ["sheet_max_health"]
    panel.set(sheet_max_health=90)
    panel.press("keep")
    assert sheets(panel) == [arena.Fighter("Tor", 0, max_health=90, conditions={"ko"})]


def test_the_list_shows_who_plays_them_their_state_and_what_they_carry():
    card = text(holding("sarkad", AUDE), ".sk-card")
    for part in ("dead", "Played by Léa", "0/40", "Épée longue (broken) · Arc · Flèche"):
        assert part in card


def test_a_copy_is_someone_else():
    panel = holding("arena", replace(TOR, character="id"))
    tap(panel, "duplicate")
    assert sheets(panel) == [TOR, replace(TOR, name="Tor 2", side="Tor 2")]
    assert ids(panel)[0] == "id" != ids(panel)[1]
