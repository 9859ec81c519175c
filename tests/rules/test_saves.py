import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from rules import strategies
from rules.builders import ana, aude, bo, bran
from rules.strategies import seeded, seeds
from sarkad import FixedDice, MalformedError, Rulings, arena, log, overrides, reports
from sarkad.core import bounds
from sarkad.files.saves import parse_save, write_save
from sarkad.record import Record

KEPT = Path(__file__).parents[1] / "saves"
SAMPLES = sorted([*KEPT.glob("arena-*.json"), *KEPT.glob("sarkad-*.json")])
picks = st.integers(0, 100)
going = precondition(lambda self: not self.fight.over)
peopled = precondition(lambda self: self.fight.present)


class Table(RuleBasedStateMachine):
    """Beside the record, a plain list of the entries and a place in it."""

    def __init__(self, system):
        super().__init__()
        self.system = system

    @property
    def fight(self):
        return self.record.fight

    def someone(self, pick):
        return self.fight.present[pick % len(self.fight.present)]

    def log(self, entry):
        self.record = self.record.then(entry)
        self.fights[self.place + 1 :] = [entry.fight]
        self.place += 1

    @initialize(data=st.data(), rulings=strategies.rulings, seed=seeds)
    def start(self, data, rulings, seed):
        ambush = "Red" if self.system == "sarkad" and seed % 2 else None
        fighters = data.draw(strategies.entrants(self.system))
        start = log.begin(fighters, rulings, FixedDice(seed), ambush)
        self.record = Record.of([start], "Essai ⚔", str(seed))
        self.fights, self.place = [start.fight], 0

    @going
    @rule(seed=seeds, turns=st.integers(1, 5))
    def act(self, seed, turns):
        chance = random.Random(seed)
        for _turn in range(turns):
            if not self.fight.over:
                action = strategies.legal_action(self.fight, chance)
                self.log(log.play(self.fight, action, self.record.dice))

    @going
    @rule(seed=seeds)
    def act_undo_and_repeat(self, seed):
        action = strategies.legal_action(self.fight, random.Random(seed))
        self.log(first := log.play(self.fight, action, self.record.dice))
        back = parse_save(write_save(self.record.undo()))
        assert log.play(back.fight, action, back.dice) == first

    @peopled
    @rule(pick=picks, data=st.data())
    def set_values(self, pick, data):
        special = {
            "side": st.sampled_from(["Red", "Blue", "Green"]),
            "weapon_kind": st.sampled_from(["sword", "object", None]),
            "grade": st.none() | st.floats(0, 20),
        }
        keys = data.draw(st.lists(st.sampled_from(overrides.settable(self.system)), max_size=3))
        values = {key: data.draw(special.get(key, st.integers(0, 12))) for key in keys}
        conditions = data.draw(st.none() | st.sets(st.sampled_from(self.fight.actor.CONDITIONS)))
        try:
            entry = overrides.set_values(self.fight, self.someone(pick), values, conditions)
        except MalformedError:
            return  # such as health above its maximum
        self.log(entry)

    @peopled
    @rule(pick=picks, amount=st.integers(0, 30))
    def heal(self, pick, amount):
        self.log(overrides.heal(self.fight, self.someone(pick), amount))

    @peopled
    @rule(pick=picks, override=st.sampled_from([overrides.remove, overrides.dispel]))
    def remove_or_dispel(self, pick, override):
        self.log(override(self.fight, self.someone(pick)))

    @rule(pick=st.none() | picks, side=st.sampled_from(["Red", "Blue"]))
    def add(self, pick, side):
        newcomer = (bran if self.system == "sarkad" else bo)(
            name=f"N{len(self.fight.fighters)}", side=side
        )
        before = self.someone(pick) if pick and self.fight.present else None
        self.log(overrides.add(self.fight, newcomer, before))

    @rule(seed=seeds)
    def reorder(self, seed):
        present = self.fight.present
        self.log(overrides.reorder(self.fight, random.Random(seed).sample(present, len(present))))

    @rule(rulings=strategies.rulings)
    def set_rulings(self, rulings):
        self.log(overrides.set_rulings(self.fight, rulings))

    @rule(times=st.integers(1, 3))
    def undo(self, times):
        for _time in range(times):
            self.record, self.place = self.record.undo(), max(0, self.place - 1)

    @rule()
    def redo(self):
        self.record, self.place = self.record.redo(), min(len(self.fights) - 1, self.place + 1)

    @rule()
    def save_and_load(self):
        loaded = parse_save(write_save(self.record))
        assert loaded == self.record
        self.record = loaded

    @invariant()
    def is_the_same_fight(self):
        assert self.fight == self.fights[self.place]
        assert [entry.fight for entry in self.record.entries] == self.fights
        assert self.fight.over or self.fight.actor.in_play

    @invariant()
    def no_turn_is_lost_or_doubled(self):
        history = self.record.history
        taken = Counter(
            (entry.round, entry.actor)
            for entry in history
            # One who rises acts in the same turn.
            if entry.what not in ("start", "override", "courage")
            and not any(step.detail == "risen" and step.kind == "becomes" for step in entry.steps)
        )
        assert set(taken.values()) <= {1}
        for number in range(1, self.fight.turns.round):
            fights = [entry.fight for entry in history]
            first = next(n for n, fight in enumerate(fights) if fight.turns.round >= number)
            last = next(n for n, fight in enumerate(fights) if fight.turns.round > number)
            for id_, fighter in enumerate(fights[first].fighters):
                throughout = fights[max(0, first - 1) : last + 1]
                if all(id_ < len(f.fighters) and f.fighters[id_].in_play for f in throughout):
                    assert taken[number, fighter.name] == 1

    def teardown(self):
        if hasattr(self, "record"):
            self.save_and_load()


