"""One tap plays the arbiter's creatures."""

import json
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rules.strategies import entrants, rulings, seeded, seeds
from sarkad import FixedDice, MalformedError, Rulings, d100, log, reports
from sarkad.core import bounds
from sarkad.creatures import (
    MOST_EXPERT_TURNS,
    MOST_ROUNDS,
    attack_tactics,
    creatures_of,
    marked,
    next_turn,
    play_on,
)
from sarkad.files.saves import parse_save, write_save
from sarkad.odds.tactics import GUARDS
from sarkad.record import Crowd, Record
from sarkad.replay import correct
from sarkad.samples import AUDE, BRAN, CELIA, ILSE, LOUP, OGRE


def pack(model, count=3, **changes):
    names = (f"{model.name} {number + 1}" for number in range(count))
    return [replace(model, name=name, side="Pack", **changes) for name in names]


def opened(*fighters, rulings=None, ours=None, **crowd):
    dice = {"initiative": [100 - 24 * place for place in range(len(fighters))]}
    party = [each.side for each in fighters if each.side != "Pack"][:1] if ours is None else ours
    record = Record.of(
        [log.begin(fighters, rulings or Rulings(), dice)], "Test", "seed", party=party
    )
    return replace(record, crowd=Crowd(**crowd))


def side(name, *fighters):
    return [replace(each, side=name) for each in fighters]


@pytest.mark.parametrize(
    ("fighters", "creatures"),
    [
        ([*pack(LOUP, 2), *side("Héros", AUDE, BRAN)], {"Loup 1", "Loup 2"}),
        ([LOUP, *side("A", replace(AUDE, player="Jo"), BRAN)], {"Loup"}),
        ([OGRE, replace(ILSE, grade=12)], {"Ogre"}),
        ([replace(AUDE, player="Jo"), replace(BRAN, player="Al")], set()),
        ([ILSE, OGRE], {"Ogre"}),
    ],
)
def test_the_creatures_are_those_outside_the_stated_party(fighters, creatures):
    assert creatures_of(Record.of([log.begin(fighters, Rulings())], "Test")) == creatures


def test_a_party_that_nothing_states_shows_nobodys_numbers():
    record = Record.of([log.begin([OGRE, ILSE], Rulings())], "Test")
    assert record.secrets.hidden == {"Ogre": "rough", "Ilse": "rough"}


def test_the_arbiter_says_otherwise_and_the_file_keeps_it():
    record = opened(AUDE, *pack(LOUP, 2), attack="natural", defence="dodge", playing=True)
    for name, creature in (("Aude", True), ("Loup 1", True), ("Loup 1", False)):
        record = replace(record, crowd=marked(record, name, creature))
    assert creatures_of(record) == {"Aude", "Loup 2"}
    assert parse_save(write_save(record)) == record


@pytest.mark.parametrize(
    "crowd", [{"attack": "guard"}, {"defence": "x"}, {"playing": 1}, {"heroes": "Aude"}, {"x": 1}]
)
def test_a_damaged_tactic_is_refused(crowd):
    document = json.loads(write_save(opened(AUDE, LOUP))) | {"crowd": crowd}
    with pytest.raises(MalformedError):
        parse_save(json.dumps(document))


def test_a_tap_stops_for_a_players_defence_with_the_attack_chosen():
    record = opened(*pack(LOUP, 2), *side("A", BRAN, AUDE), attack="leg-then-sudden-death")
    assert play_on(record) == record
    attack, defences = next_turn(record)
    assert (attack.kind, attack.location, attack.target) == ("natural", "legs", 3)
    assert [(each.defence, each.block_with) for each in defences] == [
        *(("none", None), ("dodge", None), ("block", "weapon"), ("endure", None))
    ]


def test_it_does_not_stop_where_a_player_has_no_choice():
    # Aude has no shield to meet a shot with.
    record = play_on(
        opened(*pack(CELIA, 2), replace(AUDE, health=99, max_health=99), attack="shot")
    )
    assert [entry.what for entry in record.last_tap] == ["shot", "shot"]
    assert record.fight.actor.name == "Aude"
    assert next_turn(opened(*pack(CELIA, 2), BRAN, attack="shot")).defences


