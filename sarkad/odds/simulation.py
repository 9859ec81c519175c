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
from sarkad.core.order import TurnOrder
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.work import Stages, between, finish
from sarkad.d100.fight import start
from sarkad.d100.opening import initiative_dice, turn_order
from sarkad.odds.captain import Captain
from sarkad.odds.melee import Melee
from sarkad.odds.stalemates import can_change
from sarkad.odds.tactics import Tactic, plans

if TYPE_CHECKING:
    import pandas as pd

MOST_FIGHTS = 1_000_000
Z_95 = 1.959964
# After this many rounds with no loss, check whether one is possible at all.
QUIET_ROUNDS = 4
TURNS_A_STAGE = 8
FEW_SPELLS = 10  # with more to weigh, one turn makes a stage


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
    """`rounds` adds up the fights that ended. A draw leaves no side; a stalemate cannot end.

    The keys of `unweighed` are what the expert's choices ignored: see `Duellist.ignored`.
    """

    sides: tuple[str, ...]
    fights: int = 0
    turns: int = 0
    rounds: int = 0
    draws: int = 0
    stalemates: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    downs: Counter[str] = field(default_factory=Counter)
    unweighed: Mapping[str, None] = field(default_factory=dict)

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
        self._opening = start(fighters, Dice(seed), ambush=ambush, rulings=rulings)[0]
        self.tally = Tally(self._opening.sides)
        for side, tactic in (tactics or {}).items():
            with at("tactics"):
                bounds.one_of(side, self.tally.sides)
                bounds.one_of(tactic.attack, plans(rulings))
        self._captain = Captain(tactics or {})
        self._entrants = self._captain.melee(self._opening)
        self._has_spares = any(each.spare_weapons or each.spare_projectiles for each in fighters)
        is_slow = self._captain.has_expert or any(len(f.spells) > FEW_SPELLS for f in fighters)
        self._stride = 1 if is_slow else TURNS_A_STAGE
        tests = (d100.Action("courage", side=side) for side in self.tally.sides)
        self._courage_tests = [each for each in tests if not self._opening.refusal(each)]

    def _start(self, dice: Dice) -> Melee:
        """Only the order and the courage tests differ from one fight to the next."""
        fight, entrants = self._opening, self._entrants
        order = turn_order(fight.fighters, initiative_dice(fight.fighters, dice), self.ambush)
        for courage in self._courage_tests:
            fight = fight.test_courage(courage, dice)[0]
        return Melee(entrants.forms, entrants.fighters, TurnOrder(order, order), fight.shaken)

    @property
    def unweighed(self) -> tuple[str, ...]:
        """The tally's. One that was kept as JSON has lost its house rules' names."""
        return tuple(map(self.rulings.house.named, self.tally.unweighed))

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

    def _play(self, dice: Dice, share: float) -> Stages[tuple[Melee, int]]:
        """The fight at its end, or once it is plain that it has none, and its turns."""
        melee, captain = self._start(dice), self._captain
        patience = QUIET_ROUNDS * len(self.fighters)
        quiet, turns, stride = 0, 0, self._stride
        while not melee.over and turns < bounds.MAX_TURNS:
            if quiet == patience:
                if not (yield from between(share, share, can_change(melee, captain))):
                    break
                patience *= 2
            if self._has_spares:
                captain.arm(melee)
            if captain.has_expert and (expert := captain.consulted(melee)):
                yield from between(share, share, expert.work)
            target, (action, blow) = captain.move(melee)
            quiet = 0 if melee.play(target, action, blow, dice) else quiet + 1
            turns += 1
            if not turns % stride:
                yield share
        return melee, turns

    def _count(self, melee: Melee, turns: int) -> None:
        tally = self.tally
        tally.turns += turns
        tally.fights += 1
        tally.unweighed = {**tally.unweighed, **self._captain.unweighed}
        tally.rounds += melee.round if melee.over else 0
        if not melee.over:
            tally.stalemates += 1
        elif (winner := melee.winner) is None:
            tally.draws += 1
        else:
            tally.wins[winner] += 1
        for form in melee.fighters:
            tally.deaths[form.side] += "dead" in form.fighter.conditions
            tally.downs[form.side] += form.fighter.is_down
