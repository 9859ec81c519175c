"""The expert as a player: which plan serves a duel, and what it makes of this turn."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import product
from typing import Self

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
from sarkad.odds.expert import values
from sarkad.odds.expert.grid import (
    DETAIL,
    OWN,
    Detail,
    Mode,
    reduced,
    seen,
    timer_levels,
)
from sarkad.odds.expert.lookahead import Lookahead, Outlook, lookahead
from sarkad.odds.expert.moves import UnforeseenError
from sarkad.odds.expert.scope import Scope, scope_of
from sarkad.odds.expert.spells import aims
from sarkad.odds.expert.values import Seed, Values
from sarkad.odds.repertoire import WeighedBlow

MOST_PLANS = 32
_ANY_ATTACK = d100.Action("natural")


@lru_cache(maxsize=MOST_PLANS)
def planned(
    sheets: tuple[d100.Fighter, ...], rulings: Rulings, detail: Detail, seeds: frozenset[Seed]
) -> Work[Values]:
    return Work(partial(values.solve, sheets, rulings, detail, seeds))


@lru_cache(maxsize=4 * MOST_PLANS)
def _in_order(first: d100.Fighter, second: d100.Fighter) -> tuple[d100.Fighter, ...]:
    """One plan serves both fighters' turns."""
    return tuple(sorted({first, second}, key=repr))


def _bearing(sheet: d100.Fighter, rows: Sequence[HouseCondition]) -> Iterator[Mode]:
    """With any turns left of these conditions, so that one plan serves until they run out."""
    for left in product(*(timer_levels(sheet, row.turns) for row in rows)) if rows else ():
        timers = [(row.key, Timer(OWN, n)) for row, n in zip(rows, left, strict=True) if n]
        yield Mode(sheet.conditions.union(dict(timers)), None, None, tuple(sorted(timers)))


class Duellist:
    """`attacker`'s turn against `target`, if the two fight it out alone and play well.

    `like` gives this turn's distance, approach and spell; later turns are within range, with the
    spells on the sheet. `ids` are the two fighters' in their fight, which tell who has grounded
    themselves. The first turn between two sheets needs a plan: `work` makes it a little at a time.
    Its chances are the plan's, which are good for choosing and no more: `Expert` measures them.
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
        self.work, self.planning = Work(self._work), Work(self._think)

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
        return reduced(self.attacker, self.detail), reduced(self.target, self.detail)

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

        It then chooses as if they were not there. This needs no `work`.
        """
        return self._scope.ignored

    def _real(self, outlook: Outlook) -> Outlook:
        if self._scope.left_out and self._spell and outlook.action.spell == self._spell.spell:
            given = self._spell.inflicts if outlook.action.kind == "spell" else ""
            outlook = outlook._replace(action=evolve(outlook.action, inflicts=given))
        return self._under_all_rules(outlook, self.attacker, self.target, self.extra_members)

    def _under_all_rules(
        self, outlook: Outlook, attacker: d100.Fighter, target: d100.Fighter, extra_members: int = 0
    ) -> Outlook:
        """The plan may have had only some."""
        if not self._scope.left_out:
            return outlook
        action = outlook.action.cast_by(attacker)
        unforced = evolve(action, force_wound=False)
        blow = outlook.blow and WeighedBlow(attacker, target, unforced, self.rulings, extra_members)
        return outlook._replace(action=action, blow=blow)

    @cached_property
    def choice(self) -> Outlook:
        """The plan's, which needs only `planning`."""
        return self._real(self.planning.result().best)

    def attacks(self) -> list[Outlook]:
        """Every legal attack, each spell worth casting and the stance, the best first."""
        return [*map(self._real, self.planning.result().ranking)]

    def passing(self) -> Stages[Outlook]:
        """A turn in which they do nothing, not even take a stance."""
        return Outlook(d100.Action("pass"), (yield from self.planning).spared)

    def best(self) -> Outlook:
        return self.work.result()

    @checked
    def defences(self, attack: d100.Action) -> list[Outlook]:
        """Every legal defence against one of those attacks, the target's best first.

        There is none for an attack that is not among them.
        """
        given = [key for key in ("spell", *SPELL_FIGURES) if getattr(attack, key)]
        turn = self.planning.result()
        for each in turn.attacks:
            alike = (each.action.kind, each.action.aim) == (attack.kind, attack.aim)
            if alike and not each.on_oneself:
                outlooks = [*map(self._real, turn.defences(each))]
                if all(getattr(outlooks[0].action, key) == getattr(attack, key) for key in given):
                    return outlooks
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

    def _as_planned(self, fight: d100.Fight) -> tuple[tuple[int, int], d100.Fighter, d100.Fighter]:
        """The places in the plan of the active fighter and of the other, then the two."""
        active, places, fighter = fight.active, self.planning.result().places, self._scope.fighter
        actor, other = fight.fighters[active], fight.fighters[1 - active]
        order = places[active], places[1 - active]
        return order, seen(fighter(actor), active), seen(fighter(other), 1 - active)

    def later(self, fight: d100.Fight) -> Outlook:
        """The best choice at a later turn of this duel, where the attacker's id is 0.

        It keeps to the same plan, so it raises `UnforeseenError` where that has nothing to say.
        """
        best = lookahead(self.planning.result().plan, *self._as_planned(fight)).best
        return self._under_all_rules(best, fight.actor, fight.fighters[1 - fight.active])

    def reckoned(self, fight: d100.Fight) -> float | None:
        """The attacker's chance by the plan alone, at such a turn."""
        places, actor, other = self._as_planned(fight)
        try:
            chance = self.planning.result().plan.chance(places, actor, other)
        except UnforeseenError:
            return None
        return 1 - chance if fight.active else chance

    def _work(self) -> Stages[Outlook]:
        yield from self.planning
        return self.choice

    def _think(self) -> Stages[Lookahead]:
        scope, ids = self._scope, self.ids or (None, None)
        attacker, target = map(seen, map(scope.fighter, (self.attacker, self.target)), ids)
        both = (
            [reduced(each, self.detail) for each in (attacker, target)]
            if scope.left_out
            else self._sheets
        )
        sheets, like = _in_order(*both), self._spell and scope.thing(self._spell)
        own, theirs = map(sheets.index, both)
        seeds = frozenset(
            (place, acts, mode)
            for place, foreign in zip((own, theirs), scope.foreign, strict=True)
            for mode in _bearing(sheets[place], foreign)
            for acts in (True, False)
        )
        while True:
            plan = yield from planned(sheets, scope.rulings, self.detail, seeds)
            states = plan.sides[own].grid.state(attacker), plan.sides[theirs].grid.state(target)
            try:
                turn = lookahead(plan, (own, theirs), attacker, target, self.extra_members, like)
                turn.foresee()
                return turn
            except UnforeseenError as new:
                place = [side.grid for side in plan.sides].index(new.states.grid)
                seeds |= {(place, new.states is plan.sides[place].acting, new.mode)}
                # A timer has many outcomes, which would each call for a plan in turn.
                now = (own, True, states[0]), (theirs, False, states[1])
                seeds |= {(n, acts, s[0]) for n, acts, s in now if s and s[0].timers}
