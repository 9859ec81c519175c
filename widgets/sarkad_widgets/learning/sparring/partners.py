"""How the opponent of a bout plays."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sarkad import arena, creatures, d100
from sarkad.core.fight import unique_name
from sarkad.core.work import Stages
from sarkad.d100.defences import DEFENCE_RULES
from sarkad.log import Action, Fight, Fighter
from sarkad.odds.expert import Duellist
from sarkad.odds.solver.best_play import best_action
from sarkad.odds.tactics import USUAL, forced_turn
from sarkad.record import Record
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
            return creatures.guarded(fight, attack, USUAL)
        return replace(ranked[0].action, force_wound=False)


def _turn(record: Record) -> Stages[tuple[Action, ...]]:
    fight = record.fight
    if is_twin(fight):
        if isinstance(fight, arena.Fight):
            return ((yield from best_action(fight, PLAYER)),)
        return (yield from Twin().turn(fight))
    turn = creatures.next_turn(record)
    assert turn
    if isinstance(fight, d100.Fight) and isinstance(turn.action, d100.Action):
        return answers(fight, turn.action)
    return (turn.action,)


def carried_on(bout: Bout) -> Stages[Bout]:
    """Up to the player's next move. Any opponent but the twin plays as a creature at the table."""
    if (attack := bout.declared) and isinstance(fight := bout.fight, d100.Fight):
        if is_twin(fight):
            bout = bout.met((yield from Twin().defence(fight, attack)))
        else:
            bout = bout.met(creatures.guarded(fight, attack, USUAL))
    if not bout.is_opponents_move:
        return bout
    record = bout.record
    if spares := creatures.drawing(record):
        record = record.then(replace(spares, follows=True))
    return Bout(record, announced=(yield from _turn(record)))
