"""The best choice at one moment of a duel, beside the one that would be made without thinking."""

from typing import NamedTuple

from sarkad import arena, d100
from sarkad.core.work import Stages, between
from sarkad.odds.arena_means import strongest_spell
from sarkad.odds.expert import Duellist, Expert, Outlook
from sarkad.odds.forecasts import Forecast, expected, solved
from sarkad.odds.solver.best_play import best_action

_PLAIN = ("armed", "body"), ("natural", "body")


class Hint(NamedTuple):
    """In Sarkad, `outlook` is the best choice's, and the chances hold within `margin`."""

    best: Forecast
    other: Forecast | None
    outlook: Outlook | None = None
    margin: float = 0
    ignored: tuple[str, ...] = ()


def _hint(expert: Expert, ranking: list[Outlook], defending: bool) -> Hint:
    best, *other = (expected(each, defending) for each in ranking[:2])
    return Hint(best, other[0] if other else None, ranking[0], expert.margin, expert.ignored)


def for_attack(fight: d100.Fight) -> Stages[Hint]:
    """Beside a plain blow at the body. If that is the best, beside the next best."""
    expert = Expert.at(fight, 1 - fight.active)
    yield from expert.work
    best, *others = expert.attacks()
    plain = [o for aim in _PLAIN for o in (best, *others) if (o.action.kind, o.action.aim) == aim]
    return _hint(expert, [best, *(o for o in plain[:1] if o is not best), *others], False)


def for_defence(fight: d100.Fight, attack: d100.Action) -> Stages[Hint]:
    """Beside the next best."""
    expert = Expert.at(fight, 1 - fight.active)
    return _hint(expert, (yield from expert.defending(attack)), True)


def forces_wound(fight: d100.Fight, attack: d100.Action) -> Stages[bool]:
    """Whether to force it, now that the armour has held against this attack and its defence."""
    duellist = Duellist.at(fight, 1 - fight.active)
    yield from duellist.work
    return bool(duellist.completed(attack).force_wound)


def in_arena(fight: arena.Fight) -> Stages[Hint]:
    """Beside a plain attack. If that is the best, beside a spell, or else a guard."""
    target = 1 - fight.active
    best = yield from between(0, 0.4, best_action(fight, target))
    other = arena.Action("attack", target)
    if best.kind == "attack":
        spell = strongest_spell(fight.actor)
        other = arena.Action("spell", target, spell=spell.name) if spell else arena.Action("guard")
    return Hint(
        (yield from between(0.4, 0.7, solved(fight, best))),
        (yield from between(0.7, 1, solved(fight, other))),
    )
