"""A duel without its health: whose turn it is, postures and boosts. Damage depends on no more.

More health never harms its owner, so a move that does less than another, and leads to the same
situation, is left out.
"""

from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

from sarkad import arena
from sarkad.core.frozen import evolve

_PLENTY = 10**12


class Move(NamedTuple):
    """`heal` is what its maker regains, up to their maximum."""

    action: arena.Action
    damage: int
    to: "Situation"
    heal: int = 0


def boost_spells(fighter: arena.Fighter) -> list[arena.Spell]:
    """The strongest for each stat."""
    spells = sorted((s for s in fighter.spells if s.stat and s.amount), key=lambda s: s.amount)
    return list({spell.stat: spell for spell in spells}.values())


def healing_spell(fighter: arena.Fighter) -> arena.Spell | None:
    return max((s for s in fighter.spells if s.heal), key=lambda s: s.heal, default=None)


class Situations:
    def __init__(self) -> None:
        self._known: dict[Hashable, Situation] = {}

    def of(self, fight: arena.Fight) -> "Situation":
        key = fight.active, *((f.conditions, tuple(sorted(f.boosts))) for f in fight.fighters)
        if key not in self._known:
            fighters = tuple([evolve(each, health=_PLENTY) for each in fight.fighters])
            self._known[key] = Situation(evolve(fight, fighters=fighters), self)
        return self._known[key]


class Situation:
    def __init__(self, fight: arena.Fight, situations: Situations) -> None:
        self.fight, self.active, self._situations = fight, fight.active, situations
        self._other = 1 - self.active

    def _move(self, kind: arena.ActionKind, spell: arena.Spell | None = None) -> Move:
        action = arena.Action(kind, spell=spell.name if spell else "")
        heal = spell.heal if spell else 0
        action = evolve(action, target=self.active if heal else self._other).trimmed()
        after = self.fight.play(action)[0]
        damage = _PLENTY - after.fighters[self._other].health
        return Move(action, damage, self._situations.of(after), heal)

    @cached_property
    def strike(self) -> Move | None:
        """The attack or spell that does most damage, if any does."""
        spells = (
            each for each in self.fight.actor.spells if each.kind == "spell" and not each.heal
        )
        spell = max(spells, key=lambda each: each.damage, default=None)
        moves = [self._move("attack"), *([self._move("spell", spell)] if spell else [])]
        return max((each for each in moves if each.damage), key=lambda m: m.damage, default=None)

    @cached_property
    def defence(self) -> Move | None:
        """The posture that lets least through, unless it only takes a blow and gains nothing."""
        postures = self._move("guard"), self._move("dodge")
        best = min(postures, key=lambda move: move.to.strike.damage if move.to.strike else 0)
        wasted = self.strike and best.to.strike and best.to.strike.to is self
        return None if wasted else best

    @cached_property
    def healing(self) -> Move | None:
        return self._move("spell", spell) if (spell := healing_spell(self.fight.actor)) else None

    @cached_property
    def boosts(self) -> list[Move]:
        return [self._move("boost", spell) for spell in boost_spells(self.fight.actor)]