def test_enduring_is_a_choice_only_with_something_to_gain():
    bound = {"conditions": {"bound"}}
    assert not next_turn(opened(*pack(LOUP), replace(AUDE, **bound))).defences
    assert next_turn(opened(*pack(CELIA), replace(BRAN, **bound), attack="armed")).defences
    lenient = Rulings(endure_success="no-damage")
    assert next_turn(opened(*pack(LOUP), replace(AUDE, **bound), rulings=lenient)).defences


def test_a_disarmed_hero_picks_up_and_one_in_a_coma_decides():
    record = opened(replace(AUDE, conditions={"disarmed"}), *pack(LOUP))
    assert [entry.what for entry in play_on(record).last_tap] == ["pick-up"]
    fallen = record.fight.with_fighter(0, replace(AUDE, health=0, conditions={"coma"}))
    assert next_turn(record.then(log.Entry("override", fallen, ()))) is None


def test_one_tap_is_undone_redone_and_reported_whole_even_from_a_file():
    start = opened(ILSE, *pack(OGRE))
    record = start.then(log.play(start.fight, log.game_of(ILSE).action("guard")))
    record = parse_save(write_save(play_on(record, follows=True)))
    # Each ogre deals 55 + 5 − (45 + 10).
    assert (record.fight["Ilse"].health, len(record.last_tap)) == (85, 4)
    assert reports.scope(record.history, "turn") == record.last_tap
    undone = parse_save(write_save(record.undo()))
    assert (undone.history, undone.redo()) == (start.history, record)


def test_creatures_that_never_hurt_each_other_still_hand_back():
    record = play_on(opened(*pack(OGRE, 2), ILSE, ours=[], attack="guard"))
    assert (record.played - 1, record.fight.over) == (3 * MOST_ROUNDS, False)
    assert record.undo().played == 1


def test_a_full_log_keeps_what_the_tap_has_played(monkeypatch):
    monkeypatch.setattr(bounds, "MAX_TURNS", 2)
    record = play_on(opened(*pack(OGRE, speed=99), ILSE))
    assert record.played == 3
    with pytest.raises(MalformedError):
        play_on(record)


def test_a_creatures_turn_is_replayed_without_a_question():
    # The archers' shots do 9 + 6 + 4. Aude has 20 health, and her spell on one changes nothing.
    archers = pack(CELIA, 1, dexterity=99)
    record = opened(replace(AUDE, health=20, energy=0), *archers, attack="shot")
    record = play_on(record.then(log.play(record.fight, d100.Action("pass"))), follows=True)
    assert record.fight["Aude"].health == 1
    tiring = log.play(record.entries[0].fight, d100.Action("knock-down", 1), {"attack": 1})
    result, stop = correct(record, 1, tiring)
    assert stop is None
    assert "adrenaline-roll" in [step.kind for step in result.last.steps]
    assert len(result.last_tap) == 2


@pytest.mark.parametrize("system", log.SYSTEMS)
@settings(seeded(15), phases=[Phase.generate])
@given(data=st.data(), rulings=rulings, seed=seeds)
def test_any_tactic_plays_legal_turns_with_the_fights_own_dice(system, data, rulings, seed):
    fighters = data.draw(entrants(system))
    record = Record.of([log.begin(fighters, rulings, FixedDice(seed))], "Test", str(seed))
    attack = data.draw(st.sampled_from(attack_tactics(record.fight)))
    names = tuple(each.name for each in fighters)
    record = replace(record, crowd=Crowd(True, attack, data.draw(st.sampled_from(GUARDS)), names))
    after = play_on(record)
    tired = attack == "expert" and len(after.last_tap) == MOST_EXPERT_TURNS
    assert after.fight.over or after.fight.turns.round > MOST_ROUNDS or tired
    last = after.before(after.played - 1)
    assert log.play(last.fight, next_turn(last).action, last.dice).steps == after.last.steps
    assert after.undo().history == record.history
