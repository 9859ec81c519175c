"""Many seeded Sarkad fights, played through the engine and only counted."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from sarkad import d100
from sarkad.core import bounds
from sarkad.core.arguments import checked
from sarkad.core.dice import Dice
from sarkad.core.errors import at
from sarkad.core.frames import frame
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.work import Stages, between, finish
from sarkad.d100.fight import start
from sarkad.odds.captain import Captain
from sarkad.odds.shortcuts import Shortcuts
from sarkad.odds.stalemates import can_change
from sarkad.odds.tactics import Tactic, plans

if TYPE_CHECKING:
    import pandas as pd

MOST_FIGHTS = 1_000_000
Z_95 = 1.959964
# After this many rounds with no loss, check whether one is possible at all.
QUIET_ROUNDS = 4
TURNS_A_STAGE = 8


class Rate(NamedTuple):
    """A share of the fights, with its 95% Wilson interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, fights: int) -> "Rate":
        if not fights:
            return cls(0, 0, 1)
        share, pull = count / fights, Z_95**2 / fights
        centre = (share + pull / 2) / (1 + pull)
        margin = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
        return cls(share, centre - margin if count else 0, centre + margin if count < fights else 1)


@dataclass
class Tally:
    """`rounds` adds up the fights that ended. A draw leaves no side; a stalemate cannot end."""

    sides: tuple[str, ...]
    fights: int = 0
    turns: int = 0
    rounds: int = 0
    draws: int = 0
    stalemates: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    downs: Counter[str] = field(default_factory=Counter)

    def win_rate(self, side: str) -> Rate:
        return Rate.of(self.wins[bounds.one_of(side, self.sides)], self.fights)

    @property
    def mean_rounds(self) -> float | None:
        ended = self.fights - self.stalemates
        return self.rounds / ended if ended else None

    def rows(self) -> list[dict[str, str | float]]:
        """For each side. `deaths` and `down`, which includes them, are averages for one fight."""
        fights = self.fights or 1
        return [
            {
                "side": side,
                "wins": self.wins[side],
                **dict(zip(("rate", "low", "high"), self.win_rate(side), strict=True)),
                "deaths": self.deaths[side] / fights,
                "down": self.downs[side] / fights,
            }
            for side in self.sides
        ]

    def to_frame(self) -> "pd.DataFrame":
        rows = self.rows()
        return frame(list(rows[0]), [list(row.values()) for row in rows])


def _hurt(before: d100.Fight, after: d100.Fight, target: int) -> bool:
    """Whether the turn took any health or energy. It can only be the actor's or the target's."""
    for number in (target, before.turns.waiting[0]):
        old, new = before.fighters[number], after.fighters[number]
        if old is not new and (old.health != new.health or old.energy != new.energy):
            return True
    return False


class MatchUp:
    """Fight number N depends on the seed and N alone, so a run can be stopped and carried on."""

    @checked
    def __init__(
        self,
        fighters: Sequence[d100.Fighter],
        tactics: Mapping[str, Tactic] | None = None,
        *,
        rulings: Rulings = DEFAULT_RULINGS,
        ambush: str | None = None,
        seed: int | str = 0,
    ) -> None:
        self.fighters, self.rulings, self.ambush, self.seed = fighters, rulings, ambush, seed
        self.tally = Tally(self._start(Dice(seed)).sides)
        for side, tactic in (tactics or {}).items():
            with at("tactics"):
                bounds.one_of(side, self.tally.sides)
                bounds.one_of(tactic.attack, plans(rulings))
        self._captain, self._shortcuts = Captain(tactics or {}), Shortcuts(fighters)
        sides = self.tally.sides if len(fighters) > len(self.tally.sides) else ()
        self._courage_tests = [d100.Action("courage", side=side) for side in sides]

    def _start(self, dice: Dice) -> d100.Fight:
        return start(self.fighters, dice, ambush=self.ambush, rulings=self.rulings)[0]

    def run(self, fights: int) -> Tally:
        """Play `fights` more, and return the tally so far."""
        return finish(self.playing(bounds.whole(fights, 0, MOST_FIGHTS)))

    def playing(self, fights: int) -> Stages[Tally]:
        """`run`, a few turns at a time. A fight is counted only once it is over."""
        for played in range(fights):
            dice, share = Dice(f"{self.seed}/{self.tally.fights}"), played / fights
            self._count(*(yield from self._play(dice, share)))
            yield share
        return self.tally

    def _play(self, dice: Dice, share: float) -> Stages[tuple[d100.Fight, int, int]]:
        """The fight at its end, or once it is plain that it has none; its last round; its turns."""
        fight, round_, captain = self._start(dice), 1, self._captain
        for courage in self._courage_tests:
            if not fight.refusal(courage):
                fight = fight.play(courage, dice)[0]
        patience = QUIET_ROUNDS * len(self.fighters)
        quiet, turns, stride = 0, 0, 1 if captain.has_expert else TURNS_A_STAGE
        while not fight.over and turns < bounds.MAX_TURNS:
            if quiet == patience:
                if not (yield from between(share, share, can_change(fight, captain))):
                    break
                patience *= 2
            fight = captain.ready(fight)
            if captain.has_expert and (expert := captain.expert(fight)):
                yield from between(share, share, expert.work)
            target, (action, blow) = captain.move(fight)
            before, round_ = fight, fight.turns.round
            if blow:
                impact = blow.impact(blow.throw(dice))
                fight = self._shortcuts.struck(fight, target, action, impact, dice)
            else:
                fight = fight.play(action, dice)[0]
            quiet, turns = 0 if _hurt(before, fight, target) else quiet + 1, turns + 1
            if not turns % stride:
                yield share
        return fight, round_, turns

    def _count(self, fight: d100.Fight, rounds: int, turns: int) -> None:
        tally = self.tally
        tally.turns += turns
        tally.fights += 1
        tally.rounds += rounds if fight.over else 0
        if not fight.over:
            tally.stalemates += 1
        elif fight.winner is None:
            tally.draws += 1
        else:
            tally.wins[fight.winner] += 1
        for fighter in fight.fighters:
            tally.deaths[fighter.side] += "dead" in fighter.conditions
            tally.downs[fighter.side] += fighter.is_down
