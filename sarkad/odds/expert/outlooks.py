"""Each choice's chance of winning the duel: this turn exactly, and the rest from the plan."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache, partial
from itertools import product
from math import nan
from typing import NamedTuple, Self

from sarkad import d100
from sarkad.core import bounds
from sarkad.core.arguments import checked
from sarkad.core.catalogue import Message
from sarkad.core.errors import IllegalError, MalformedError
from sarkad.core.frozen import evolve
from sarkad.core.house_rows import HouseCondition
from sarkad.core.order import Timer
from sarkad.core.rows import INFLICTABLE
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.work import Stages, Work
from sarkad.d100.actions import SPELL_FIGURES
from sarkad.d100.defences import blocking_slot
from sarkad.d100.legality import action_refusal
from sarkad.d100.sheet import UNTIL_OWN_TURN
from sarkad.odds.expert import values
from sarkad.odds.expert.grid import (
    DETAIL,
    OWN,
    Detail,
    Effort,
    Mode,
    State,
    reduced,
    seen,
    timer_levels,
)
from sarkad.odds.expert.lanes import ONE
from sarkad.odds.expert.moves import Hit, Strike, UnforeseenError
from sarkad.odds.expert.scope import FEWER_LEVELS, Scope, scope_of
from sarkad.odds.expert.spells import aims
from sarkad.odds.expert.values import Seed, Values
from sarkad.odds.repertoire import WeighedBlow

MOST_PLANS = 48
# Chances this close are a tie, which goes to the greater harm: a sure win must still be taken.
TIE = 0.002
# What a turn with no attack must gain, so that two experts do not wait for each other over nothing.
PATIENCE = 0.005
# How far a chance may be out: if nothing was reduced; usually, plus a share of what hangs on an
# item's lasting; or if the plan never settled. `benchmarks.strength` holds it against real duels.
WHOLE_MARGIN, USUAL_MARGIN, WEAR_MARGIN, UNSETTLED = 0.02, 0.04, 0.25, 0.5
# Added for each step down in `FEWER_LEVELS`, and once more if timers skip turns.
COARSE_MARGIN = 0.015
EVEN = 0.5
USUAL_STANCE = 10  # of the d20
_ANY_ATTACK, _STANCE = d100.Action("natural"), d100.Action("stance")


class Outlook(NamedTuple):
    """A choice, with the other's best answer to it, and the attacker's `chance` of winning.

    `lost` is the health and energy that the target can expect to lose, and `falls` the chance that
    they are down after it. A turn with no attack has no `blow`, nor has a spell on oneself,
    which has no target either. The figures are all NaN if the expert has `ignored` anything.
    """

    action: d100.Action
    chance: float
    lost: float = 0
    falls: float = 0
    blow: WeighedBlow | None = None

    @property
    def on_oneself(self) -> bool:
        return self.action.is_attack and not self.blow


@lru_cache(maxsize=MOST_PLANS)
def planned(
    sheets: tuple[d100.Fighter, ...], rulings: Rulings, levels: int, seeds: frozenset[Seed]
) -> Work[Values]:
    return Work(partial(values.solve, sheets, rulings, levels, seeds))


@lru_cache(maxsize=4 * MOST_PLANS)
def _in_order(first: d100.Fighter, second: d100.Fighter) -> tuple[d100.Fighter, ...]:
    """One plan serves both fighters' turns."""
    return tuple(sorted({first, second}, key=repr))


def _ranked(outlooks: list[Outlook], sign: int) -> list[Outlook]:
    """The best first, for the attacker if `sign` is 1 and for the target if it is -1."""
    ranked = sorted(outlooks, key=lambda each: -sign * each.chance)
    tied = (each for each in ranked if abs(each.chance - ranked[0].chance) <= TIE)
    first = max(tied, key=lambda each: sign * each.lost)
    return [first, *(each for each in ranked if each is not first)]


def _broken(state: State) -> State:
    return state and (*state[:3], (0,) * len(state[3]))


