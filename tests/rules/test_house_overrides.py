"""The arbiter's overrides and corrections under house rules."""

import random
from dataclasses import replace

import pytest

from houses import RICH, RICH_TOML, coated, equipped, random_tables
from sarkad import Check, House, MalformedError, Rulings, d100, log, overrides, replay, speaking
from sarkad.core.dice import FixedDice
from sarkad.core.order import Timer
from sarkad.files.saves import parse_save, write_save
from sarkad.files.scenario import parse_scenario
from sarkad.record import Record
from sarkad.samples import AUDE, BRAN, CELIA
from sarkad.text import overrides as told
from sarkad.text.chances import needed

PASS = d100.Action("pass")


def begun(*fighters, house=RICH):
    dice = {"initiative": [100, 1, 1][: len(fighters)]}
    return Record.of([log.begin(fighters, Rulings(house=house), dice)], "Test", "1")


def setting(record, number=0, conditions=None, give=(), **values):
    return record.then(overrides.set_values(record.fight, number, values, conditions, give))


def passing(record, turns):
    for _turn in range(turns):
        record = record.then(log.play(record.fight, PASS))
    return record


def said(entry, secret=False):
    with speaking("en"):
        return [told.clause(step, secret) for step in entry.steps]


def test_a_condition_given_by_hand_runs_its_turns_and_starts_again_only_if_given():
    record = passing(setting(begun(AUDE, BRAN), give=["poisoned"]), 4)
    assert record.fight["Aude"].health == 40 - 2 * 2
    for kept in (setting(record, attack=30), setting(record, conditions=["poisoned", "bound"])):
        assert kept.fight["Aude"].timers == (("poisoned", Timer(0, 1)),)
    assert passing(record, 8).fight["Aude"].health == 40 - 3 * 2
    again = setting(record, give=["poisoned"])
    assert said(again.last) == ["Aude is now “Poisoned”"]
    assert passing(again, 8).fight["Aude"].health == 40 - 5 * 2
    assert passing(setting(record, conditions=[]), 8).fight["Aude"].health == 40 - 2 * 2


def test_nobody_who_is_down_is_given_one():
    fight = setting(begun(AUDE, BRAN, CELIA), 1, give=["poisoned"], health=0).fight
    assert (fight["Bran"].conditions, fight["Bran"].timers) == ({"coma"}, ())


def test_what_a_weapon_inflicts_outlasts_any_other_edit_and_is_checked():
    record = setting(begun(coated(AUDE), BRAN), weapon_attack=3, weapon_name="Fang", health=9)
    assert record.fight["Aude"].weapon.inflicts == "poisoned"
    dazing = setting(record, weapon_inflicts="dazed")
    assert said(dazing.last) == ["Aude's weapon now inflicts “Dazed”"]
    assert said(dazing.last, secret=True) == ["Aude, weapon changed"]
    assert parse_save(write_save(dazing)) == dazing
    assert setting(record, weapon_inflicts=None).fight["Aude"].weapon.inflicts == ""
    with pytest.raises(MalformedError, match="cursed"):
        setting(record, weapon_inflicts="cursed")


@pytest.mark.parametrize(
    ("line", "inflicts", "conditions"),
    [
        ("values = { weapon = { attack = 5 } }", "", set()),
        ('values = { weapon = { attack = 5, inflicts = "dazed" } }', "dazed", set()),
        ("values = { weapon_attack = 5 }", "poisoned", set()),
        ('values = { weapon_inflicts = "" }', "", set()),
        ('give = ["Warded", "bound"]', "poisoned", {"warded", "bound"}),
        ('conditions = ["dazed"]', "poisoned", {"dazed"}),
    ],
)
def test_a_scenario_sets_them_too(line, inflicts, conditions):
    text = f"""system = "sarkad"
fighters = [
  {{ name = "A", health = 9, weapon = {{ attack = 1, inflicts = "poisoned" }} }},
  {{ name = "B", health = 9 }},
]
[[turns]]
action = "set"
fighter = "A"
{line}
{RICH_TOML}"""
    fighter = parse_scenario(text).play()[-1].fight["A"]
    assert (fighter.weapon.inflicts, fighter.conditions) == (inflicts, conditions)
    assert dict(fighter.timers).keys() == conditions - {"bound"}


