"""Choosing every fighter's turn by their side's tactic, and remembering the choices."""

from collections.abc import Hashable, Mapping
from math import inf
from typing import TypeVar

from sarkad import d100
from sarkad.core import bounds
from sarkad.core.fight import kinds_of
from sarkad.core.frozen import evolve
from sarkad.d100 import Action
from sarkad.odds.expert import Duellist
from sarkad.odds.means import Draw, drawn
from sarkad.odds.repertoire import (
    Repertoire,
    WeighedBlow,
    blow_state,
    unread_conditions,
    wear_of,
)
from sarkad.odds.tactics import (
    EXPERT,
    USUAL,
    Tactic,
    concerns,
    draws,
    forced_turn,
    planned_attack,
    repertoire_at,
    spell_instead,
)
from sarkad.odds.weighing import met

T = TypeVar("T")
# Choices that are remembered. The cache is emptied when full, which keeps memory constant.
MOST_REMEMBERED = 4_096
MOST_THOUGHTS = 512  # the expert's, which are far larger
# A turn, but for its target, and its blow if it is an attack.
Move = tuple[Action, WeighedBlow | None]
_DOWN = bounds.MAX_NUMBER + 1  # more than anyone's health


def weakest_enemy(fight: d100.Fight) -> int:
    """One who is standing if there is any, and the first of equals."""
    side, weakest, least = fight.actor.side, 0, inf
    for number, each in enumerate(fight.fighters):
        if each.side != side and not each.gone:
            down = each.conditions and each.is_down
            rank = _DOWN + each.health if down else each.health
            if rank < least and (not down or each.in_play):
                weakest, least = number, rank
    return weakest


def _timers(fighter: d100.Fighter, ids: tuple[int, int]) -> Hashable:
    """With no id, so that clones have the same."""
    return tuple([(key, t.turns, *[t.owner == n for n in ids]) for key, t in fighter.timers])


def _remember(known: dict[Hashable, T], key: Hashable, value: T, most: int = MOST_REMEMBERED) -> T:
    if len(known) >= most:
        known.clear()
    known[key] = value
    return value


class Captain:
    """Chooses for everyone, in fights between the same fighters. Clones share their choices."""

    def __init__(self, tactics: Mapping[str, Tactic]) -> None:
        self.tactics = tactics
        self.has_expert = any(each.attack == EXPERT for each in tactics.values())
        self._looks: list[tuple[d100.Fighter | None, tuple[int, Hashable]]] = []
        self._unread: frozenset[str] = frozenset()
        self._repertoires: dict[Hashable, Repertoire] = {}
        self._draws: dict[Hashable, tuple[Draw, ...]] = {}
        self._moves: dict[Hashable, Move] = {}
        self._experts: dict[Hashable, Duellist] = {}

    def _look(self, number: int, fighter: d100.Fighter) -> Hashable:
        """The same for all who have the same sheet and `blow_state`."""
        last, look = self._looks[number]
        if fighter is not last:
            look = look[0], blow_state(fighter, self._unread)
            self._looks[number] = fighter, look
        return look

    def _facing(self, fight: d100.Fight, number: int) -> Hashable:
        active, fighters = fight.turns.waiting[0], fight.fighters
        if not self._looks:
            self._looks = [(None, (kind, None)) for kind in kinds_of(fighters)]
            self._unread = unread_conditions(fight.rulings)
        looks = self._look(active, fighters[active]), self._look(number, fighters[number])
        return looks, fight.extra_members(fighters[number]) if fight.shaken else 0

    def _tactic(self, fighter: d100.Fighter) -> Tactic:
        return self.tactics.get(fighter.side) or USUAL

    def _repertoire(self, fight: d100.Fight, number: int, facing: Hashable) -> Repertoire:
        known = self._repertoires
        return known.get(facing) or _remember(known, facing, repertoire_at(fight, number))

    def draws(self, fight: d100.Fight) -> tuple[Draw, ...]:
        """The spares that the active fighter takes in hand, which takes no turn."""
        actor = fight.actor
        if not (actor.spare_weapons or actor.spare_projectiles):
            return ()
        number = weakest_enemy(fight)
        facing = self._facing(fight, number)
        key = facing, actor.spare_weapons, actor.spare_projectiles
        if (known := self._draws.get(key)) is None:
            chosen = draws(
                self._repertoire(fight, number, facing), actor, self._tactic(actor).attack
            )
            known = _remember(self._draws, key, chosen)
        return known

    def ready(self, fight: d100.Fight) -> d100.Fight:
        """Once those are drawn. `expert`, `move` and `choose` expect such a fight."""
        spares = self.draws(fight)
        return fight.with_fighter(fight.active, drawn(fight.actor, spares)) if spares else fight

    def expert(self, fight: d100.Fight) -> Duellist | None:
        """Whom this turn will consult. Do their `work` first, if the wait matters."""
        if forced_turn(fight.actor):
            return None
        number = weakest_enemy(fight)
        both = actor, target = fight.actor, fight.fighters[number]
        if self._tactic(actor).attack != EXPERT and not self._tactic(target).defends_expertly:
            return None
        ids = fight.active, number
        states = [
            (e.health, e.energy, e.survived, e.conditions, wear_of(e), _timers(e, ids))
            for e in both
        ]
        key = self._facing(fight, number), *states, actor.spare_weapons, target.spare_weapons
        if key not in self._experts:
            expert = Duellist(actor, target, fight.rulings, fight.extra_members(target), ids=ids)
            return _remember(self._experts, key, expert, MOST_THOUGHTS)
        return self._experts[key]

    def choose(self, fight: d100.Fight) -> Action:
        number, (action, blow) = self.move(fight)
        return evolve(action, target=number) if blow else action

    def move(self, fight: d100.Fight) -> tuple[int, Move]:
        """The target, and the move."""
        actor = fight.actor
        if actor.conditions and (forced := forced_turn(actor)):
            return fight.active, (forced, None)
        number = weakest_enemy(fight)
        facing = self._facing(fight, number)
        target, plan = fight.fighters[number], self._tactic(actor).attack
        if self.has_expert and (expert := self.expert(fight)):
            move = self._decide(fight, number, facing, expert)
        else:
            key = facing, target.health, concerns(actor, target, fight.rulings, plan)
            move = self._moves.get(key) or _remember(
                self._moves, key, self._decide(fight, number, facing, None)
            )
        spell = spell_instead(fight, number, move[1], plan) if actor.spells and move[1] else None
        if spell and spell.target is not None:
            return spell.target, (spell, None)
        return number, move

    def _decide(
        self, fight: d100.Fight, number: int, facing: Hashable, expert: Duellist | None
    ) -> Move:
        target, guard = fight.fighters[number], self._tactic(fight.fighters[number])
        repertoire = self._repertoire(fight, number, facing)
        plan = self._tactic(fight.actor).attack
        if expert and plan == EXPERT:
            if not (best := expert.best()).blow:
                # A spell with no blow is for its caster.
                return evolve(best.action, target=fight.active).trimmed(), None
            attack = evolve(best.action, defence="none", block_with=None, force_wound=False)
        else:
            attack = planned_attack(repertoire, fight.actor, target, plan)
        answers = expert.defences(attack) if expert and guard.defends_expertly else []
        blow = answers[0].blow if answers else None
        blow = blow or met(repertoire, target, attack, guard.defence)
        return expert.completed(blow.action) if expert and plan == EXPERT else blow.action, blow
