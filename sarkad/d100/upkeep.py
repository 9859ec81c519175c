"""What time does to one fighter: as their turn opens, as a turn ends, and as the fight does."""

from collections.abc import Collection

from sarkad.core.frozen import evolve
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Step
from sarkad.d100 import death
from sarkad.d100.sheet import UNTIL_OWN_TURN, Fighter


def _end(
    fighter: Fighter, conditions: Collection[str], rulings: Rulings, steps: list[Step]
) -> Fighter:
    for key in sorted(fighter.conditions.intersection(conditions)):
        row, detail = rulings.condition(key), rulings.house.named(key)
        steps.append(Step(row.rule, "ends", fighter.name, rulings=row.rulings, detail=detail))
    return fighter.keeping(fighter.conditions.difference(conditions))


def opening_turn(fighter: Fighter, rulings: Rulings, steps: list[Step]) -> Fighter:
    if UNTIL_OWN_TURN.isdisjoint(fighter.conditions):
        return fighter
    return _end(fighter, UNTIL_OWN_TURN, rulings, steps)


def closing_turn(fighter: Fighter) -> Fighter:
    return evolve(fighter, ambushing=False) if fighter.ambushing else fighter


def ticked(fighter: Fighter, owner: int, rulings: Rulings, steps: list[Step]) -> Fighter:
    """With one turn less on each timer that counts `owner`'s."""
    for condition, timer in fighter.timers:
        if timer.owner != owner:
            continue
        if left := timer.ticked():
            fighter = fighter.given(condition, left)
        else:
            fighter = _end(fighter, [condition], rulings, steps)
    return fighter


def leaving_fight(fighter: Fighter, rulings: Rulings, steps: list[Step]) -> Fighter:
    if "risen" in fighter.conditions:
        fighter, fall = death.settle(fighter, falls=True)
        steps += fall
    timed = (key for key, row in rulings.conditions.items() if row.turns)
    return fighter.keeping(fighter.conditions.difference(UNTIL_OWN_TURN, timed))
