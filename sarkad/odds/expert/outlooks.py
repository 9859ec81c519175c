"""Each choice's chance of winning the duel: this turn exactly, and the rest from the plan."""

from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache, partial
from typing import NamedTuple, Self

from sarkad import d100
from sarkad.core.arguments import checked
from sarkad.core.catalogue import Message
from sarkad.core.errors import IllegalError, MalformedError
from sarkad.core.frozen import evolve
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.work import Stages, Work
from sarkad.d100.defences import blocking_slot
from sarkad.d100.legality import action_refusal
from sarkad.d100.sheet import UNTIL_OWN_TURN
from sarkad.odds.expert import values
from sarkad.odds.expert.grid import State, reduced
from sarkad.odds.expert.lanes import ONE
from sarkad.odds.expert.moves import Effort, Hit, Strike, UnforeseenError
from sarkad.odds.expert.values import Seed, Values
from sarkad.odds.repertoire import WeighedBlow, strongest_spell

MOST_PLANS = 48
# Chances this close are a tie, which goes to the greater harm: a sure win must still be taken.
TIE = 0.002
# What a turn with no attack must gain, so that two experts do not wait for each other over nothing.
PATIENCE = 0.005
# How far a chance may be out: if nothing was reduced; usually, plus a share of what hangs on an
# item's lasting; or if the plan never settled. `benchmarks.strength` holds it against real duels.
WHOLE_MARGIN, USUAL_MARGIN, WEAR_MARGIN, UNSETTLED = 0.02, 0.04, 0.25, 0.5
EVEN = 0.5
USUAL_STANCE = 10  # of the d20
_ANY_ATTACK, _STANCE = d100.Action("natural"), d100.Action("stance")


class Outlook(NamedTuple):
    """A choice, with the other's best answer to it, and the attacker's `chance` of winning.

    `lost` is the health and energy that the target can expect to lose, and `falls` the chance that
    they are down after it. A turn with no attack has no `blow`.
    """

    action: d100.Action
    chance: float
    lost: float = 0
    falls: float = 0
    blow: WeighedBlow | None = None


@lru_cache(maxsize=MOST_PLANS)
def planned(
    sheets: tuple[d100.Fighter, ...], rulings: Rulings, seeds: frozenset[Seed]
) -> Work[Values]:
    return Work(partial(values.solve, sheets, rulings, seeds))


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

    def gain_from_stance(self) -> float:
        """The plan has no stance, so the other's next turn is tried with it and without."""
        own, theirs = self._places
        other = evolve(self.target.without("grounded", *UNTIL_OWN_TURN), stance=0, ambushing=False)

        def answer(waiting: d100.Fighter) -> float:
            turn = _Turn(self.plan, theirs, own, other, evolve(waiting, ambushing=False))
            return max(turn.spared(), *(each[0].chance for each in turn.attacks()))

        braced = evolve(self.attacker.having("stance"), stance=USUAL_STANCE)
        # A state that only the arbiter could have set is not worth a new plan for this.
        with suppress(UnforeseenError):
            if not action_refusal(other, "natural"):
                return max(0, answer(self.attacker) - answer(braced))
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
        best, *forcing = (
            Outlook(strike.blow.action, self._chance(hit), hit.lost, hit.falls, strike.blow)
            for hit in self.other.hits(self.theirs, strike)
        )
        if forcing and forcing[0].chance >= best.chance:
            return forcing[0]._replace(action=evolve(best.action, force_wound=True))
        return best

    def attacks(
        self, extra_members: int = 0, like: d100.Action | None = None
    ) -> list[list[Outlook]]:
        """Each attack against each defence, the target's best first."""
        faced = self.other.faces(self.attacker, self.target, extra_members, like)
        return [_ranked([*map(self._outlook, strikes)], -1) for strikes in faced]


class _Thought(NamedTuple):
    turn: _Turn
    attacks: list[list[Outlook]]
    spared: float  # the chance after a turn with no attack


