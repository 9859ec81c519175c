"""House rules as they are typed, in `house.toml` or in a scenario, and as they are saved."""

import json
import pickle
from pathlib import Path

import pytest

from houses import HOUSE, HOUSE_TOML, RICH, coated
from rules.builders import aude, bran, state
from sarkad import House, MalformedError, Rulings, arena, d100, log, speaking
from sarkad.core.house import MAX_ROWS, NO_HOUSE, TAKEN
from sarkad.core.house_rows import MAX_CONDITION_TURNS
from sarkad.files import override_turns
from sarkad.files.house import parse_house
from sarkad.files.saves import load_save, parse_save, write_save
from sarkad.files.scenario import parse_scenario
from sarkad.record import Record

FACE = {"key": "critical", "name": "Critical", "from": 96, "to": 100}
ATTACK = {"key": "charge", "name": "Charge", "like": "armed"}
CONDITION = {"key": "poisoned", "name": "Poisoned", "turns": 3}
FIGHTERS = """
[[fighters]]
name = "Aude"
initiative = 80
health = 40
energy = 10
attack = 22
weapon = { attack = 12, inflicts = "Poisoned" }
spells = [{ name = "Mend", heal = 5, energy = 3 }]

[[fighters]]
name = "Bran"
initiative = 20
health = 45
"""


def refusal(read, *arguments, **keywords):
    with pytest.raises(MalformedError) as raised:
        read(*arguments, **keywords)
    return raised.value.explain("en")


@pytest.mark.parametrize(
    ("tables", "said"),
    [
        (
            {"faces": [FACE, FACE | {"key": "great", "from": 90, "to": 96}]},
            "faces “great”: it overlaps “critical”: both have 96.",
        ),
        ({"faces": [FACE | {"to": 95}]}, "faces “critical”: “from” (96) is above “to” (95)."),
        ({"faces": [FACE | {"to": 101}]}, "faces “critical”, to: expected a whole number from 1"),
        ({"faces": [FACE | {"result": "hits"}]}, "Did you mean “hit”?"),
        ({"faces": [FACE | {"suffers": "coma"}]}, "faces “critical”, suffers: “coma” is unknown"),
        (
            {"attacks": [ATTACK | {"inflicts": "poison"}], "conditions": [CONDITION]},
            "attacks “charge”, inflicts: “poison” is unknown. Did you mean “poisoned”?",
        ),
        ({"attacks": [ATTACK | {"like": "spell"}]}, "attacks “charge”, like: “spell” is unknown"),
        ({"attacks": [ATTACK | {"energy": -1}]}, "attacks “charge”, energy: expected a whole"),
        ({"attacks": [ATTACK | {"domage": 1}]}, "Did you mean “damage”?"),
        ({"attacks": [ATTACK, ATTACK]}, "attacks “charge”: the key “charge” is already taken."),
        ({"attacks": [ATTACK | {"key": "Sudden_Death"}]}, "“sudden_death” is already taken."),
        ({"faces": [FACE], "attacks": [ATTACK | {"key": "critical"}]}, "is already taken."),
        ({"conditions": [CONDITION | {"key": "grounded"}]}, "“grounded” is already taken."),
        ({"conditions": [CONDITION | {"key": "<b>"}]}, "key: a key is a word of at most 40"),
        ({"conditions": [CONDITION | {"turns": 0}]}, "turns: expected a whole number from 1"),
        ({"conditions": [CONDITION | {"turns": MAX_CONDITION_TURNS + 1}]}, "from 1 to 100"),
        ({"conditions": [CONDITION | {"name": {}}]}, "“poisoned”, name: expected a name"),
        ({"conditions": [{"name": "Poisoned", "turns": 1}]}, "conditions “1”: “key” is missing."),
        ({"conditions": [CONDITION] * (MAX_ROWS + 1)}, "conditions: there are at most 30 of"),
        ({"condition": [CONDITION]}, "Did you mean “conditions”?"),
    ],
)
def test_a_bad_row_is_refused_by_name(tables, said):
    assert said in refusal(House, **tables)


def test_every_bad_row_is_named_once_and_the_others_are_kept():
    with pytest.raises(MalformedError) as raised:
        House(
            faces=[FACE | {"from": 0}],
            attacks=[ATTACK | {"inflicts": "poisoned"}],
            conditions=[CONDITION | {"turns": "three"}],
        )
    lines = raised.value.explain("en").splitlines()
    assert [line.partition(",")[0] for line in lines] == [
        "faces “critical”",
        "conditions “poisoned”",
    ]
    assert list(raised.value.sound.rows) == ["charge"]


