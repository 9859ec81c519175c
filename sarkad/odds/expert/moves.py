"""One fighter's half of a duel: every state that they can be in, and where each choice leads."""

from collections.abc import Hashable
from typing import Any, NamedTuple, TypeVar

from sarkad import d100
from sarkad.odds.expert.fates import IDLE, UNTOUCHED, Fate, Fates, Part, Shock
from sarkad.odds.expert.grid import Grid, Mode, State
from sarkad.odds.expert.strikes import Attack, Outcomes, Strike, attacks, look
from sarkad.odds.repertoire import Profile, Repertoire

T = TypeVar("T")
Shares = dict[int, float]
OUT = 0
MOST_STATES = 2_048
# What all plans together remember of real duels, counted in footings. With more, the garbage
# collector's pauses would be felt on a page.
MOST_KEPT, _A_REPERTOIRE = 1_500, 6
_SPARED: Outcomes = ((IDLE, ((UNTOUCHED, 1.0),)),)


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
        self.conditions: set[str] = set()
        self._around: dict[State, list[tuple[int, float]]] = {}

    def add(self, mode: Mode) -> None:
        if mode not in self._modes:
            if self.closed:
                raise UnforeseenError(self, mode)
            self._modes.add(mode)
            self.conditions |= mode.conditions
            for state in self.grid.states(mode):
                self._numbers[state] = len(self.all)
                self.all.append(state)

    def close(self) -> None:
        self.closed = True
        self._around.clear()

    def around(self, state: State) -> list[tuple[int, float]]:
        if (found := self._around.get(state)) is None:
            if len(self._around) >= MOST_STATES:
                self._around.clear()
            nearest = self.grid.nearest(state, real=self.closed)
            for each, _share in nearest:
                if each:
                    self.add(each[0])
            found = self._around[state] = [(self._numbers[each], p) for each, p in nearest]
        return found

    def shares(self, fate: Fate, marked: bool = False) -> Shares:
        shares: Shares = {}
        for (mark, state), chance in fate.states.items():
            if mark == marked:
                for number, share in self.around(state):
                    shares[number] = shares.get(number, 0) + chance * share
        return shares


class Hit(NamedTuple):
    """Where a blow leaves its target, by what it does to the attacker."""

    shares: dict[Part, Shares]
    lost: float
    falls: float


# Where a shock leaves its target, then where if a wound is forced, and `Fate`'s two figures.
_Suffered = tuple[Shares, Shares | None, float, float]


class Footing:
    """One state of a fighter, and where each turn would leave them."""

    def __init__(self, side: "Side", state: State) -> None:
        self.side, self.state = side, state
        self._suffered: dict[tuple[Shock, bool], _Suffered] = {}
        self._hits: dict[Strike, list[Hit]] = {}
        self._spent: dict[Part, tuple[Shares, Shares]] = {}

    def _suffer(self, shock: Shock, force: bool) -> _Suffered:
        fate, acting = self.side.fates.suffering(self.state, shock, force), self.side.acting
        forced = acting.shares(fate, True) if force else None
        known = self._suffered[shock, force] = acting.shares(fate), forced, fate.lost, fate.falls
        return known

    def _hit(self, outcomes: Outcomes, force: bool = False) -> Hit:
        shares: dict[Part, Shares] = {}
        lost = falls = 0.0
        for effort, shocks in outcomes:
            plain: Shares = {}
            forced: Shares = {}
            shares[effort] = plain
            for shock, chance in shocks:
                key = shock, force and shock.held
                usual, by_force, loss, fall = self._suffered.get(key) or self._suffer(*key)
                for number, share in usual.items():
                    plain[number] = plain.get(number, 0.0) + chance * share
                for number, share in by_force.items() if by_force else ():
                    forced[number] = forced.get(number, 0.0) + chance * share
                lost, falls = lost + chance * loss, falls + chance * fall
            if forced:
                shares[effort.forcing] = forced
        return Hit(shares, lost, falls)

    def spared(self) -> Hit:
        return self._hit(_SPARED)

    def hits(self, strike: Strike) -> list[Hit]:
        """Without forcing a wound, then forcing it if that is offered."""
        if (hits := self._hits.get(strike)) is None:
            hits = [self._hit(strike.outcomes)]
            if strike.may_force:
                forcing = self._hit(strike.outcomes, force=True)
                hits += [forcing] if len(forcing.shares) > len(strike.outcomes) else []
            self._hits[strike] = hits
        return hits

    def spend(self, effort: Part) -> tuple[Shares, Shares]:
        """Where their own turn leaves them: waiting, or risen and still to act."""
        if (known := self._spent.get(effort)) is None:
            side, fate = self.side, self.side.fates.acting(self.state, effort)
            known = side.waiting.shares(fate), side.acting.shares(fate, marked=True)
            self._spent[effort] = known
        return known


_keeping: list["Side"] = []


class Side:
    """A fighter's states: `acting` as their own turn opens, `waiting` as the other's does.

    `turns` keeps their real turns that have been looked up in the plan.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid, self.fates = grid, Fates(grid)
        self.acting, self.waiting = States(grid), States(grid)
        self.turns: dict[Hashable, Any] = {}
        self._attacks: dict[Hashable, list[Attack]] = {}
        self._footings: dict[Hashable, Footing] = {}
        self._profiles: dict[Hashable, Profile] = {}

    def close(self) -> None:
        """Planning is over: from now on, states are real ones."""
        for known in (self.acting, self.waiting):
            known.close()
        self._forget()

    def _forget(self) -> None:
        for kept in (self.turns, self._footings, self._attacks, self._profiles):
            kept.clear()

    def _rest(self) -> None:
        """Once its plan is out of use, even what is slow to work out again goes."""
        self.fates = Fates(self.grid)
        for known in (self.acting, self.waiting):
            known.close()

    def keep(self, known: dict[Hashable, T], key: Hashable, value: T, size: int = 1) -> T:
        """In one of its stores. Every side's are emptied once there is too much in all."""
        if self.acting.closed:
            if len(_keeping) >= MOST_KEPT:
                for side in set(_keeping):
                    side._forget()
                for side in set(_keeping).difference(_keeping[-MOST_KEPT // 8 :]):
                    side._rest()
                _keeping.clear()
            _keeping.extend([self] * size)
        known[key] = value
        return value

    def at(self, state: State) -> Footing:
        return self._footings.get(state) or self.keep(self._footings, state, Footing(self, state))

    def _profile(self, key: Hashable, fighter: d100.Fighter) -> Profile:
        known = self._profiles
        return known.get(key) or self.keep(known, key, Profile(fighter, self.grid.rulings))

    def faces(
        self,
        attacker: d100.Fighter,
        target: d100.Fighter,
        extra_members: int = 0,
        like: d100.Action | None = None,
    ) -> list[Attack]:
        """Each attack on this fighter, and each spell that the attacker could cast instead."""
        key = look(attacker), look(target), extra_members, like
        if (known := self._attacks.get(key)) is None:
            both = self._profile((0, key[0]), attacker), self._profile((1, key[1]), target)
            found = attacks(Repertoire(*both, self.grid.rulings, extra_members), like, self.fates)
            known = self.keep(self._attacks, key, [*found], _A_REPERTOIRE)
        return known