class Expert:
    """Advice on `attacker`'s turn against `target`, if the two fight it out alone and play well.

    `like` gives this turn's distance, approach and spell; later turns are within range, with the
    strongest spell on the sheet. The first advice on two sheets takes a second or two: `work` does
    it a little at a time.
    """

    @checked
    def __init__(
        self,
        attacker: d100.Fighter,
        target: d100.Fighter,
        rulings: Rulings = DEFAULT_RULINGS,
        extra_members: int = 0,
        like: d100.Action | None = None,
    ) -> None:
        if not (attacker.in_play and target.in_play):
            out = target if attacker.in_play else attacker
            raise MalformedError(Message("{who} is out of the fight.", who=out.name))
        self.attacker, self.target = attacker, target
        self.rulings, self.extra_members, self.like = rulings, extra_members, like
        self.work: Work[_Thought] = Work(self._think)

    @classmethod
    @checked
    def at(cls, fight: d100.Fight, target: int, like: d100.Action | None = None) -> Self:
        """For the active fighter of a live fight."""
        if refusal := fight.target_refusal(target):
            raise IllegalError(refusal)
        aimed_at, like = fight.fighters[target], evolve(like or _ANY_ATTACK, target=target)
        return cls(fight.actor, aimed_at, fight.rulings, fight.extra_members(aimed_at), like)

    @cached_property
    def margin(self) -> float:
        """How far each chance may be out, either way."""
        turn = self.work.result().turn
        if not turn.plan.settled:
            return UNSETTLED
        if all(side.grid.is_whole for side in turn.plan.sides):
            return WHOLE_MARGIN
        return USUAL_MARGIN + WEAR_MARGIN * turn.at_stake()

    @cached_property
    def _idle(self) -> Outlook:
        turn, attacks, spared = self.work.result()
        if action_refusal(self.attacker, "stance"):
            return Outlook(turn.actor.grid.idle(turn.own), spared)
        # Waiting gains nothing for whoever is ahead, since the other can wait too.
        most = max(EVEN, *(each[0].chance for each in attacks))
        return Outlook(_STANCE, min(most, spared + turn.gain_from_stance()))

    def attacks(self) -> list[Outlook]:
        """Every legal attack and the stance, the best first."""
        best = self.best()
        others = [each[0] for each in self.work.result().attacks] + [self._idle]
        return [best, *sorted((o for o in others if o is not best), key=lambda o: -o.chance)]

    def best(self) -> Outlook:
        attacks = [each[0] for each in self.work.result().attacks]
        if not attacks:
            return self._idle
        best = _ranked(attacks, 1)[0]
        waits = best.chance < EVEN - PATIENCE and self._idle.chance > best.chance + PATIENCE
        return self._idle if waits else best

    @checked
    def defences(self, attack: d100.Action) -> list[Outlook]:
        """Every legal defence against one of those attacks, the target's best first.

        A spell of no damage is not among them.
        """
        for outlooks in self.work.result().attacks:
            if (outlooks[0].action.kind, outlooks[0].action.aim) == (attack.kind, attack.aim):
                return list(outlooks)
        return []

    def outlook(self, action: d100.Action) -> Outlook:
        """For a legal attack against a legal defence."""
        slot = blocking_slot(self.target, action.block_with)
        alike = (each for each in self.defences(action) if each.action.defence == action.defence)
        return next(each for each in alike if each.action.block_with in (None, slot))

    def completed(self, action: d100.Action) -> d100.Action:
        """An attack and its defence, with whether to force the wound."""
        return evolve(action, force_wound=self.outlook(action).action.force_wound)

    def _think(self) -> Stages[_Thought]:
        own, theirs = reduced(self.attacker), reduced(self.target)
        sheets, seeds = _in_order(own, theirs), frozenset[Seed]()
        while True:
            plan = yield from planned(sheets, self.rulings, seeds)
            try:
                return self._look_ahead(plan, sheets.index(own), sheets.index(theirs))
            except UnforeseenError as new:
                place = [side.grid for side in plan.sides].index(new.states.grid)
                seeds |= {(place, new.states is plan.sides[place].acting, new.mode)}

    def _with_spell(self, like: d100.Action) -> d100.Action:
        like = evolve(like, kind="spell", location="body", defence="none", block_with=None)
        like, spell = like.cast_by(self.attacker), strongest_spell(self.attacker)
        if like.damage or like.spell or not spell:
            return like
        return evolve(like, damage=spell.damage, spell=spell.spell)

    def _look_ahead(self, plan: Values, own: int, theirs: int) -> _Thought:
        turn = _Turn(plan, own, theirs, self.attacker, self.target)
        attacks = turn.attacks(self.extra_members, self.like and self._with_spell(self.like))
        return _Thought(turn, attacks, turn.spared())
