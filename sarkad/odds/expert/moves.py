"""One fighter's half of a duel: every state that they can be in, and where each choice leads."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from sarkad import d100
from sarkad.core.frozen import evolve
from sarkad.d100.actions import SPELL_FIGURES
from sarkad.d100.blows import Impact
from sarkad.odds.expert.grid import (
    FORCED,
    MOST_REMEMBERED,
    Effort,
    Fate,
    Grid,
    Mode,
    State,
    effort_of,
)
from sarkad.odds.expert.spells import aims, casting, is_plain, useful
from sarkad.odds.repertoire import Repertoire, WeighedBlow, blow_state

# For each effort that a turn may take, its impacts on the target, each with its chance.
Outcomes = tuple[tuple[Effort, tuple[tuple[Impact, float], ...]], ...]
Shares = dict[int, float]
OUT = 0
_CAST = (*SPELL_FIGURES, "spell")
_UNTOUCHED = ((Impact(), 1.0),)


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
            if len(self._around) >= MOST_REMEMBERED:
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

    shares: dict[Effort, Shares]
    lost: float
    falls: float


# Where an impact leaves its target, then where if a wound is forced, and `Fate`'s two figures.
_Suffered = tuple[Shares, Shares, float, float]


class Strike(NamedTuple):
    """A blow, with its outcomes as the target's grid tells them apart."""

    blow: WeighedBlow
    outcomes: Outcomes
    may_force: bool = False
    on_oneself: bool = False


def _spells(caster: d100.Fighter, like: d100.Action | None) -> list[d100.Action]:
    """`like`'s spell, if it has one, and the sheet's. One plain spell takes another's place."""
    spells = [*map(casting, useful(caster.spells))]
    if not (like and (like.damage or like.spell or not is_plain(like))):
        return spells
    others = (s for s in spells if s.spell != like.spell and not (is_plain(s) and is_plain(like)))
    return [like, *others]


class Side:
    """A fighter's states: `acting` as their own turn opens, `waiting` as the other's does."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.acting, self.waiting = grid, States(grid), States(grid)
        self._strikes: dict[Hashable, list[list[Strike]]] = {}
        self._suffered: dict[tuple[State, Impact, bool], _Suffered] = {}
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
        """Each attack on this fighter against each of their defences, and each spell instead."""
        key = blow_state(attacker), blow_state(target), extra_members, like
        if key not in self._strikes:
            if len(self._strikes) >= MOST_REMEMBERED // 100:
                self._strikes.clear()
            repertoire = Repertoire(attacker, target, self.grid.rulings, extra_members)
            self._strikes[key] = [*self._choices(repertoire, like)]
        return self._strikes[key]

    def _choices(self, repertoire: Repertoire, like: d100.Action | None) -> Iterator[list[Strike]]:
        attacker, rulings = repertoire.attacker, repertoire.rulings
        attacks = repertoire.attacks(like)
        for kind, row in rulings.attacks.items() if attacks else ():
            if not row.is_spell:
                for attack in (each for each in attacks if each.kind == kind):
                    yield [*map(self._strike, repertoire.blows(attack))]
                continue
            for spell in _spells(attacker, like):
                cast = evolve(like, **{key: vars(spell)[key] for key in _CAST}) if like else spell
                for on_oneself in aims(cast := cast.trimmed(), rulings):
                    if on_oneself:
                        blow = WeighedBlow(attacker, attacker, evolve(cast, target=None), rulings)
                        effort = blow.odds.outcomes[0][0]
                        yield [Strike(blow, ((effort, _UNTOUCHED),), on_oneself=True)]
                    elif blows := repertoire.blows(cast):
                        yield [*map(self._strike, blows)]

    def _strike(self, blow: WeighedBlow) -> Strike:
        impacts: dict[Effort, dict[Impact, float]] = defaultdict(lambda: defaultdict(float))
        for impact, weight in blow.odds.outcomes:
            impacts[effort_of(impact)][self.grid.suffered(impact)] += weight / blow.odds.total
        outcomes = tuple([(effort, tuple(each.items())) for effort, each in impacts.items()])
        return Strike(blow, outcomes, any(impact.held for impact, _weight in blow.odds.outcomes))

    def hit(self, state: State, outcomes: Outcomes, force: bool = False) -> Hit:
        shares: dict[Effort, Shares] = {}
        lost = falls = 0.0
        for effort, impacts in outcomes:
            plain = shares[effort] = defaultdict(float)
            forced: Shares = defaultdict(float)
            for impact, chance in impacts:
                usual, by_force, loss, fall = self._suffer(state, impact, force and impact.held)
                for number, share in usual.items():
                    plain[number] += chance * share
                for number, share in by_force.items():
                    forced[number] += chance * share
                lost, falls = lost + chance * loss, falls + chance * fall
            if effort and forced:
                shares[effort._replace(costs=(*effort.costs, FORCED))] = forced
        return Hit(shares, lost, falls)

    def spared(self, state: State) -> Hit:
        return self.hit(state, ((None, _UNTOUCHED),))

    def hits(self, state: State, strike: Strike) -> Iterator[Hit]:
        """Without forcing a wound, then forcing it if that is offered."""
        yield self.hit(state, strike.outcomes)
        if strike.may_force:
            forcing = self.hit(state, strike.outcomes, force=True)
            if len(forcing.shares) > len(strike.outcomes):
                yield forcing

    def _suffer(self, state: State, impact: Impact, force: bool) -> _Suffered:
        if (known := self._suffered.get((state, impact, force))) is None:
            if len(self._suffered) >= MOST_REMEMBERED:
                self._suffered.clear()
            fate = self.grid.after_suffering(state, impact, force)
            usual, forced = (
                self.acting.shares(fate),
                self.acting.shares(fate, True) if force else {},
            )
            known = self._suffered[state, impact, force] = usual, forced, fate.lost, fate.falls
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
