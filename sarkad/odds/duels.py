"""The Arena has no dice, so a match-up has one exact result."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from sarkad import arena
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.core.fight import kinds_of
from sarkad.core.frames import frame
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.work import Stages, finish
from sarkad.odds.arena_means import best_armed, own_action, strongest_spell
from sarkad.odds.means import OWN_MEANS

if TYPE_CHECKING:
    import pandas as pd

Posture = Literal["none", "dodging", "guarding"]
POSTURES: tuple[Posture, ...] = get_args(Posture)
_REPEATED: tuple[arena.ActionKind, ...] = ("attack", "dodge", "guard", "spell")
DUEL_TACTICS = (OWN_MEANS, *_REPEATED)
# Enough for any two fighters: the longest duel takes one point of health in each round.
MOST_TURNS = 5 * bounds.MAX_TURNS
_A_STAGE = 600  # turns times fighters


class Bout(NamedTuple):
    """One fighter's attack on another, in one posture. `turns` to a knock-out is None if never."""

    attacker: str
    target: str
    posture: str
    damage: int
    backlash: int
    turns: int | None


class Duel(NamedTuple):
    """The fight played out, and every attack that could be made in it.

    `choices` has, by name, how many times each fighter left to their own means did what.
    """

    fight: arena.Fight
    rounds: int
    bouts: tuple[Bout, ...]
    choices: Mapping[str, Counter[tuple[arena.ActionKind, str]]]

    @property
    def is_stalemate(self) -> bool:
        return not self.fight.over

    def to_frame(self) -> "pd.DataFrame":
        return frame(Bout._fields, self.bouts).astype({"turns": "Int64"})


def bout(
    attacker: arena.Fighter,
    target: arena.Fighter,
    posture: Posture,
    rulings: Rulings = DEFAULT_RULINGS,
) -> Bout:
    bounds.one_of(posture, POSTURES)
    ready = target if posture == "none" else target.having(posture)
    after = arena.attack(attacker, ready, rulings)
    damage = target.health - after.target.health
    backlash = attacker.health - after.attacker.health
    turns = -(-target.health // damage) if damage else None
    return Bout(attacker.name, target.name, posture, damage, backlash, turns)


def weakest_enemy(fight: arena.Fight) -> int:
    side, everyone = fight.actor.side, enumerate(fight.fighters)
    return min([(e.health, n) for n, e in everyone if e.side != side and e.in_play])[1]


def tactic_action(fight: arena.Fight, tactic: str) -> arena.Action:
    """A named one is at the weakest enemy. A spell is the most damaging; with none, they attack."""
    if tactic == OWN_MEANS:
        return own_action(fight)
    kind, target = bounds.one_of(tactic, _REPEATED), weakest_enemy(fight)
    if kind != "spell":
        return arena.Action.lenient(kind, target)
    spell = strongest_spell(fight.actor)
    return arena.Action(kind, target, spell=spell.name) if spell else arena.Action("attack", target)


def duel(
    fighters: Sequence[arena.Fighter],
    tactics: Mapping[str, str] | None = None,
    *,
    rulings: Rulings = DEFAULT_RULINGS,
) -> Duel:
    """Each fighter uses their own best means, unless their side is given one action to repeat."""
    return finish(duelling(fighters, tactics or {}, rulings))


def duelling(
    fighters: Sequence[arena.Fighter], tactics: Mapping[str, str], rulings: Rulings
) -> Stages[Duel]:
    """`duel`, a few turns at a time."""
    free = {each.name for each in fighters if tactics.get(each.side, OWN_MEANS) == OWN_MEANS}
    fighters = [best_armed(each) if each.name in free else each for each in fighters]
    fight, _steps = arena.start(fighters, rulings=rulings)
    with at("tactics"):
        for side, kind in tactics.items():
            bounds.one_of(side, fight.sides), bounds.one_of(kind, DUEL_TACTICS)
    choices = {e.name: Counter[tuple[arena.ActionKind, str]]() for e in fighters if e.name in free}
    quiet, rounds, turns, stride = 0, 1, 0, max(1, _A_STAGE // len(fighters))
    # The second round is the first in which every posture is up: if it hurts nobody, none will.
    while not fight.over and quiet < 2 * len(fighters):
        if turns == MOST_TURNS:
            raise MalformedError(
                Message("This fight lasts more than {limit} turns. Try less health.", limit=turns)
            )
        actor, rounds, turns = fight.actor, fight.turns.round, turns + 1
        action = tactic_action(fight, tactics.get(actor.side, OWN_MEANS))
        if actor.name in free:
            choices[actor.name][action.kind, action.spell] += 1
        fight, steps = fight.play(action)
        quiet = 0 if any(step.kind in ("health", "healed") for step in steps) else quiet + 1
        if not turns % stride:
            left = min(_health(fight.fighters, s) / _health(fighters, s) for s in fight.sides)
            yield max(turns / MOST_TURNS, 1 - left)
    return Duel(fight, rounds, (yield from _bouts(fighters, rulings)), choices)


def _health(fighters: Sequence[arena.Fighter], side: str) -> int:
    return sum([each.health for each in fighters if each.side == side])


def _bouts(fighters: Sequence[arena.Fighter], rulings: Rulings) -> Stages[tuple[Bout, ...]]:
    """Clones fare alike, so each pair of kinds is worked out once."""
    kinds, known, bouts = kinds_of(fighters), dict[tuple[int, int], list[Bout]](), []
    for attacker, own in zip(fighters, kinds, strict=True):
        for target, theirs in zip(fighters, kinds, strict=True):
            if attacker.side == target.side:
                continue
            if (own, theirs) not in known:
                known[own, theirs] = [bout(attacker, target, each, rulings) for each in POSTURES]
            bouts += [Bout(attacker.name, target.name, *each[2:]) for each in known[own, theirs]]
        yield 1.0
    return tuple(bouts)
