"""Correcting an earlier turn."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from rules.strategies import entrants, legal_action, rulings, seeded, seeds
from sarkad import FixedDice, MalformedError, Rulings, arena, d100, log
from sarkad import overrides as arbiter
from sarkad.core.dice import SIDES, TypedDice
from sarkad.files.saves import load_save, parse_save, write_save
from sarkad.record import MOST_CORRECTIONS, Record
from sarkad.replay import again, correct
from sarkad.samples import AUDE, BRAN, ILSE, LOUP, OGRE

SYSTEMS = pytest.mark.parametrize("system", log.SYSTEMS)


def opened(*fighters):
    dice = {"initiative": [100 - 30 * place for place in range(len(fighters))]}
    return Record.of([log.begin(fighters, Rulings(), dice)], "Test", "seed")


def turn(record, kind, target=None, dice=None, **choices):
    game = d100 if record.fight.SYSTEM == "sarkad" else arena
    action = game.Action.lenient(kind, target, **choices)
    return log.play(record.fight, action, TypedDice(dice or {}, record.dice))


def played(record, *args, **choices):
    return record.then(turn(record, *args, **choices))


def corrected(record, place, *args, **choices):
    return correct(record, place, turn(record.before(place), *args, **choices))


def why(correction):
    return correction.stop.place, correction.stop.reason.explain("en")


# ---- Any fight. A move is what the arbiter does, and can be done on any state of the fight.


def any_override(fight, chance):
    number = chance.choice(fight.present)
    fighter, order = fight.fighters[number], chance.sample(fight.present, len(fight.present))
    newcomer = replace(LOUP if fight.SYSTEM == "sarkad" else OGRE, name=f"N{len(fight.fighters)}")
    amount, other = chance.randrange(1, 40), chance.choice([None, *fight.present])
    stat, side = {"dexterity": fighter.dexterity + 1}, {"side": f"{fighter.side}!"}

    def joins(f):
        first = arbiter.add(f, newcomer, other)
        twin = replace(newcomer, name=newcomer.name + "b")
        return arbiter.combined([first, arbiter.add(first.fight, twin, other)])

    def edits(f):
        first = arbiter.set_values(f, number, stat)
        return arbiter.combined([first, arbiter.heal(first.fight, number, amount)])

    moves = [
        edits,
        joins,
        lambda f: arbiter.heal(f, number, amount),
        lambda f: arbiter.set_values(f, number, side),
        lambda f: arbiter.dispel(f, number),
        lambda f: arbiter.remove(f, number),
        lambda f: arbiter.reorder(f, order),
        lambda f: arbiter.set_rulings(f, Rulings(rounding="up", dodge_backlash="no")),
    ]
    if fighter.spare_weapons:
        place = chance.randrange(len(fighter.spare_weapons))
        moves += [lambda f: arbiter.draw(f, number, "weapon", place)] * 2
    move = chance.choice(moves)
    return lambda record: move(record.fight)


def any_turn(fight, chance):
    action = legal_action(fight, chance)
    typed = {die: chance.randint(1, SIDES[die]) for die in SIDES if chance.random() < 0.3}

    def move(record):
        if action.kind != "courage":
            return log.play(record.fight, action, TypedDice(typed, record.dice))
        dice, members = record.courage_dice(action.side), record.fight.standing(action.side)
        faces = [dice.roll("courage", record.fight.id_of(each.name)) for each in members]
        return log.play(record.fight, action, {"courage": faces})

    return move


@st.composite
def fights(draw, system):
    """A record, and the move that made each of its entries."""
    if system == "sarkad":
        spares = d100.Weapon(attack=3, durability=2, name="a"), d100.Weapon(attack=9, name="b")
    else:
        spares = arena.Weapon("a", 3), arena.Weapon("b", 9)
    fighters = [replace(each, spare_weapons=spares) for each in draw(entrants(system))]
    seed = draw(seeds)
    ambush = draw(st.sampled_from([None, "Red"])) if system == "sarkad" else None
    start = log.begin(fighters, draw(rulings), FixedDice(seed), ambush)
    record, chance, moves = Record.of([start], "Test", str(seed)), random.Random(seed), [None]
    while not record.fight.over and len(moves) < 25:
        pick = any_override if len(moves) > 1 and chance.random() < 0.25 else any_turn
        moves.append(pick(record.fight, chance))
        record = record.then(moves[-1](record))
    return record, moves


@SYSTEMS
@settings(seeded(30), phases=[Phase.generate])
@given(data=st.data())
def test_each_entry_of_a_saved_fight_replays_as_it_was(system, data):
    record = parse_save(write_save(data.draw(fights(system))[0]))
    for place, entry in enumerate(record.entries[1:], 1):
        before = replace(record.before(place), seed="another")
        assert again(entry, before.fight, before) == entry
        if entry.what != "override":
            assert correct(record, place, again(entry, before.fight, before)) == (record, None)


@pytest.mark.slow
@SYSTEMS
@settings(seeded(60), phases=[Phase.generate])
@given(data=st.data(), seed=seeds)
def test_a_corrected_fight_is_the_one_played_that_way_from_the_start(system, data, seed):
    (record, moves), chance = data.draw(fights(system)), random.Random(seed)
    place = chance.choice([n for n, e in enumerate(record.entries) if n and e.what != "override"])
    direct, was = record.before(place), record.entries[place]
    direct = direct.then(any_turn(direct.fight, chance)(direct))
    # The fight's dice go by the count of turns and of tests, which the table's form keeps.
    assume((direct.last.what == "courage", direct.last.actor) == (was.what == "courage", was.actor))
    result, stop = correct(record, place, direct.last)
    for later in range(place + 1, stop.place if stop else len(moves)):
        entry = moves[later](direct)
        if entry.faces.keys() - record.entries[later].faces.keys():
            # The move may have had a die ready that the log never saw.
            assert result.history[:later] == direct.history
            return
        direct = direct.then(entry) if entry.steps else direct
    assert [(e.fight, e.steps) for e in result.history] == [
        (e.fight, e.steps) for e in direct.history
    ]
    assert parse_save(write_save(result)) == result
    assert result is record or result.undo().lines == record.lines


@pytest.mark.parametrize("name", ["sarkad-v1", "arena-v1", "sarkad-v2", "arena-v2"])
def test_a_fight_saved_with_no_actions_gets_them_and_replays(name):
    record = load_save(Path(__file__).parents[1] / "saves" / f"{name}.json")
    record = replace(record, played=len(record.entries), seed="another")
    for place, entry in enumerate(record.entries[1:], 1):
        before = record.before(place)
        assert again(entry, before.fight, before).fight == entry.fight


# ---- Particular fights


def exchange_of_blows():
    """Aude misses, with 1 + 34. Bran hits her for 14 + 4."""
    record = played(opened(AUDE, BRAN), "armed", 1, {"attack": 1})
    return played(record, "armed", 0, {"attack": 60})


def test_later_turns_keep_their_dice():
    result, stop = corrected(exchange_of_blows(), 1, "armed", 1, {"attack": 90})
    # 12 + 5, less 5 of armour.
    assert (stop, result.fight["Bran"].health, result.fight["Aude"].health) == (None, 33, 22)
    assert result.last.faces == {"attack": (60,)}


def test_a_healing_cut_short_by_the_maximum_is_replayed_in_full():
    record = exchange_of_blows()
    record = record.then(arbiter.heal(record.fight, 1, 10))
    assert corrected(record, 1, "armed", 1, {"attack": 90}).record.fight["Bran"].health == 43


def test_an_edit_is_replayed_as_the_values_and_conditions_that_were_set():
    record = exchange_of_blows()
    record = record.then(arbiter.set_values(record.fight, 1, {"energy": 2}, ["bound"]))
    bran = corrected(record, 1, "armed", 1, {"attack": 90}).record.fight["Bran"]
    assert (bran.health, bran.energy, bran.conditions) == (33, 2, {"bound"})


def test_it_stops_at_an_action_that_is_now_refused():
    correction = corrected(exchange_of_blows(), 1, "armed", 1, {"attack": 90}, location="arms")
    assert why(correction) == (
        2,
        "Bran is disarmed, and spends this turn picking up their weapon. (S15)",
    )
    assert correction.record.played == 2


def test_it_stops_at_a_defence_that_is_now_refused():
    record = played(played(opened(AUDE, BRAN), "pass"), "pass")
    record = played(record, "armed", 1, defence="dodge")
    correction = corrected(record, 1, "armed", 1, {"attack": 90}, location="legs")
    assert why(correction) == (3, "Bran is trapped, and can only endure. (S4)")


def test_it_stops_at_the_wrong_actor_and_at_the_end_of_the_fight():
    wolf = replace(OGRE, name="Wolf", side="Ogre", speed=1)
    record = played(played(opened(ILSE, replace(OGRE, health=5), wolf), "pass"), "pass")
    assert why(corrected(record, 1, "attack", 1)) == (2, "It is Wolf's turn. (A2)")
    record = played(played(opened(ILSE, replace(OGRE, health=5)), "pass"), "pass")
    assert why(corrected(record, 1, "attack", 1)) == (2, "The fight is over. (A8)")


def test_it_stops_at_a_blow_on_someone_who_has_now_fallen():
    record = opened(AUDE, replace(BRAN, side="Aude"), LOUP)
    record = played(played(record, "pass"), "natural", 2, {"attack": 90})
    correction = corrected(record, 1, "armed", 2, {"attack": 90, "adrenaline": 1})
    assert why(correction) == (2, "Loup is already down. (S6)")


def test_it_stops_at_a_question_that_was_never_asked():
    # Bran's bare hands take 9 of the wolf's 10 health; after Aude's spell, that is all it has.
    record = opened(AUDE, replace(BRAN, side="Aude"), LOUP)
    record = played(played(record, "pass"), "natural", 2, {"attack": 90})
    correction = corrected(record, 1, "spell", 2, damage=1)
    assert why(correction) == (2, "Loup now has an adrenaline test to take.")


def test_it_stops_at_a_forced_wound_that_was_never_offered():
    # Knocked down, Bran is hit for sure, and the wolf's 5 meets his 5 of armour.
    record = opened(AUDE, replace(LOUP, side="Aude"), BRAN)
    record = played(played(record, "pass"), "natural", 2, {"attack": 1})
    correction = corrected(record, 1, "knock-down", 2, {"attack": 90})
    assert why(correction) == (2, "The armour now holds, and nobody was asked to force a wound.")


def test_a_missing_die_is_not_rolled_for_a_table_that_types_its_own():
    record = played(opened(AUDE, BRAN), "armed", 1, {"attack": 90}, location="legs")
    record = played(record, "pass")
    sure = turn(record, "armed", 1, {"defence": 5}, defence="endure")
    assert corrected(record.then(sure), 1, "pass").stop is None
    typed = record.then(replace(sure, typed={"defence": (5,)}))
    assert why(corrected(typed, 1, "pass")) == (3, "It now needs a die that was never rolled.")


def test_a_grade_waits_for_the_end_of_the_fight():
    record = played(opened(ILSE, replace(OGRE, health=5)), "attack", 1)
    record = record.then(arbiter.set_values(record.fight, 0, {"grade": 17.5}))
    assert corrected(record, 1, "spell", 1, damage=0).record.fight["Ilse"].grade == 17.5
    assert "cannot be graded yet" in why(corrected(record, 1, "pass"))[1]


@pytest.mark.parametrize("place", [0, 3, 4, -1])
def test_only_a_turn_is_corrected(place):
    record = exchange_of_blows()
    record = record.then(arbiter.heal(record.fight, 0, 1))
    with pytest.raises(MalformedError):
        correct(record, place, record.entries[1])


def test_corrections_are_undone_and_redone_in_their_place_among_the_turns():
    first = exchange_of_blows()
    second = corrected(first, 1, "armed", 1, {"attack": 90}).record
    third = played(second, "pass")
    fourth = corrected(third, 1, "armed", 1, {"attack": 90}, location="arms").record
    record = fourth
    for expected in (third, second, first, first.undo()):
        record = parse_save(write_save(record.undo()))
        assert record.history == expected.history
    for expected in (first, second, third, fourth):
        record = parse_save(write_save(record.redo()))
        assert record.history == expected.history
    assert not record.can_redo
    assert not played(fourth.undo(), "pass").can_redo


def test_only_the_latest_corrections_are_kept():
    record = exchange_of_blows()
    for die in range(2, MOST_CORRECTIONS + 5):
        record = corrected(record, 1, "armed", 1, {"attack": die}).record
    assert len(parse_save(write_save(record)).corrections) == MOST_CORRECTIONS


@pytest.mark.parametrize(
    "damage", [{"place": 0}, {"place": 3}, {"at": 9}, {"played": 9}, {"entries": []}, {"at": "3"}]
)
def test_a_damaged_correction_is_refused(damage):
    record = corrected(exchange_of_blows(), 1, "pass").record
    document = json.loads(write_save(record))
    document["corrections"][0] |= damage
    with pytest.raises(MalformedError):
        parse_save(json.dumps(document))


def test_an_edit_holds_only_what_it_changed():
    fight = opened(AUDE, BRAN).fight
    entry = arbiter.set_values(fight, 1, {"health": 20, "speed": BRAN.speed}, ["grounded"])
    assert entry.overrides == (log.Override("set", 1, {"health": 20}, gained=("grounded",)),)


@pytest.mark.parametrize(
    "damage", [{"kind": "curse"}, {"fighter": 2}, {"amount": -1}, {"values": {"health": [1]}}]
)
def test_a_damaged_override_is_refused(damage):
    record = opened(AUDE, BRAN)
    document = json.loads(write_save(record.then(arbiter.heal(record.fight, 1, 4))))
    assert document["entries"][1]["overrides"] == [{"kind": "heal", "fighter": 1, "amount": 4}]
    document["entries"][1]["overrides"][0] |= damage
    with pytest.raises(MalformedError):
        parse_save(json.dumps(document))
