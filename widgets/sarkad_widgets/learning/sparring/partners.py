"""How the opponent of a bout plays."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sarkad import arena, d100
from sarkad.core.fight import unique_name
from sarkad.core.work import Stages
from sarkad.d100.defences import DEFENCE_RULES
from sarkad.log import Action, Fight, Fighter
from sarkad.odds.adviser import Adviser
from sarkad.odds.captain import Captain
from sarkad.odds.expert import Duellist
from sarkad.odds.solver.best_play import best_action
from sarkad.odds.tactics import Tactic, forced_turn
from sarkad_widgets.learning.lessons import OPPONENT, PLAYER
from sarkad_widgets.learning.sparring.bout import Bout

TWIN = "Alter ego"  # the last opponent, who has the player's own sheet and is the expert


def twin_of(hero: Fighter) -> Fighter:
    return replace(hero, name=TWIN, side=TWIN)


def facing(hero: Fighter, creature: Fighter) -> Fighter:
    """Under a name that is neither the player's nor the twin's."""
    name = unique_name(creature.name, (hero.name, TWIN))
    return replace(creature, name=name, side=name)


def is_twin(fight: Fight) -> bool:
    return fight.fighters[OPPONENT].name == TWIN


def answers(fight: d100.Fight, action: d100.Action) -> tuple[d100.Action, ...]:
    """The opponent's turn, with each defence that the player may choose."""
    if action.target != PLAYER:
        return (action,)
    met = (replace(action, defence=each, block_with=None) for each in (*DEFENCE_RULES, "none"))
    return tuple(each for each in met if not fight.refusal(each))


def safest_defence(fight: d100.Fight, attack: d100.Action) -> d100.Action:
    return Adviser.at(fight, OPPONENT).defences(attack)[0].action


class Twin(NamedTuple):
    """Sarkad's. `mind` is given the fight and the target."""

    mind: Callable[[d100.Fight, int], Duellist] = Duellist.at

    def turn(self, fight: d100.Fight) -> Stages[tuple[d100.Action, ...]]:
        if forced := forced_turn(fight.actor):
            return (forced,)
        duellist = self.mind(fight, PLAYER)
        yield from duellist.work
        best = duellist.best()
        if not best.blow:
            return (replace(best.action, target=OPPONENT) if best.on_oneself else best.action,)
        return tuple(map(duellist.completed, answers(fight, best.action)))

    def defence(self, fight: d100.Fight, attack: d100.Action) -> Stages[d100.Action]:
        duellist = self.mind(fight, OPPONENT)
        yield from duellist.work
        if not (ranked := duellist.defences(attack)):
            return safest_defence(fight, attack)
        return replace(ranked[0].action, force_wound=False)


def hardest_blow(fight: arena.Fight) -> arena.Action:
    """An attack or a spell, or a guard if neither would hurt."""
    pair, rulings = (fight.actor, fight.fighters[PLAYER]), fight.rulings
    blows = {arena.Action("guard"): 0}
    blows[arena.Action("attack", PLAYER)] = arena.attack(*pair, rulings).result
    for spell in (each for each in fight.actor.spells if not (each.stat or each.heal)):
        action = arena.Action("spell", PLAYER, damage=spell.damage, spell=spell.name)
        blows[action] = arena.spell(*pair, spell.damage, rulings).result
    return max(blows, key=blows.__getitem__)


def _turn(fight: Fight) -> Stages[tuple[Action, ...]]:
    if isinstance(fight, arena.Fight):
        return ((yield from best_action(fight, PLAYER)) if is_twin(fight) else hardest_blow(fight),)
    if is_twin(fight):
        return (yield from Twin().turn(fight))
    tactic = Tactic("spell" if fight.actor.spells else "shot", "none")
    return answers(fight, Captain(dict.fromkeys(fight.sides, tactic)).choose(fight))


def carried_on(bout: Bout) -> Stages[Bout]:
    """Up to the player's next move."""
    if (attack := bout.declared) and isinstance(fight := bout.fight, d100.Fight):
        twin = is_twin(fight)
        met = (yield from Twin().defence(fight, attack)) if twin else safest_defence(fight, attack)
        bout = bout.played(met)
    if bout.is_opponents_move:
        bout = bout._replace(announced=(yield from _turn(bout.fight)))
    return bout
