"""Telling a simulated fight that cannot end from one that is only slow."""

from itertools import product

from sarkad import d100
from sarkad.core.frozen import evolve
from sarkad.core.work import Stages
from sarkad.odds.captain import Captain, weakest_enemy
from sarkad.odds.exchanges import turn_odds

# Turns tried for each fighter. Past it, the fight is played on.
MOST_TRIALS = 64
# If the weakest stance lets nothing through, none does.
_STANCE = {"stance": 1}


def _lasting(fighter: d100.Fighter) -> object:
    return fighter.health, fighter.energy, fighter.durability, fighter.is_down, fighter.survived


def can_change(fight: d100.Fight, captain: Captain) -> Stages[bool]:
    """False only if no turn to come can change anything that lasts.

    Conditions come and go meanwhile: a fumble may lay its bearer open, and a penalty wears off. So
    each fighter's turn is tried in every form that they and their target can come to take.
    """
    forms = [{each: None} for each in fight.fighters]
    tried: set[tuple[int, d100.Fighter, d100.Fighter]] = set()
    actors, known = [n for n, each in enumerate(fight.fighters) if each.in_play], -1
    while known < len(tried):
        known = len(tried)
        for actor in actors:
            turn = evolve(fight, turns=fight.turns._replace(waiting=(actor,)))
            target = weakest_enemy(turn)
            for own, theirs in product(forms[actor], forms[target]):
                if (actor, own, theirs) in tried:
                    continue
                tried.add((actor, own, theirs))
                if len(tried) > MOST_TRIALS * len(actors):
                    return True
                trial = captain.ready(turn.with_fighter(actor, own).with_fighter(target, theirs))
                if captain.has_expert and (expert := captain.expert(trial)):
                    yield from expert.work
                for after, _weight in turn_odds(trial, captain.choose(trial), _STANCE).outcomes:
                    for number in (actor, target):
                        if _lasting(after.fighters[number]) != _lasting(fight.fighters[number]):
                            return True
                        forms[number][after.fighters[number]] = None
                yield 0
    return False
