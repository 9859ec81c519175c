"""What a character owns: kept whole by sheets, saved fights and the arbiter's changes."""

from dataclasses import replace

import pytest

from sarkad import MalformedError, Rulings, arena, d100, log, overrides
from sarkad.core.catalogue import speaking
from sarkad.data import columns
from sarkad.data.sheets import read_character, read_fighter, write_character, write_fighter
from sarkad.files.saves import parse_save, write_save
from sarkad.games import GAMES, game_of
from sarkad.record import Record

SWORD = d100.Weapon(name="Dawn", kind="sword", attack=12, defence=4, durability=2)
BOW = d100.Weapon(name="Yew bow", attack=6, range=30, durability=9)
ARROW, KNIFE = (
    d100.Projectile(name="Barbed arrow", attack=5),
    d100.Projectile(name="Knife", attack=3, range=8),
)
PERSONAL = {"player": "Léa", "notes": "Owes 3 coins\nSECRET", "character": "c1"}
AUDE = d100.Fighter(
    name="Aude",
    health=40,
    energy=10,
    attack=20,
    weapon=SWORD,
    projectile=ARROW,
    spare_weapons=(BOW,),
    spare_projectiles=(KNIFE,),
    spells=(d100.Spell("Ember", 9),),
    **PERSONAL,
)
GOBLIN = d100.Fighter(name="Goblin", health=10, energy=5, attack=8, extra=True)
ILSE = arena.Fighter(
    name="Ilse",
    health=80,
    max_health=100,
    strength=50,
    dexterity=30,
    speed=9,
    weapon=10,
    weapon_name="Rapier",
    spare_weapons=(arena.Weapon("Maul", 25),),
    spells=(arena.Spell("Frost", 12), arena.Spell("Fury", stat="strength", amount=15)),
    experience=12,
    copper=25_000,
    **PERSONAL,
)
OGRE = arena.Fighter(name="Ogre", health=100, endurance=40, dexterity=28)
each_pair = pytest.mark.parametrize("pair", [(AUDE, GOBLIN), (ILSE, OGRE)], ids=GAMES)


def start(*fighters):
    return log.begin(fighters, Rulings(), {"initiative": [100, 1, 1][: len(fighters)]})


@pytest.mark.parametrize("fighter", [AUDE, GOBLIN, ILSE])
def test_a_sheet_and_its_row_hold_everything(fighter):
    sheet, system = write_fighter(fighter), game_of(fighter).key
    assert read_fighter(sheet, system) == fighter
    assert read_fighter(columns.nest(columns.flatten(sheet)), system) == fighter


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_what_is_empty_is_not_written(game):
    (line,) = Record.of([log.begin(game.samples, Rulings())], "Test").lines
    assert not [key for key in game.belongings if f'"{key}"' in line]
    assert '"name":""' not in line
    assert set(game.belongings).isdisjoint(write_fighter(game.samples[0]))


@each_pair
def test_a_saved_fight_holds_everything(pair):
    first = start(*pair)
    drawn = overrides.draw(first.fight, 0, "weapon", 0)
    cast = log.play(drawn.fight, game_of(pair[0]).action("spell", 1, damage=3, spell="Feu [1] é"))
    record = Record.of([first, drawn, cast], "Test")
    assert parse_save(write_save(record)).entries == record.entries
    assert cast.spell == "Feu [1] é"


@each_pair
def test_editing_a_fighter_drops_nothing(pair):
    edited = overrides.set_values(start(*pair).fight, 0, {"health": 7}).fight
    assert edited.fighters[0] == replace(pair[0], health=7)


def test_an_edited_weapon_keeps_its_name_and_a_removed_one_does_not_linger():
    fight = start(AUDE, GOBLIN).fight
    sharper = overrides.set_values(fight, 0, {"weapon_attack": 13}).fight["Aude"]
    assert sharper.weapon == replace(SWORD, attack=13)
    nothing = {f"weapon_{key}": None for key in ("kind", "attack", "defence", "durability")}
    assert overrides.set_values(fight, 0, nothing).fight["Aude"] == replace(AUDE, weapon=None)


@pytest.mark.parametrize(
    ("fighter", "state"),
    [(AUDE, "coma"), (AUDE, "dead"), (GOBLIN, "unconscious"), (ILSE, "ko"), (OGRE, "ko")],
)
def test_a_character_who_is_down_is_kept_but_enters_no_fight(fighter, state):
    down, system = replace(fighter, health=0, conditions={state}), game_of(fighter).key
    sheet = write_character(down)
    assert read_character(sheet, system) == down
    del sheet["conditions"]
    assert (read_character(sheet, system) == down) is (state != "dead")
    with pytest.raises(MalformedError, match="health"):
        read_fighter(sheet, system)


@pytest.mark.parametrize(
    ("system", "keys", "said"),
    [
        ("sarkad", {"health": 0}, "give the maximum"),
        ("sarkad", {"conditions": ["dead"]}, "only at 0 health"),
        ("sarkad", {"health": 0, "max_health": 5, "conditions": ["dead", "coma"]}, "one way"),
        ("sarkad", {"spells": [{"name": "A"}, {"name": "A"}]}, "“A” is given twice"),
        ("sarkad", {"spells": [{"name": "A"}, {"damage": 3}]}, "entry 2.*“name” is missing"),
        ("sarkad", {"spare_weapons": [{}] * 101}, "at most 100"),
        ("sarkad", {"spare_weapons": {"attack": 3}}, "expected a list"),
        ("sarkad", {"weapon": {"name": "a\nb"}}, "one line"),
        ("sarkad", {"notes": "x" * 10_001}, "notes have at most"),
        ("sarkad", {"notes": "\0"}, "control characters"),
        ("sarkad", {"notes": 3}, "expected text"),
        ("sarkad", {"extra": "yes"}, "true or false"),
        ("arena", {"extra": True}, "extra"),
        ("arena", {"copper": -1}, "whole number"),
        ("arena", {"spells": [{"name": "A", "amount": 2}]}, "either damage"),
        ("arena", {"spells": [{"name": "A", "damage": 2, "stat": "strength"}]}, "either damage"),
    ],
)
def test_a_wrong_sheet_is_refused_with_its_reason(system, keys, said):
    with speaking("en"), pytest.raises(MalformedError, match=said):
        read_character({"name": "X", "health": 5} | keys, system)
