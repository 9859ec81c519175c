"""Telling a simulated fight that cannot end from one that is only slow."""

from functools import partial
from itertools import product

from sarkad.core.dice import Dice
from sarkad.core.work import Stages
from sarkad.odds.captain import Captain, Move
from sarkad.odds.explore import explore
from sarkad.odds.forms import OWN, Form
from sarkad.odds.melee import Melee

# Turns tried for each fighter, and in all. Past either, the fight is played on.
MOST_TRIALS, MOST_IN_ALL = 64, 2_048
# If the weakest stance lets nothing through, none does.
_STANCE = {"stance": 1}


def _lasting(form: Form) -> object:
    fighter = form.fighter
    return form.gauges, fighter.durability, fighter.is_down, fighter.survived


def _outcome(melee: Melee, number: int, move: Move, dice: Dice) -> dict[int, Form]:
    """By id, the actor and their target once this turn has ended."""
    forms, ids = melee.forms, (melee.active, number)
    both = forms.turn(melee.fighters[ids[0]], melee.fighters[number], ids, *move, dice)
    own = forms.after(both[0], forms.ticking(OWN), dice)
    theirs = forms.after(both[1], forms.ticking(ids[0]), dice)
    return {number: theirs, ids[0]: forms.after(own, forms.closing, dice)}


def can_change(melee: Melee, captain: Captain) -> Stages[bool]:
    """False only if no turn to come can change anything that lasts.

    Conditions come and go meanwhile: a fumble may lay its bearer open, and a penalty wears off. So
    each fighter's turn is tried in every form that they and their target can come to take.
    """
    now, trial = melee.fighters, captain.melee(melee.fight())
    forms = [{each.state: each} for each in now]
    tried: set[object] = set()
    actors, known = [n for n, each in enumerate(now) if each.rank is not None], -1
    while known < len(tried):
        known = len(tried)
        for actor in actors:
            trial.active = actor
            target = trial.weakest_enemy() or 0
            for own, theirs in product(forms[actor].values(), forms[target].values()):
                if (key := (actor, own.state, theirs.state)) in tried:
                    continue
                tried.add(key)
                if len(tried) > min(MOST_TRIALS * len(actors), MOST_IN_ALL):
                    return True
                trial.put(target, theirs)
                trial.put(actor, trial.forms.after(own, trial.forms.opening, Dice(0)))
                captain.arm(trial)
                if captain.has_expert and (expert := captain.consulted(trial)):
                    yield from expert.work
                odds = explore(partial(_outcome, trial, *captain.move(trial)), _STANCE)
                for number, after in (each for both, _n in odds.outcomes for each in both.items()):
                    if _lasting(after) != _lasting(now[number]):
                        return True
                    forms[number][after.state] = after
                yield 0
    return False