@pytest.mark.slow
@pytest.mark.parametrize("system", log.SYSTEMS)
def test_any_run_of_actions_overrides_undo_save_and_load_gives_the_same_fight(system):
    chosen = settings(seeded(60), stateful_step_count=40)
    run_state_machine_as_test(lambda: Table(system), settings=chosen)


def complaint(data):
    with pytest.raises(MalformedError) as refusal:
        parse_save(data)
    return refusal.value.explain("en")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_has_reformatted_opens_the_same(encoding):
    original = SAMPLES[0].read_bytes()
    document = json.loads(original, object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    text = json.dumps(document, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert parse_save(text.encode(encoding)) == parse_save(original)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"version": 1', '"version": 99', "newer version"),
        ('"version": 1', '"version": "1"', "damaged"),
        ('"sarkad-fight"', '"other"', "not a saved fight"),
        ('"played": 6', '"played": 8', "damaged"),
        ('"health":85', '"health":101', "entry 3"),
        ('"name":"Ogre"', '"name":"Ilse"', "entry 1"),
        ('"order":[0,1]', '"order":[0,0]', "entry 1"),
        ('"A6"', '"[url=x]"', "entry 2"),
        ('"entries": [', '"entries": ' + "[" * 100_000, "damaged"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_or_newer_file_is_refused(old, new, expected):
    assert expected in complaint(SAMPLES[0].read_text("utf-8").replace(old, new))


def test_a_file_cut_anywhere_is_refused():
    data = SAMPLES[0].read_bytes().rstrip()
    assert all("cut short" in complaint(data[:end]) for end in range(1, len(data), 7))


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


@pytest.mark.slow
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_file_with_any_value_changed_is_refused_or_usable(path):
    document, chance, outcomes = json.loads(path.read_bytes()), random.Random(1), set()
    for node, key in list(places(document)):
        original = node[key]
        node[key] = chance.choice([None, True, -1, 0, 3, 1.5, 10**30, "", "reward", [], [[]], {}])
        try:
            record = parse_save(json.dumps(document))
        except MalformedError:
            outcomes.add("refused")
        else:
            outcomes.add("usable")
            assert reports.report(record.entries)
            assert parse_save(write_save(record)) == record
        node[key] = original
    assert outcomes == {"refused", "usable"}


@pytest.mark.parametrize(("limit", "value"), [("MAX_TURNS", 20), ("MAX_SAVE_BYTES", 15_000)])
def test_a_fight_stops_growing_while_it_can_still_be_imported(limit, value, monkeypatch):
    monkeypatch.setattr(bounds, limit, value)
    record = Record.of([log.begin([ana(), bo()], Rulings())], "🗡" * bounds.MAX_NAME)
    with pytest.raises(MalformedError):
        for _turn in range(100):
            record = record.then(log.play(record.fight, arena.Action("guard")))
    assert record.played > 10
    assert parse_save(write_save(record)) == record


def test_each_turn_and_each_new_courage_test_has_its_own_dice():
    record = Record.of([log.begin([aude(), bran()], Rulings())], "Dice", "seed")
    turns, tests = set(), set()
    for _time in range(5):
        tests.add(record.courage_dice("Aude").roll("courage"))
        record = record.then(replace(record.last, what="courage", actor="Aude"))
    for _time in range(5):
        turns.add(record.dice.roll("attack"))
        record = record.then(replace(record.last, what="pass"))
    assert len(turns) > 1 < len(tests)
