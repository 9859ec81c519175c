"""What is offered is exactly what the engine allows, and each line reads back as its choice."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.casts import FORD, answerings, begun, moments, seen
from rules.strategies import seeded
from sarkad import LANGUAGES, SarkadError, arena, d100, players

TYPED = 7
GUARDS = [("none", None), ("dodge", None), ("endure", None)]
GUARDS += [("block", "weapon"), ("block", "shield")]


def sarkad_actions(fight):
    yield from map(d100.Action, ("stance", "pick-up", "survive", "pass"))
    like = {kind: kind for kind in d100.ATTACKS}
    like |= {each.key: each.like for each in fight.rulings.house.attacks}
    behind = [False, True] if fight.actor.ambushing else [False]
    for target in range(len(fight.fighters)):
        yield d100.Action("spell", target, damage=TYPED)
        for spell in fight.actor.spells:
            figures = {key: getattr(spell, key) for key in ("damage", "heal", "energy", "inflicts")}
            yield d100.Action("spell", target, spell=spell.name, **figures)
        for kind, location, back in product(like, ("body", "arms", "legs"), behind):
            distance = TYPED if like[kind] in ("shot", "throw") else 0
            if kind != "spell":
                yield d100.Action(
                    kind, target, location=location, distance=distance, from_behind=back
                )


def arena_actions(fight):
    yield from map(arena.Action, ("dodge", "guard", "pass"))
    for target, other in product(range(len(fight.fighters)), repeat=2):
        yield arena.Action("attack", target)
        yield arena.Action("spell", target, damage=TYPED)
        for stat in ("strength", "endurance", "dexterity"):
            yield arena.Action("boost", target, stat=stat, amount=TYPED, recipient=other)
        for each in fight.actor.spells:
            numbers = {"stat": each.stat, "amount": each.amount, "recipient": other}
            numbers = numbers if each.stat else {"damage": each.damage, "heal": each.heal}
            yield arena.Action(each.kind, target, spell=each.name, **numbers)


def legal(fight):
    """By brute force: each action, with each spare that could be taken in hand first."""
    actor, found = fight.actor, set()
    actions = list((sarkad_actions if isinstance(fight, d100.Fight) else arena_actions)(fight))
    for places in product(*([None, *range(len(actor.spares(slot)))] for slot in actor.DRAWN)):
        draws = tuple(each for each in zip(actor.DRAWN, places, strict=True) if each[1] is not None)
        holder = actor
        for draw in draws:
            holder = holder.drawing(*draw)
        ready = fight.with_fighter(fight.active, holder)
        found |= {(action, draws) for action in actions if not ready.refusal(action)}
    return found


def meant(fight, choice, answers):
    """The action that these answers describe."""
    actor, values = fight.actor, dict(answers)
    drawn = {slot: thing["name"] for slot in actor.DRAWN if (thing := values.pop(slot, None))}
    draws = tuple((s, [each.name for each in actor.spares(s)].index(n)) for s, n in drawn.items())
    if "opponent" in values:
        values["target"] = values.pop("opponent")
    if "from_behind" in values:
        values["from_behind"] = bool(values["from_behind"])
    make = d100.Action if isinstance(fight, d100.Fight) else arena.Action
    spell = choice["spell"]["name"] if choice["spell"] else ""
    return make(choice["kind"], spell=spell, **values).cast_by(actor), draws


@pytest.mark.slow
@pytest.mark.parametrize("system", ["sarkad", "arena"])
@seeded(100)
@given(data=st.data())
def test_the_actions_offered_are_the_legal_ones(system, data):
    record = data.draw(moments(system) | moments(system, with_house=True))
    view, fight = players.view(record), record.fight
    choices = seen(view, fight.active)["choices"]
    offered = [meant(fight, each, a) for each in choices for a in answerings(view, each, TYPED)]
    assert set(offered) == legal(fight)
    assert len(offered) == len(set(offered))


@pytest.mark.slow
@pytest.mark.parametrize("system", ["sarkad", "arena"])
@pytest.mark.parametrize("with_house", [False, True])
@seeded(12)
@given(data=st.data())
def test_each_line_reads_back_as_its_action(system, with_house, data):
    record = data.draw(moments(system, with_house))
    view, fight = players.view(record), record.fight
    for choice in seen(view, fight.active)["choices"]:
        for answers, lang in product(answerings(view, choice), LANGUAGES):
            line = players.write_line(view, fight.active, choice, answers, lang)
            proposal = players.read_reply(line, record)
            assert (proposal.action, proposal.draws) == meant(fight, choice, answers), line


def read_defences(record, number, declared=None):
    view, found = players.view(record, declared), set()
    for choice in seen(view, number)["choices"]:
        for answers, lang in product(answerings(view, choice), LANGUAGES):
            line = players.write_line(view, number, choice, answers, lang)
            guard = choice["kind"], answers.get("block_with")
            assert players.read_reply(line, record, declared).defences == ((number, *guard),)
            found.add(guard)
    return found


def open_to(target, attacks, fight):
    return {
        (defence, item)
        for attack, (defence, item) in product(attacks, GUARDS)
        if not d100.defence_refusal(
            target,
            replace(attack, defence=defence, block_with=item),
            fight.actor.ambushing,
            fight.rulings,
        )
    }


@pytest.mark.slow
@seeded(40)
@given(moments("sarkad") | moments("sarkad", with_house=True), st.data())
def test_the_defences_offered_are_the_legal_ones_and_read_back(record, data):
    fight = record.fight
    attacks = sorted(
        (each for each in legal(fight) if each[0].target not in (None, fight.active)), key=repr
    )
    for number in set(fight.present) - {fight.active}:
        coming = [attack for attack, _draws in attacks if attack.target == number]
        expected = open_to(fight.fighters[number], coming, fight)
        assert read_defences(record, number) == (expected if len(expected) > 1 else set())
    if ready := [attack for attack, draws in attacks if not draws]:
        attack = data.draw(st.sampled_from(ready))
        expected = open_to(fight.fighters[attack.target], [attack], fight)
        assert read_defences(record, attack.target, attack) == expected


def test_only_a_shield_meets_a_declared_shot_and_bystanders_wait():
    view = players.view(record := begun(), shot := d100.Action("shot", 2, location="legs"))
    assert read_defences(record, 2, shot) == {("none", None), ("block", "shield")}
    assert [bool(each["choices"]) for each in view["fighters"]] == [True, False, True, False]
    assert (view["declared"]["actor"], view["declared"]["target"]) == (0, 2)
    assert "jambes" in view["declared"]["text"]["fr"]
    assert "legs" in view["declared"]["text"]["en"]


@pytest.mark.parametrize(
    "action", [d100.Action("pass"), d100.Action("armed", 0), d100.Action("armed", 9)]
)
def test_only_a_legal_attack_can_be_declared(action):
    with pytest.raises(SarkadError):
        players.view(begun(), action)


def test_the_default_target_is_an_enemy_who_stands():
    fallen = replace(FORD[2], health=1, conditions={"coma"})
    view = players.view(begun([*FORD[:2], fallen, FORD[3]]))
    assert view["fields"][0] == {"key": "target", "options": [3, 2, 1]}
