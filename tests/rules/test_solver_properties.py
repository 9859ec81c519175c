"""The Arena's solver beside a plain minimax, and against what a player would try."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from sarkad import Rulings, arena, odds
from sarkad.arena import Action, Fighter, Spell
from sarkad.core.work import finish
from sarkad.odds.solver import best_play, bounds
from sarkad.odds.solver.best_play import best_action, solving

READINGS = [
    Rulings(dodge_backlash=dodge, spell_backlash=spell, numbers={"guard": guard})
    for guard, dodge, spell in product((1, 3), ("yes", "no"), ("no", "yes"))
]


def result(fight):
    """The first fighter's health left, or less the second's; 0 if it is not over."""
    return fight.fighters[0].health - fight.fighters[1].health if fight.over else 0


def cast(fight, spell):
    return Action(spell.kind, fight.active if spell.heal else 1 - fight.active, spell=spell.name)


def every_action(fight):
    plain = [Action("attack", 1 - fight.active), *map(Action, ("dodge", "guard", "pass"))]
    return plain + [cast(fight, spell) for spell in fight.actor.spells]


def minimax(start):
    """Every fight that can follow, and its result, from the engine alone."""
    fights, numbers, moves = [start], {(start.active, start.fighters): 0}, []
    for fight in fights:
        moves.append(leads := [])
        for action in [] if fight.over else every_action(fight):
            then = fight.play(action)[0]
            leads.append(numbers.setdefault((then.active, then.fighters), len(fights)))
            if leads[-1] == len(fights):
                fights.append(then)
    values, before = list(map(result, fights)), None
    while values != before:
        before = values
        values = [
            (min if fight.active else max)(before[n] for n in leads) if leads else value
            for fight, leads, value in zip(fights, moves, before, strict=True)
        ]
    return list(zip(fights, values, strict=True))


def small_duel(seed):
    chance = Random(seed)
    roll, lead = chance.randint, chance.randint(0, 3)

    def fighter(name, dexterity, most):
        known = [
            Spell("Bolt", roll(1, 3)),
            Spell("Might", stat="strength", amount=roll(1, 3)),
            Spell("Ward", stat="endurance", amount=roll(1, 3)),
            Spell("Cure", heal=roll(1, 4)),
            Spell("Veil", stat="endurance", amount=1),
        ]
        # Any more dexterity would lengthen its own boosts, and the positions would never end.
        if dexterity == 11:
            known.append(Spell("Haste", stat="dexterity", amount=lead + 1))
        stats = {"strength": roll(12, 15), "endurance": roll(10, 13), "speed": roll(0, 1)}
        spells = chance.sample(known, roll(most - 1, most))
        return Fighter(name, roll(3, 6), dexterity=dexterity, spells=spells, **stats)

    pair = fighter("A", 11 + lead, 2), fighter("B", 11, 1)
    return arena.start(pair, rulings=READINGS[seed % len(READINGS)])[0]


@pytest.mark.parametrize("seed", range(24))
def test_small_duels_agree_with_a_minimax_over_every_move(seed):
    known = [each for each in minimax(small_duel(seed)) if not each[0].over]
    for fight, value in [known[0], *Random(seed).choices(known, k=25)]:
        solution = finish(solving(fight))
        assert solution.scope == (value, value) and solution.exact
        assert result(solution.line[-1].fight) == value


@pytest.fixture
def little_effort(monkeypatch):
    monkeypatch.setattr(best_play, "_solving", best_play._solving.__wrapped__)
    return lambda steps: monkeypatch.setattr(bounds, "MOST_STEPS", steps)


def test_what_a_search_cut_short_claims_is_true(little_effort):
    kinds = set()
    for seed in range(30, 36):
        known = [each for each in minimax(small_duel(seed)) if not each[0].over]
        for (fight, value), steps in product(Random(seed).choices(known, k=10), (1, 5, 15, 40)):
            little_effort(steps)
            solution = finish(solving(fight))
            assert solution.scope.least <= value <= solution.scope.most
            if winner := solution.winner:
                assert winner.name == ("A" if value > 0 else "B") and winner.health <= abs(value)
                assert solution.line[-1].fight[winner.name].health >= winner.health
            assert not (solution.stalemate and value)
            kinds.add((solution.certain, solution.exact))
    assert kinds == {(False, False), (True, False), (True, True)}


def strike(fight):
    """Whatever takes most health now, or else a guard."""
    foe = 1 - fight.active
    blows = [Action("guard"), Action("attack", foe)]
    blows += [cast(fight, spell) for spell in fight.actor.spells if spell.damage]
    return min(blows, key=lambda action: fight.play(action)[0].fighters[foe].health)


def scripted(stacks=(), renews=True, heals_under=0, every_other=None):
    """Heal if low, stack each boost so high, and strike. Perhaps do something else in between."""

    def choose(fight):
        own, round_ = fight.actor, fight.turns.round
        spells = {spell.stat or "heal": spell for spell in own.spells if not spell.damage}
        if "heal" in spells and own.health < heals_under * own.max_health:
            return cast(fight, spells["heal"])
        if every_other and round_ % 2:
            if every_other in spells:
                return cast(fight, spells[every_other])
            return Action("dodge" if every_other == "dodge" else "guard")
        opening = sum(height for stat, height in stacks if stat in spells)
        for stat, height in stacks if renews or round_ <= opening else ():
            lasting = [each for each in own.boosts if each.stat == stat and each.timer.turns > 1]
            if stat in spells and len(lasting) < height:
                return cast(fight, spells[stat])
        return strike(fight)

    return choose


SCRIPTS = [
    strike,
    *(scripted([("endurance", n)], renews) for n in (1, 2, 3, 5, 8) for renews in (True, False)),
    *(scripted([(stat, n)], False) for stat in ("strength", "dexterity") for n in (1, 3)),
    *(scripted([("endurance", n), ("strength", 2)]) for n in (2, 4)),
    *(scripted([("dexterity", 2), ("endurance", n)]) for n in (2, 4)),
    *(scripted(every_other=what) for what in ("endurance", "strength", "dodge", "guard")),
    *(scripted([("endurance", n)], heals_under=share) for n in (0, 2) for share in (0.4, 0.8)),
]


def expert(fight):
    return finish(best_action(fight, 1 - fight.active))


def played(fight, *players, turns=120):
    while not fight.over and (turns := turns - 1):
        fight = fight.play(players[fight.active](fight))[0]
    return result(fight)


def caster(chance, name, dexterity, extras):
    roll = chance.randint
    known = {
        "Might": Spell("Might", stat="strength", amount=roll(5, 20)),
        "Haste": Spell("Haste", stat="dexterity", amount=roll(5, 15)),
        "Cure": Spell("Cure", heal=roll(8, 25)),
    }
    spells = Spell("Bolt", roll(8, 25)), Spell("Ward", stat="endurance", amount=roll(5, 20))
    stats = {"strength": roll(30, 60), "endurance": roll(30, 55), "speed": roll(1, 50)}
    spells += tuple(known[each] for each in extras)
    return Fighter(name, roll(50, 200), dexterity=dexterity, spells=spells, **stats)


def against_a_creature(seed, extras=()):
    chance = Random(seed)
    roll = chance.randint
    stats = {"strength": roll(50, 100), "endurance": roll(30, 75), "speed": roll(1, 50)}
    creature = Fighter("Creature", roll(60, 400), dexterity=40, **stats)
    return caster(chance, "Caster", 40 + roll(1, chance.choice([8, 25, 60])), extras), creature


@pytest.mark.parametrize("extras", [(), ("Might",), ("Might", "Haste")])
def test_an_ordinary_caster_against_a_creature_is_solved_exactly(extras):
    for seed in range(40):
        solution = odds.solve(against_a_creature(seed, extras))
        assert solution.exact and result(solution.line[-1].fight) == solution.scope.least


@pytest.mark.parametrize("seed", range(12))
def test_no_script_does_better_against_a_creature_than_the_solver_promises(seed):
    """Her attack is no match for her spell, so the creature can do no better than strike."""
    hero, creature = against_a_creature(seed, [(), ("Haste",), ("Cure",)][seed % 3])
    fight = arena.start([replace(hero, strength=0), creature])[0]
    promised = finish(solving(fight)).scope.least
    results = [played(fight, script, strike) for script in SCRIPTS]
    assert max(filter(None, results)) <= promised


@pytest.mark.parametrize("seed", range(8))
def test_no_script_beats_the_expert_on_either_side(seed):
    chance = Random(seed)
    pair = against_a_creature(seed, ["Might"])
    if seed % 2:
        pair = pair[0], caster(chance, "Rival", 40, chance.choice([(), ["Might"], ["Cure"]]))
    fight = arena.start(pair)[0]
    least, most = finish(solving(fight)).scope
    for script in chance.sample(SCRIPTS, 3):
        assert played(fight, expert, script) >= least
        assert played(fight, script, expert) <= most