def test_other_house_rules_end_what_they_lack_and_say_what_changed():
    def house(**turns):
        return House(
            conditions=[{"key": k, "name": k.title(), "turns": n} for k, n in turns.items()]
        )

    record = setting(begun(AUDE, BRAN, house=house(gelé=2, slow=3)), give=["gelé", "slow"])
    other = Rulings(house=house(slow=1, numb=1))
    changed = record.then(overrides.set_rulings(record.fight, other))
    assert changed.fight["Aude"].timers == (("slow", Timer(0, 3)),)
    for each in (changed, parse_save(write_save(changed))):
        assert said(each.last)[1:] == [
            "the house rule “Gelé” no longer applies",
            "the house rule “Slow” changes",
            "the house rule “Numb” now applies",
            "Aude is no longer “Gelé”",
        ]
    assert not passing(changed, 6).fight["Aude"].conditions
    with pytest.raises(MalformedError, match=r"Aude.*gelé"):
        overrides.set_rulings(setting(record, weapon_inflicts="gelé").fight, other)


@pytest.mark.parametrize(
    ("bonus", "hint"),
    [
        (10, "40 or more succeeds (61%)"),
        (60, "4 or more succeeds (97%)"),
        (-80, "96 or more succeeds (5%)"),
    ],
)
def test_a_hint_counts_the_faces(bonus, hint):
    with speaking("en"):
        assert needed(Check("S8", "attack-roll", "A", (), 50, (), RICH.faces).plus(bonus)) == hint


def test_a_hint_lists_the_dice_when_faces_leave_gaps():
    rows = [(7, 7, "hit"), (91, 100, "miss")]
    faces = [{"key": r, "name": r, "from": a, "to": b, "result": r} for a, b, r in rows]
    with speaking("en"):
        hint = needed(Check("S8", "attack-roll", "A", (), 50, (), House(faces=faces).faces))
    assert hint == "42% to succeed: 7, 50–90"


def test_a_correction_that_fells_someone_still_lets_them_be_healed():
    record = passing(begun(AUDE, CELIA, replace(BRAN, health=5)), 1)
    record = record.then(log.play(record.fight, d100.Action("spell", 2, heal=8)))
    blow = log.play(
        record.before(1).fight, d100.Action("armed", 2), {"attack": 50, "adrenaline": 1}
    )
    corrected, stop = replay.correct(record, 1, blow)
    assert (blow.fight["Bran"].is_down, stop, corrected.fight["Bran"].health) == (True, None, 8)


def any_move(record, chance):
    """A legal turn with its own dice, or a condition given or taken by hand."""
    fight = record.fight
    number, house = chance.choice(fight.present), fight.rulings.house
    if house.conditions and chance.random() < 0.25:
        key = chance.choice(house.conditions).key
        if key in fight.fighters[number].conditions and chance.random() < 0.5:
            return lambda f: overrides.set_values(
                f, number, {}, f.fighters[number].conditions - {key}
            )
        return lambda f: overrides.set_values(f, number, {}, give=[key])
    kinds = "armed", *(each.key for each in house.attacks)
    actions = [
        *(d100.Action(kind, number, modifiers={"damage": 2}) for kind in kinds),
        *(d100.Action("spell", number, spell=each.name) for each in fight.actor.spells),
        *map(d100.Action, ("pass", "stance", "pick-up")),
    ]
    return chance.choice([each for each in actions if not fight.refusal(each)])


def played(record, move):
    if isinstance(move, d100.Action):
        return log.play(record.fight, move, FixedDice(f"{record.seed}/{record.turns}"))
    return move(record.fight)


@pytest.mark.parametrize("seed", range(25))
def test_correcting_a_turn_equals_playing_it_afresh(seed):
    chance = random.Random(seed)
    house = House(**random_tables(chance))
    hardy = (replace(each, health=900, max_health=999) for each in (AUDE, BRAN, CELIA))
    record, moves = begun(*(equipped(each, house, chance) for each in hardy), house=house), [None]
    while len(moves) < 20:
        if (entry := played(record, move := any_move(record, chance))).steps:
            record, moves = record.then(entry), [*moves, move]
    for place in (n for n, move in enumerate(moves) if isinstance(move, d100.Action)):
        afresh = record.before(place)
        if not isinstance(other := any_move(afresh, chance), d100.Action):
            continue
        corrected, stop = replay.correct(record, place, played(afresh, other))
        for move in (other, *moves[place + 1 : stop.place if stop else None]):
            entry = played(afresh, move)
            afresh = afresh.then(entry) if entry.steps else afresh
        assert [(e.fight, e.steps) for e in corrected.history] == [
            (e.fight, e.steps) for e in afresh.history
        ]
        if corrected is not record:
            assert corrected.undo().history == record.history
            assert corrected.undo().redo().history == corrected.history
    assert parse_save(write_save(corrected)) == corrected
