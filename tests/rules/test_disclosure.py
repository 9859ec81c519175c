"""What a report tells of a side depends on nothing that the arbiter has hidden."""

import random
from dataclasses import fields, is_dataclass, replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rules.builders import ana, aude, bo, bran
from rules.strategies import entrants, seeded, seeds, stories
from sarkad import FixedDice, MalformedError, Rulings, arena, d100, log, overrides
from sarkad.core.frozen import evolve
from sarkad.disclosure import Disclosure
from sarkad.record import Record
from sarkad.reports import report

SYSTEMS = pytest.mark.parametrize("system", ["sarkad", "arena"])
levels = st.sampled_from(["rough", "nothing"])


def nudged(thing, chance):
    """Some of its numbers, a little higher. What is at 0 stays so, since that shows."""
    changes = {}
    for name in (field.name for field in fields(thing)):
        value = getattr(thing, name)
        if is_dataclass(value):
            changes[name] = nudged(value, chance)
        elif type(value) in (int, float) and value and chance.random() < 0.25:
            changes[name] = value / 2 if name == "grade" else value + chance.randint(1, 3)
    for gauge in {"health", "energy"} & changes.keys():
        changes[f"max_{gauge}"] = getattr(thing, f"max_{gauge}") + 3
    return replace(thing, **changes)


def twins(fighters, chance):
    return tuple(nudged(each, chance) if each.side == "Red" else each for each in fighters)


def seen(entry, level):
    """What happened, as someone at the table would see it."""

    def figure(fighter):
        if fighter.side != "Red":
            return fighter
        band = fighter.health == fighter.max_health, 2 * fighter.health > fighter.max_health
        return fighter.conditions, level == "rough" and band

    def happening(step):
        hurt = step.kind in ("health", "energy") and step.value != step.terms[0].value
        harmless = step.kind == "wound" and not step.value
        return step.kind, step.who, step.detail, step.rulings, step.passed, hurt, harmless

    fight = entry.fight
    return [*map(happening, entry.steps)], [*map(figure, fight.fighters)], fight.turns


def told(entries, level):
    return report(entries, lang="en", secrets=Disclosure({"Red": level}).secrets(entries))


@pytest.mark.slow
@SYSTEMS
def test_turns_that_differ_only_in_hidden_numbers_are_reported_alike(system):
    compared = []

    # Shrinking a whole fight takes minutes.
    @settings(seeded(120), phases=[Phase.generate])
    @given(stories(system, turns=25), seeds, levels)
    def check(story, seed, level):
        chance = random.Random(seed)
        for number, (before, action, _entry) in enumerate(story.turns):
            other = evolve(before, fighters=twins(before.fighters, chance))
            if other == before or other.refusal(action):
                continue
            one, two = (log.play(f, action, FixedDice(f"{seed}/{number}")) for f in (before, other))
            if seen(one, level) == seen(two, level):
                assert told([one], level) == told([two], level)
                compared.append(one.steps != two.steps)

    check()
    assert sum(compared) > 50


@SYSTEMS
@seeded(40)
@given(data=st.data(), seed=seeds)
def test_initiative_overrides_and_rewards_give_no_hidden_number(system, data, seed):
    fighters = data.draw(entrants(system))

    def fight(fighters, amount):
        entries = [log.begin(fighters, Rulings(), FixedDice(seed))]
        values = {"speed": 40 + amount, "max_health": 200 + amount}
        values |= {"grade": 2.5 * amount + 0.25} if system == "arena" else {}
        entries.append(overrides.set_values(entries[-1].fight, 0, values))
        entries.append(overrides.heal(entries[-1].fight, 0, amount))
        entries.append(overrides.set_values(entries[-1].fight, 0, {"side": "Blue"}))
        entries.append(overrides.set_values(entries[-1].fight, 0, {"health": 100 + amount}))
        return entries

    one, two = fight(fighters, 1), fight(twins(fighters, random.Random(seed)), 7)
    if one[0].fight.turns == two[0].fight.turns:
        assert told(one, "nothing") == told(two, "nothing")
        assert report(one) != report(two)


def duel(disclosure, **sheet):
    record = Record.of([log.begin([ana(), bo(**sheet)], Rulings())], "Duel")
    return replace(record, disclosure=disclosure)


def last_turn(record):
    return report([record.last], lang="en", secrets=record.secrets)


@pytest.mark.parametrize(
    ("health", "state"),
    [(60, "unhurt"), (59, "wounded"), (31, "wounded"), (30, "badly wounded"), (1, "badly wounded")],
)
def test_a_rough_state_turns_at_the_first_wound_and_at_half(health, state):
    sheet = {"health": health, "max_health": 60}
    assert f"    Bo: {state}\n" in last_turn(duel(Disclosure({"Bo": "rough"}), **sheet))
    assert "    Bo: standing\n" in last_turn(duel(Disclosure({"Bo": "nothing"}), **sheet))


def test_a_side_that_was_renamed_before_the_report_begins_stays_hidden():
    record = duel(Disclosure({"Bo": "nothing"}), health=777)
    record = record.then(overrides.set_values(record.fight, 1, {"side": "Giants"}))
    record = record.then(log.play(record.fight, arena.Action("pass")))
    assert "777" not in last_turn(record)
    assert "777" in last_turn(replace(record, disclosure=Disclosure()))


def test_a_side_that_joins_is_as_hidden_as_the_most_hidden():
    record = duel(Disclosure({"Bo": "rough"}).over(["Ana", "Bo"]))
    record = record.then(overrides.add(record.fight, arena.Fighter("Dragon", 777)))
    assert record.secrets.hidden == {"Bo": "rough", "Dragon": "rough"}
    # `hide` names one side and no other.
    assert "777" in report(record.history, hide="Bo")


def test_the_end_of_a_hidden_casters_boost_does_not_give_its_amount():
    entries = [log.begin([ana(dexterity=0), bo(dexterity=0)], Rulings())]
    boost = arena.Action("boost", 1, stat="strength", amount=777, recipient=1)
    for action in (boost, *[arena.Action("pass")] * 3):
        entries.append(log.play(entries[-1].fight, action))
    assert "777" in report(entries[2:])
    assert "777" not in report(entries, hide="Ana")


def test_an_unknown_level_is_refused():
    with pytest.raises(MalformedError, match="vague"):
        Disclosure({"Bo": "vague"})


def test_a_hidden_weapons_name_does_not_tell_whether_it_is_broken():
    def picked_up(durability, hide):
        sword = d100.Weapon(name="Dawn", durability=durability)
        fighters = [aude(weapon=sword, conditions={"disarmed"}), bran()]
        start = log.begin(fighters, Rulings(), {"initiative": [90, 1]})
        return (
            Disclosure(hide)
            .secrets([start])
            .sentence(log.play(start.fight, d100.Action("pick-up")))
        )

    assert picked_up(3, {}) != picked_up(0, {})
    assert picked_up(3, {"Aude": "rough"}) == picked_up(0, {"Aude": "rough"})
