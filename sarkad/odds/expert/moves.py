"""One fighter's half of a duel: every state that they can be in, and where each choice leads."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from sarkad import d100
from sarkad.d100.blows import Impact
from sarkad.d100.outcome import Cost
from sarkad.odds.expert.grid import FORCED, MOST_REMEMBERED, Fate, Grid, Mode, State, own_costs
from sarkad.odds.repertoire import Repertoire, WeighedBlow, blow_state, strongest_spell

# What the attacker pays, or None for a turn with no attack.
Effort = tuple[Cost, ...] | None
Shares = dict[int, float]
OUT = 0


class UnforeseenError(Exception):
    """The duel has come to a mode that was not planned for, such as one that the arbiter set."""

    def __init__(self, states: "States", mode: Mode) -> None:
        self.states, self.mode = states, mode


class States:
    """A fighter's states, numbered. A mode that is met brings all of its levels with it."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.closed = grid, False
        self.all: list[State] = [None]
        self._numbers: dict[State, int] = {None: OUT}
        self._modes: set[Mode] = set()
        self._around: dict[State, list[tuple[int, float]]] = {}

    def add(self, mode: Mode) -> None:
        if mode not in self._modes:
            if self.closed:
                raise UnforeseenError(self, mode)
            self._modes.add(mode)
            for state in self.grid.states(mode):
                self._numbers[state] = len(self.all)
                self.all.append(state)

    def close(self) -> None:
        self.closed = True
        self._around.clear()

    def around(self, state: State) -> list[tuple[int, float]]:
        if (found := self._around.get(state)) is None:
            if state:
                self.add(state[0])
            if len(self._around) >= MOST_REMEMBERED:
                self._around.clear()
            nearest = self.grid.nearest(state, real=self.closed)
            found = self._around[state] = [(self._numbers[each], p) for each, p in nearest]
        return found

    def shares(self, fate: Fate, marked: bool = False) -> Shares:
        shares: Shares = defaultdict(float)
        for (mark, state), chance in fate.states.items():
            if mark == marked:
                for number, share in self.around(state):
                    shares[number] += chance * share
        return shares


class Hit(NamedTuple):
    """Where a blow leaves its target, by what the attacker pays."""

    shares: dict[Effort, Shares]
    lost: float
    falls: float


class Strike(NamedTuple):
    """A blow, with its outcomes as the target's grid tells them apart."""

    blow: WeighedBlow
    effort: tuple[Cost, ...]
    impacts: tuple[tuple[Impact, float], ...]
    may_force: bool


class Side:
    """A fighter's states: `acting` as their own turn opens, `waiting` as the other's does."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.acting, self.waiting = grid, States(grid), States(grid)
        self._strikes: dict[Hashable, list[list[Strike]]] = {}
        self._suffered: dict[tuple[State, Impact, bool], tuple[Shares, Shares, Fate]] = {}
        self._spent: dict[tuple[State, Effort], tuple[Shares, Shares]] = {}

    def close(self) -> None:
        """Planning is over: from now on, states are real ones."""
        for states in (self.acting, self.waiting):
            states.close()
        for known in (self._strikes, self._suffered, self._spent):
            known.clear()
        self.grid.forget()

    def faces(
        self,
        attacker: d100.Fighter,
        target: d100.Fighter,
        extra_members: int = 0,
        like: d100.Action | None = None,
    ) -> list[list[Strike]]:
        """Each attack that can be made on this fighter, against each of their defences."""
        key = blow_state(attacker), blow_state(target), extra_members, like
        if key not in self._strikes:
            if len(self._strikes) >= MOST_REMEMBERED // 100:
                self._strikes.clear()
            repertoire = Repertoire(attacker, target, self.grid.rulings, extra_members)
            attacks = repertoire.attacks(like or strongest_spell(attacker))
            self._strikes[key] = [[*map(self._strike, repertoire.blows(a))] for a in attacks]
        return self._strikes[key]

    def _strike(self, blow: WeighedBlow) -> Strike:
        impacts: dict[Impact, float] = defaultdict(float)
        for impact, weight in blow.odds.outcomes:
            impacts[self.grid.suffered(impact)] += weight / blow.odds.total
        effort = own_costs(blow.odds.outcomes[0][0])
        return Strike(blow, effort, tuple(impacts.items()), any(each.held for each in impacts))

    def hit(
        self, state: State, effort: Effort, impacts: Iterable[tuple[Impact, float]], force: bool
    ) -> Hit:
        plain: Shares = defaultdict(float)
        forced: Shares = defaultdict(float)
        lost = falls = 0.0
        for impact, chance in impacts:
            usual, by_force, fate = self._suffer(state, impact, force and impact.held)
            for number, share in usual.items():
                plain[number] += chance * share
            for number, share in by_force.items():
                forced[number] += chance * share
            lost, falls = lost + chance * fate.lost, falls + chance * fate.falls
        shares = {effort: plain, (*(effort or ()), FORCED): forced} if forced else {effort: plain}
        return Hit(shares, lost, falls)

    def spared(self, state: State) -> Hit:
        return self.hit(state, None, [(Impact(), 1.0)], False)

    def hits(self, state: State, strike: Strike) -> Iterator[Hit]:
        """Without forcing a wound, then forcing it if that is offered."""
        yield self.hit(state, strike.effort, strike.impacts, False)
        if strike.may_force:
            forcing = self.hit(state, strike.effort, strike.impacts, True)
            if len(forcing.shares) > 1:
                yield forcing

    def _suffer(self, state: State, impact: Impact, force: bool) -> tuple[Shares, Shares, Fate]:
        if (known := self._suffered.get((state, impact, force))) is None:
            if len(self._suffered) >= MOST_REMEMBERED:
                self._suffered.clear()
            fate = self.grid.after_suffering(state, impact, force)
            known = self.acting.shares(fate), self.acting.shares(fate, force) if force else {}, fate
            self._suffered[state, impact, force] = known
        return known

    def spend(self, state: State, effort: Effort) -> tuple[Shares, Shares]:
        """Where their own turn leaves them: waiting, or risen and still to act."""
        if (known := self._spent.get((state, effort))) is None:
            if len(self._spent) >= MOST_REMEMBERED:
                self._spent.clear()
            fate = self.grid.after_acting(state, effort)
            known = self.waiting.shares(fate), self.acting.shares(fate, marked=True)
            self._spent[state, effort] = known
        return known
