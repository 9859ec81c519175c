"""A file of each version opens whole. The files are never written again: add new ones instead."""

import json
from pathlib import Path

import pytest

from sarkad import d100, reports
from sarkad.creatures import creatures_of
from sarkad.files.saves import FIGHT, load_save, parse_save, write_save
from sarkad.log import SYSTEMS, given_rewards

HERE = Path(__file__).parent


@pytest.mark.parametrize("version", range(1, FIGHT.version + 1))
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_version_has_a_sample_with_overrides_and_undone_entries(system, version):
    record = load_save(HERE / f"{system}-v{version}.json")
    assert record.can_redo
    assert "The arbiter steps in" in reports.report(record.entries, lang="en")


def test_sarkad_version_1():
    record = load_save(HERE / "sarkad-v1.json")
    fight = record.fight
    assert (record.title, fight.rulings.rounding) == ("Le gué d’Ambre", "up")
    assert [entry.what for entry in record.history] == [
        *("start", "armed", "override", "courage", "stance", "override", "natural")
    ]
    # Aude's blow at the legs: 12 + 22 / 4 rounded up = 18, less 3 of armour. He failed to dodge.
    bran = fight["Bran"]
    assert (bran.health, bran.energy, bran.durability["legs"]) == (30, 9, 4)
    assert (bran.conditions, bran.stance) == ({"grounded", "stance"}, 7)
    # The arbiter set her to 30; the wolf then bit for half of its 10.
    aude = fight["Aude"]
    assert (aude.health, aude.energy, aude.weapon.attack) == (25, 9, 15)
    # Its roll: 40 + 10 base attack + 30 unarmoured + 2 for outnumbering a shaken side by one.
    assert record.last.steps[0].value == 82
    assert (fight.actor.name, fight.turns.round, fight.shaken) == ("Aude", 2, {"Héros"})
    redone = record.redo().redo()
    assert (redone.fight["Bran"].health, redone.fight["Loup"].gone) == (35, True)
    assert not redone.can_redo


def test_arena_version_1():
    record = load_save(HERE / "arena-v1.json")
    fight = record.fight
    # The Ogre hit for 55 + 5 − 45. Set to 30, he fell to 50 + 15 of boost + 10 − 40 = 35.
    assert (fight["Ilse"].health, fight["Ogre"].health, fight.winner) == (85, 0, "Ilse")
    assert record.last.fight["Ilse"].boost("strength") == 15
    # Under this fight's ruling, 16 belongs to the lower band.
    bands = {name: step.detail for name, step in given_rewards(record.history).items()}
    assert bands == {"Ilse": "B"}
    assert record.redo().fight["Ogre"].grade == 7.5
    assert given_rewards(record.entries)["Ogre"].value == 5


def test_sarkad_version_2():
    record = load_save(HERE / "sarkad-v2.json")
    blow = record.entries[1]
    assert (blow.typed, blow.action.modifiers) == (
        {"attack": (20,), "defence": (1,)},
        {"attack": -4},
    )
    assert record.reporting == ("round", "markdown", True, False)
    assert record.secrets.hidden == {"Bran": "nothing"}
    # Aude was moved behind Bran, whose stance lasts until he plays that turn.
    assert (record.fight.actor.name, record.fight["Bran"].stance) == ("Bran", 7)
    assert record.fight.play(d100.Action("pass"))[0]["Bran"].stance == 0


def test_arena_version_2():
    record = load_save(HERE / "arena-v2.json")
    assert record.reporting == ("turn", "bbcode", False, False)
    assert record.secrets.hidden == {"Ogre": "nothing"}
    assert record.fight["Ogre"].conditions == {"guarding"}
    assert record.redo().fight["Ogre"].conditions == set()


@pytest.mark.parametrize(
    ("system", "weapon", "spell", "damage"),
    [("sarkad", "Arc d'if", "Braise", 9), ("arena", "Masse", "Givre", 12)],
)
def test_version_2_holds_what_a_character_owns(system, weapon, spell, damage):
    last = load_save(HERE / f"{system}-v2.json").entries[-1]
    hero = last.fight.fighters[0]
    assert (hero.player, hero.notes) == ("Léa", "Doit 3 pièces.\nCraint le feu.")
    assert (hero.name_of("weapon"), len(hero.spare_weapons)) == (weapon, 1)
    assert (hero.spells[0].name, hero.spells[0].damage) == (spell, damage)
    assert (last.action.spell, last.action.damage) == (spell, damage)


def test_version_2_with_creatures_and_a_correction():
    record = load_save(HERE / "arena-v2-corrected.json")
    assert record.crowd == (True, "attack", "best", ("Ogre 1",), ())
    # Two ogres deal 55 + 5 − 45 each, or 10 less against the guard that replaced her pass.
    assert (record.fight["Ilse"].health, record.undo().fight["Ilse"].health) == (90, 70)
    assert record.undo().undo().played == 1


@pytest.mark.parametrize(
    ("name", "party", "creatures", "hidden"),
    [
        ("sarkad-v3", ("Héros",), {"Brigand"}, {"Brigand": "rough"}),
        ("arena-v3", ("Ilse", "Ogre"), set(), {}),
        ("arena-v1", ("Ilse",), {"Ogre"}, {}),
        ("arena-v2", ("Ilse",), {"Ogre"}, {"Ogre": "nothing"}),
    ],
)
def test_the_party_is_kept_and_an_older_fight_hides_what_it_hid(name, party, creatures, hidden):
    record = load_save(HERE / f"{name}.json")
    assert (record.party, creatures_of(record), record.secrets.hidden) == (party, creatures, hidden)
    assert parse_save(write_save(record)) == record


@pytest.mark.parametrize(
    ("choices", "party", "creatures"),
    [
        # The Brigand is listed first, which made him version 2's hero.
        ({"crowd": {"playing": True}}, ("Brigands",), {"Aude"}),
        ({"crowd": {"creatures": ["Brigand"], "heroes": ["Aude"]}}, ("Héros",), {"Brigand"}),
        ({"disclosure": {"sides": {"Brigands": "rough"}}}, ("Héros",), {"Brigand"}),
    ],
)
def test_a_version_2_fight_gets_its_party_from_the_arbiters_choices(choices, party, creatures):
    document = json.loads((HERE / "sarkad-v3.json").read_bytes()) | {"version": 2}
    del document["party"], document["disclosure"]
    record = parse_save(json.dumps(document | choices))
    assert (record.party, creatures_of(record)) == (party, creatures)
