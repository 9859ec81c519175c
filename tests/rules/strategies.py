"""Hypothesis strategies for fighters, rulings, legal actions and whole fights.

Health and energy are low, so that a short fight reaches floors, comas and deaths.
"""

import random
from dataclasses import replace
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st

from sarkad import SWITCHES, FixedDice, Rulings, arena, d100, log
from sarkad.arena.sheet import BOOSTABLE
from sarkad.core.frozen import evolve
from sarkad.d100.sheet import PIECES, STATS, WEAPON_KINDS


def seeded(examples):
    """That many examples, seeded by tests/conftest.py."""
    return settings(max_examples=examples)


rulings = st.builds(Rulings, **{key: st.sampled_from(values) for key, values in SWITCHES.items()})
seeds = st.integers(0, 2**32)

_wearing = {"defence": st.integers(0, 8), "durability": st.none() | st.integers(0, 3)}
_reaching = {"attack": st.integers(0, 12), "range": st.none() | st.integers(0, 8)}
items = st.none() | st.builds(d100.Item, **_wearing)
weapons = st.builds(d100.Weapon, kind=st.sampled_from(WEAPON_KINDS), **_wearing, **_reaching)


@st.composite
def sarkad_fighters(draw, name="Aude", side=""):
    health, energy = draw(st.integers(1, 25)), draw(st.integers(0, 12))
    return d100.Fighter(
        name,
        health,
        side,
        max_health=health + draw(st.integers(0, 40)),
        conditions=draw(st.sampled_from([()] * 9 + [("bound",)])),
        energy=energy,
        extra=draw(st.sampled_from([False] * 4 + [True])),
        max_energy=energy + draw(st.integers(0, 20)),
        weapon=draw(weapons | st.none()),
        projectile=draw(st.builds(d100.Projectile, **_reaching) | st.none()),
        shield=draw(items),
        armour=d100.Armour(**{piece: draw(items) for piece in PIECES}),
        **{stat: draw(st.integers(0, 30)) for stat in STATS},
    )


def arena_fighters(name="Ana", side=""):
    return st.builds(
        arena.Fighter,
        st.just(name),
        st.integers(1, 60),
        st.just(side),
        grade=st.none() | st.integers(0, 40).map(lambda halves: halves / 2),
        **dict.fromkeys(arena.sheet.STATS, st.integers(0, 25)),
    )


@st.composite
def entrants(draw, system):
    """Two to five fighters, on two or three sides."""
    fighters = sarkad_fighters if system == "sarkad" else arena_fighters
    sides = ["Red", "Blue", *draw(st.lists(st.sampled_from(["Red", "Blue", "Green"]), max_size=3))]
    return [draw(fighters(f"F{number}", side)) for number, side in enumerate(sides)]


def overfull_action(fight, chance):
    """One with every choice made, whether or not its kind reads it."""
    pick, ids = chance.choice, range(len(fight.fighters))
    if isinstance(fight, arena.Fight):
        return evolve(
            arena.Action(pick([*arena.ACTIONS, "attack", "spell"])),
            target=pick(ids),
            damage=pick(range(25)),
            stat=pick(BOOSTABLE),
            amount=pick(range(10)),
            recipient=pick([None, *ids]),
        )
    return evolve(
        d100.Action(pick(d100.ACTIONS)),
        target=pick(ids),
        location=pick(["body", *d100.LOCATIONS]),
        defence=pick(d100.DEFENCES),
        block_with=pick([None, "weapon", "shield"]),
        distance=pick(range(10)),
        from_behind=pick([False, True]),
        damage=pick(range(25)),
        force_wound=pick([False, True]),
        side=pick(fight.sides),
        modifiers=pick([{}, {}, {"attack": 20}, {"defence": -10, "courage": 5}]),
    )


def any_action(fight, chance):
    """A well-formed action, which the rules may forbid. `chance` is a `random.Random`."""
    return overfull_action(fight, chance).trimmed()


def legal_action(fight, chance):
    """An action that the rules allow. The fight must not be over."""
    while True:
        action = any_action(fight, chance)
        if not fight.refusal(action):
            return action
        # Most refusals are of the defence alone; without this, attacks would be rare.
        if isinstance(action, d100.Action) and chance.random() < 0.3:
            action = replace(action, defence="none", block_with=None)
            if not fight.refusal(action):
                return action


def legal_actions(fight):
    return seeds.map(lambda seed: legal_action(fight, random.Random(seed)))


class Turn(NamedTuple):
    before: log.Fight
    action: log.Action
    entry: log.Entry

    @property
    def after(self):
        return self.entry.fight


class Story(NamedTuple):
    start: log.Entry
    turns: list[Turn]

    @property
    def entries(self):
        return [self.start, *(turn.entry for turn in self.turns)]


@st.composite
def stories(draw, system, turns=50):
    """A fight played to its end, or for `turns` actions. One drawn seed makes every choice."""
    fighters, seed = draw(entrants(system)), draw(seeds)
    ambush = draw(st.sampled_from([None, "Red", "Blue"])) if system == "sarkad" else None
    start = log.begin(fighters, draw(rulings), FixedDice(seed), ambush)
    fight, chance, played = start.fight, random.Random(seed), []
    while not fight.over and len(played) < turns:
        action = legal_action(fight, chance)
        entry = log.play(fight, action, FixedDice(f"{seed}/{len(played)}"))
        played.append(Turn(fight, action, entry))
        fight = entry.fight
    return Story(start, played)