def _bearing(sheet: d100.Fighter, rows: Sequence[HouseCondition]) -> Iterator[Mode]:
    """With any turns left of these conditions, so that one plan serves until they run out."""
    for left in product(*(timer_levels(sheet, row.turns) for row in rows)) if rows else ():
        timers = [(row.key, Timer(OWN, n)) for row, n in zip(rows, left, strict=True) if n]
        yield Mode(sheet.conditions.union(dict(timers)), None, None, tuple(sorted(timers)))


class _Turn:
    """One real turn, each of whose outcomes is looked up in the plan."""

    def __init__(
        self, plan: Values, own: int, theirs: int, attacker: d100.Fighter, target: d100.Fighter
    ) -> None:
        self.attacker, self.target = attacker, target
        self.actor, self.other = plan.sides[own], plan.sides[theirs]
        self.own, self.theirs = self.actor.grid.state(attacker), self.other.grid.state(target)
        self.plan, self._places, self._chances = plan, (own, theirs), plan.chances[theirs]
        self._columns: dict[tuple[Effort, int], float] = {}

    def _losing(self, effort: Effort, lane: int) -> float:
        if (chance := self._columns.get((effort, lane))) is None:
            rows, width = self.actor.spend(self.own, effort)[0], len(self.other.acting.all)
            chance = sum([self._chances[row * width + lane] * p for row, p in rows.items()]) / ONE
            self._columns[effort, lane] = chance
        return chance

    def _chance(self, hit: Hit) -> float:
        shares = hit.shares.items()
        losing = sum([self._losing(effort, n) * p for effort, to in shares for n, p in to.items()])
        return min(1.0, max(0.0, 1 - losing))

    def spared(self) -> float:
        return self._chance(self.other.spared(self.theirs))

    def stands_still(self, effort: Effort) -> bool:
        """Whether a turn that spares the other would leave the duel just as it is."""
        fate = self.actor.grid.after_acting(self.own, effort)
        return not self.target.timers and all(state == self.own for _mark, state in fate.states)

    def gain_from_stance(self) -> float:
        """The plan has no stance, so the other's next turn is tried with it and without."""
        own, theirs = self._places
        ending = {"grounded", *UNTIL_OWN_TURN}.difference(dict(self.target.timers))
        other = evolve(self.target.without(*ending), stance=0, ambushing=False)
        waiting = self.attacker
        if waiting.timers:
            fates = self.actor.grid.after_acting(self.own, None).states
            if not (state := max(fates, key=fates.__getitem__)[1]):
                return 0
            mode, health = state[:2]
            waiting = evolve(waiting, conditions=mode.conditions, timers=mode.timers, health=health)

        def answer(met: d100.Fighter) -> float:
            turn = _Turn(self.plan, theirs, own, other, evolve(met, ambushing=False))
            return max([turn.spared(), *(each[0].chance for each in turn.attacks())])

        braced = evolve(waiting.having("stance"), stance=USUAL_STANCE)
        # A state that only the arbiter could have set is not worth a new plan for this.
        with suppress(UnforeseenError):
            if not (action_refusal(other, "natural") or waiting.is_down):
                return max(0, answer(waiting) - answer(braced))
        return 0

    def at_stake(self) -> float:
        """How far the chance moves, were the item whose wear is followed to break now."""
        chances = []
        for own, theirs in ((self.own, _broken(self.theirs)), (_broken(self.own), self.theirs)):
            turn = copy(self)
            turn.own, turn.theirs, turn._columns = own, theirs, {}
            chances.append(turn.spared())
        return max(abs(each - self.spared()) for each in chances)

    def _outlook(self, strike: Strike) -> Outlook:
        blow = None if strike.on_oneself else strike.blow
        best, *forcing = (
            Outlook(strike.blow.action, self._chance(hit), hit.lost, hit.falls, blow)
            for hit in self.other.hits(self.theirs, strike)
        )
        if forcing and forcing[0].chance >= best.chance:
            return forcing[0]._replace(action=evolve(best.action, force_wound=True))
        return best

    def attacks(
        self, extra_members: int = 0, like: d100.Action | None = None
    ) -> list[list[Outlook]]:
        """Each attack against each defence, the target's best first.

        A spell on oneself that changes nothing is left out: it could be cast for ever.
        """
        return [
            _ranked([*map(self._outlook, strikes)], -1)
            for strikes in self.other.faces(self.attacker, self.target, extra_members, like)
            if not (strikes[0].on_oneself and self.stands_still(strikes[0].outcomes[0][0]))
        ]