def test_no_word_of_a_turn_or_of_a_state_is_free():
    words = {*d100.ACTIONS, *d100.DEFENCES, *arena.ACTIONS, *override_turns.KEYS}
    assert words | {*d100.Fighter.CONDITIONS, *arena.Fighter.CONDITIONS} <= TAKEN


def test_a_name_in_one_language_stands_for_both():
    (row,) = House(conditions=[CONDITION | {"key": "Gelé", "name": {"fr": "Gelé"}}])
    with speaking("en"):
        assert (row.key, str(row.key.name)) == ("gelé", "Gelé")


def test_a_file_may_leave_out_the_word_house_or_be_empty():
    assert parse_house(HOUSE_TOML.replace("[[house.", "[[")) == HOUSE
    assert parse_house(b"# nothing\n") is NO_HOUSE


def test_houses_differ_by_a_name_and_survive_json_and_pickle():
    assert parse_house(HOUSE_TOML.replace("Fumble", "Blunder")) != HOUSE
    rulings = Rulings(house=RICH)
    assert Rulings(**json.loads(json.dumps(rulings.as_table()))) == rulings
    assert pickle.loads(pickle.dumps(rulings)) == rulings
    assert "house" not in Rulings().as_table()


def test_a_scenario_plays_its_own_house_rules():
    turns = """turns = [
    {actor = "Aude", action = "Charge", target = "Bran", dice.attack = 97, modifiers.damage = -3},
    {actor = "Bran", action = "pass"},
    {actor = "Aude", action = "spell", spell = "Mend", target = "Bran"},
    ]"""
    entries = parse_scenario(f'system = "sarkad"\n{turns}{HOUSE_TOML}{FIGHTERS}').play()
    fight = entries[-1].fight
    assert [entry.what for entry in entries] == ["start", "charge", "pass", "spell"]
    assert state(fight["Bran"]) == (45 - (17 + 6 - 3) * 2 - 2 + 5, 0, "poisoned")
    assert state(fight["Aude"]) == (40, 10 - 2 - 3)


def test_a_scenario_names_what_it_lacks():
    said = refusal(parse_scenario(f'system = "sarkad"{FIGHTERS}').play)
    assert said.startswith("Aude, weapon, inflicts: “poisoned” is unknown")
    arena_fight = f'system = "arena"\nfighters = [{{ name = "A", health = 1 }}]{HOUSE_TOML}'
    assert refusal(parse_scenario, arena_fight) == "The Arena takes no house rules."


def poisoning():
    start = log.begin([coated(aude()), bran()], Rulings(house=HOUSE), {"initiative": [80, 20]})
    return Record.of([start, log.play(start.fight, d100.Action("charge", 1), {"attack": 97})], "T")


def test_a_save_brings_the_names_back():
    entry = parse_save(write_save(poisoning())).entries[-1]
    (condition,) = entry.fight["Bran"].conditions
    keys = [entry.what, condition, entry.steps[0].rulings[0], entry.steps[1].detail]
    assert [key.name.en for key in keys] == ["Charge", "Poisoned", "Charge", "Critical hit"]


@pytest.mark.parametrize("lost", ["attacks", "conditions"])
def test_a_save_that_lacks_a_rule_that_it_uses_is_damaged(lost):
    document = json.loads(write_save(poisoning()))
    del document["entries"][0]["changes"]["rulings"]["house"][lost]
    assert "entry" in refusal(parse_save, json.dumps(document))


@pytest.mark.parametrize("version", [1, 2])
def test_a_fall_saved_by_a_release_keeps_its_timer(version):
    path = Path(__file__).parents[1] / "saves" / f"sarkad-v{version}.json"
    saved = [e["changes"].get("fighters", {}) for e in json.loads(path.read_bytes())["entries"]]
    falls = [
        (entry.fight.fighters[int(number)].timers, changed["grounded_until"])
        for entry, fighters in zip(load_save(path).entries, saved, strict=True)
        for number, changed in fighters.items()
        if changed.get("grounded_until")
    ]
    assert falls
    assert all(timers == (("grounded", tuple(until)),) for timers, until in falls)