class _Thought(NamedTuple):
    turn: _Turn
    attacks: list[list[Outlook]]
    spared: float  # the chance after a turn with no attack


class Duellist:
    """Advice on `attacker`'s turn against `target`, if the two fight it out alone and play well.

    `like` gives this turn's distance, approach and spell; later turns are within range, with the
    spells on the sheet. `ids` are the two fighters' in their fight, which tell who has grounded
    themselves. The first advice on two sheets takes seconds: `work` does it a little at a time.
    """

    @checked
    def __init__(
        self,
        attacker: d100.Fighter,
        target: d100.Fighter,
        rulings: Rulings = DEFAULT_RULINGS,
        extra_members: int = 0,
        like: d100.Action | None = None,
        ids: tuple[int, ...] = (),
        detail: Detail = DETAIL,
    ) -> None:
        if not (attacker.in_play and target.in_play):
            out = target if attacker.in_play else attacker
            raise MalformedError(Message("{who} is out of the fight.", who=out.name))
        self.attacker, self.target = attacker, target
        self.rulings, self.extra_members, self.like = rulings, extra_members, like
        self.ids, self.detail = ids, detail
        self.work: Work[_Thought] = Work(self._think)

    @classmethod
    @checked
    def at(
        cls,
        fight: d100.Fight,
        target: int,
        like: d100.Action | None = None,
        detail: Detail = DETAIL,
    ) -> Self:
        """For the active fighter of a live fight."""
        if refusal := fight.target_refusal(target):
            raise IllegalError(refusal)
        aimed_at, like = fight.fighters[target], evolve(like or _ANY_ATTACK, target=target)
        extra, ids = fight.extra_members(aimed_at), (fight.active, target)
        return cls(fight.actor, aimed_at, fight.rulings, extra, like, ids, detail)

    @cached_property
    def _spell(self) -> d100.Action | None:
        """`like`, as a spell with its figures."""
        if not (like := self.like):
            return None
        like = evolve(like, kind="spell", location="body", defence="none", block_with=None)
        return evolve(like, force_wound=False).cast_by(self.attacker)

    @cached_property
    def _sheets(self) -> tuple[d100.Fighter, d100.Fighter]:
        return reduced(self.attacker), reduced(self.target)

    @cached_property
    def _scope(self) -> Scope:
        borne = [{key for key, _timer in each.timers} for each in (self.attacker, self.target)]
        if self._spell and (given := self._spell.inflicts):
            bounds.one_of(given, self.rulings.house.inflictable)
            for on_oneself in aims(self._spell, self.rulings):
                borne[not on_oneself].add(given)
        bearing = tuple([frozenset(each.difference(INFLICTABLE)) for each in borne])
        rows, timers = self.rulings.conditions, self.attacker.timers + self.target.timers
        overlong = frozenset(k for k, timer in timers if k in rows and timer.turns > rows[k].turns)
        return scope_of(self._sheets, self.rulings, bearing, overlong.difference(INFLICTABLE))

    @property
    def ignored(self) -> tuple[str, ...]:
        """The keys of the house rules, and the names of the spells, that its plan has no room for.

        It then plays as if they were not there, and gives no figure. This needs no `work`.
        """
        return self._scope.ignored

    @cached_property
    def margin(self) -> float:
        """How far each chance may be out, either way."""
        turn = self.work.result().turn
        if self.ignored:
            return nan
        if not turn.plan.settled:
            return UNSETTLED
        if all(side.grid.is_whole for side in turn.plan.sides):
            return WHOLE_MARGIN
        steps = sum([self._scope.levels <= levels for levels in FEWER_LEVELS.values()])
        steps += any(s.grid.skips_turns(each) for s in turn.plan.sides for each in s.acting.all)
        return USUAL_MARGIN + WEAR_MARGIN * turn.at_stake() + COARSE_MARGIN * steps

    @cached_property
    def _is_still(self) -> bool:
        """Waiting then gains nothing for whoever is ahead, since the other can wait too."""
        return self.work.result().turn.stands_still(None)

    @cached_property
    def _idle(self) -> Outlook:
        turn, attacks, spared = self.work.result()
        if action_refusal(self.attacker, "stance"):
            return Outlook(turn.actor.grid.idle(turn.own), spared)
        most = max(EVEN, *(each[0].chance for each in attacks)) if self._is_still else 1
        return Outlook(_STANCE, min(most, spared + turn.gain_from_stance()))

    def _best(self) -> Outlook:
        attacks = [each[0] for each in self.work.result().attacks]
        if not attacks:
            return self._idle
        best = _ranked(attacks, 1)[0]
        may_wait = best.chance < EVEN - PATIENCE or not self._is_still
        return self._idle if may_wait and self._idle.chance > best.chance + PATIENCE else best

    def _real(self, outlook: Outlook) -> Outlook:
        """Under all of the rules, of which the plan may have had only some."""
        if not self._scope.left_out:
            return outlook
        action = outlook.action.cast_by(self.attacker)
        if self._spell and action.kind == "spell" and action.spell == self._spell.spell:
            action = evolve(action, inflicts=self._spell.inflicts)
        blow = outlook.blow and WeighedBlow(
            self.attacker,
            self.target,
            evolve(action, force_wound=False),
            self.rulings,
            self.extra_members,
        )
        figures = (nan, nan, nan) if self.ignored else outlook[1:4]
        return Outlook(action, figures[0], figures[1], figures[2], blow)

    def attacks(self) -> list[Outlook]:
        """Every legal attack, each spell worth casting and the stance, the best first."""
        best = self._best()
        others = [each[0] for each in self.work.result().attacks] + [self._idle]
        ranked = sorted((o for o in others if o is not best), key=lambda o: -o.chance)
        return [*map(self._real, (best, *ranked))]

    def best(self) -> Outlook:
        return self._real(self._best())

    @checked
    def defences(self, attack: d100.Action) -> list[Outlook]:
        """Every legal defence against one of those attacks, the target's best first.

        There is none for an attack that is not among them.
        """
        given = [key for key in ("spell", *SPELL_FIGURES) if getattr(attack, key)]
        for outlooks in self.work.result().attacks:
            first = outlooks[0]
            if first.blow and (first.action.kind, first.action.aim) == (attack.kind, attack.aim):
                action = self._real(first).action
                if all(getattr(action, key) == getattr(attack, key) for key in given):
                    return [*map(self._real, outlooks)]
        return []

    def outlook(self, action: d100.Action) -> Outlook:
        """For a legal attack against a legal defence."""
        slot = blocking_slot(self.target, action.block_with)
        alike = (each for each in self.defences(action) if each.action.defence == action.defence)
        return next(each for each in alike if each.action.block_with in (None, slot))

    def completed(self, action: d100.Action) -> d100.Action:
        """An attack and its defence, with whether to force the wound."""
        forces = bool(action.struck and self.defences(action))
        return evolve(action, force_wound=forces and self.outlook(action).action.force_wound)

    def _think(self) -> Stages[_Thought]:
        scope, ids = self._scope, self.ids or (None, None)
        attacker, target = map(seen, map(scope.fighter, (self.attacker, self.target)), ids)
        both = [*map(reduced, (attacker, target))] if scope.left_out else self._sheets
        sheets, like = _in_order(*both), self._spell and scope.thing(self._spell)
        own, theirs = map(sheets.index, both)
        seeds = frozenset(
            (place, acts, mode)
            for place, foreign in zip((own, theirs), scope.foreign, strict=True)
            for mode in _bearing(sheets[place], foreign)
            for acts in (True, False)
        )
        while True:
            plan = yield from planned(sheets, scope.rulings, scope.levels, seeds)
            turn = _Turn(plan, own, theirs, attacker, target)
            try:
                return _Thought(turn, turn.attacks(self.extra_members, like), turn.spared())
            except UnforeseenError as new:
                place = [side.grid for side in plan.sides].index(new.states.grid)
                seeds |= {(place, new.states is plan.sides[place].acting, new.mode)}
                # A timer has many outcomes, which would each call for a plan in turn.
                now = (own, True, turn.own), (theirs, False, turn.theirs)
                seeds |= {(n, acts, s[0]) for n, acts, s in now if s and s[0].timers}
