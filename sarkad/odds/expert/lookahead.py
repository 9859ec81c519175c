"""One real turn, each of whose outcomes is looked up in the plan, and the choice that follows."""

from contextlib import suppress
from functools import cached_property
from math import inf
from operator import attrgetter
from typing import NamedTuple

from sarkad import d100
from sarkad.core.frozen import evolve
from sarkad.d100.legality import action_refusal
from sarkad.d100.sheet import UNTIL_OWN_TURN
from sarkad.odds.expert.fates import IDLE, Part
from sarkad.odds.expert.lanes import ONE
from sarkad.odds.expert.moves import Hit, Shares, UnforeseenError
from sarkad.odds.expert.strikes import Attack, Strike, look
from sarkad.odds.expert.values import Values
from sarkad.odds.repertoire import WeighedBlow

# Chances this close are a tie, which goes to the greater harm: a sure win must still be taken.
TIE = 0.002
# What a turn with no attack must gain, so that two experts do not wait for each other over nothing.
PATIENCE = 0.005
EVEN = 0.5
USUAL_STANCE = 10  # of the d20
# It moves a d100 by that much, so it changes no more than that share of what can happen.
_MOST_GAIN = USUAL_STANCE / 100 + 2 * TIE
_Pair = tuple[d100.Fighter, d100.Fighter]
_STANCE = d100.Action("stance")


class Outlook(NamedTuple):
    """A choice, with the other's best answer to it, and the attacker's `chance` of winning.

    `lost` is the health and energy that the target can expect to lose, and `falls` the chance that
    they are down after it. A turn with no attack has no `blow`, nor has a spell on oneself,
    which has no target either.
    """

    action: d100.Action
    chance: float
    lost: float = 0
    falls: float = 0
    blow: WeighedBlow | None = None

    @property
    def on_oneself(self) -> bool:
        return self.action.is_attack and not self.blow


def _ranked(outlooks: list[Outlook], sign: int) -> list[Outlook]:
    """The best first, for the attacker if `sign` is 1 and for the target if it is -1."""
    ranked = sorted(outlooks, key=lambda each: -sign * each.chance)
    tied = [each for each in ranked if abs(each.chance - ranked[0].chance) <= TIE]
    first = max(tied, key=lambda each: sign * each.lost)
    return [first, *[each for each in ranked if each is not first]]


class _Losing(dict[int, float]):
    """The actor's chance of losing after one effort, by the state that it leaves the target in."""

    def __init__(self, plan: Values, theirs: int, rows: Shares) -> None:
        width = len(plan.sides[theirs].acting.all)
        self._chances, self._rows = plan.chances[theirs], [(n * width, p) for n, p in rows.items()]

    def __missing__(self, lane: int) -> float:
        chances, total = self._chances, 0.0
        for start, share in self._rows:
            total += chances[start + lane] * share
        self[lane] = total = total / ONE
        return total


class Lookahead:
    """`places` are the attacker's and the target's in the plan."""

    def __init__(
        self, plan: Values, places: tuple[int, int], pair: _Pair, attacks: list[Attack]
    ) -> None:
        self.plan, self.places, (self.attacker, self.target) = plan, places, pair
        actor, other = plan.sides[places[0]], plan.sides[places[1]]
        self.own = actor.at(actor.grid.state(self.attacker))
        self.theirs = other.at(other.grid.state(self.target))
        self._foreseen = False
        self._losing: dict[Part, _Losing] = {}
        self._outlooks: dict[Strike, Outlook] = {}
        # A spell on oneself that changes nothing could be cast for ever.
        self.attacks = [
            each
            for each in attacks
            if not (each.on_oneself and self._stands_still(each.strikes[0].outcomes[0][0]))
        ]

    def _chance(self, hit: Hit) -> float:
        total = 0.0
        for effort, shares in hit.shares.items():
            if (losing := self._losing.get(effort)) is None:
                losing = _Losing(self.plan, self.places[1], self.own.spend(effort)[0])
                self._losing[effort] = losing
            for lane, share in shares.items():
                total += losing[lane] * share
        return 1 - total if 0 < total < 1 else float(total <= 0)

    def _outlook(self, strike: Strike) -> Outlook:
        if (outlook := self._outlooks.get(strike)) is None:
            hits, action = self.theirs.hits(strike), strike.blow.action
            hit, chance = hits[0], self._chance(hits[0])
            if hits[1:] and (by_force := self._chance(hits[1])) >= chance:
                hit, chance, action = hits[1], by_force, evolve(action, force_wound=True)
            blow = None if strike.on_oneself else strike.blow
            outlook = self._outlooks[strike] = Outlook(action, chance, hit.lost, hit.falls, blow)
        return outlook

    def _stands_still(self, effort: Part) -> bool:
        """Whether a turn that spares the other would leave the duel just as it is."""
        own = self.own
        fate = own.side.fates.acting(own.state, effort)
        return not self.target.timers and all(state == own.state for _mark, state in fate.states)

    def defences(self, attack: Attack) -> list[Outlook]:
        """The target's best first."""
        return _ranked([*map(self._outlook, attack.strikes)], -1)

    def foresee(self) -> None:
        """Look every outcome up now: one that is not in the plan raises `UnforeseenError`."""
        if not self._foreseen:
            self._chance(self.theirs.spared())
            for attack in self.attacks:
                self.defences(attack)
        self._foreseen = True

    def _contenders(self, enough: float = inf) -> list[Outlook]:
        """The attacks that may be the best, or tie with it, each against its best defence.

        One good answer rules an attack out. It stops at the first whose chance is `enough`.
        """
        found, least = {}, -inf
        for attack in sorted(self.attacks, key=attrgetter("promise"), reverse=True):
            strikes = attack.strikes
            for place in range(attack.answer - len(strikes), attack.answer):
                if (chance := self._outlook(strikes[place]).chance) < least:
                    attack.answer, attack.promise = place % len(strikes), chance
                    break
            else:
                found[attack] = best = self.defences(attack)[0]
                attack.promise, least = best.chance, max(least, best.chance - 3 * TIE)
                if best.chance >= enough:
                    break
        return [found[each] for each in self.attacks if each in found]

    @cached_property
    def spared(self) -> float:
        """The chance after a turn with no attack."""
        return self._chance(self.theirs.spared())

    def _most(self, enough: float = inf) -> float:
        attacks = self._best_attacks if enough == inf else self._contenders(enough)
        return max([self.spared, *[each.chance for each in attacks]])

    def _gain_from_stance(self, wanted: float) -> float:
        """The plan has no stance, so the other's next turn is tried with it and without.

        A gain under `wanted` is of no interest, and may be given as any other such.
        """
        ending = {"grounded", *UNTIL_OWN_TURN}.difference(dict(self.target.timers))
        other = evolve(self.target.without(*ending), stance=0, ambushing=False)
        waiting = evolve(self.attacker, ambushing=False)
        if waiting.timers:
            fates = self.own.side.fates.acting(self.own.state, IDLE).states
            if not (state := max(fates, key=fates.__getitem__)[1]):
                return 0
            mode, health = state[:2]
            waiting = evolve(waiting, conditions=mode.conditions, timers=mode.timers, health=health)
        braced = evolve(waiting.having("stance"), stance=USUAL_STANCE)
        places = self.places[1], self.places[0]
        # A state that only the arbiter could have set is not worth a new plan for this.
        with suppress(UnforeseenError):
            if not (action_refusal(other, "natural") or waiting.is_down):
                usual = lookahead(self.plan, places, other, waiting)._most()
                against = lookahead(self.plan, places, other, braced)._most(usual - wanted)
                return max(0, usual - against)
        return 0

    def idle(self, wanted: float = -inf) -> Outlook:
        """The turn with no attack. A chance under `wanted` may be given as any other such."""
        if action_refusal(self.attacker, "stance"):
            return Outlook(self.own.side.fates.idle(self.own.state), self.spared)
        chance = self.spared
        if chance + _MOST_GAIN >= wanted and wanted <= 1:
            chance += self._gain_from_stance(wanted - chance - TIE)
        most = max([EVEN, *[each.chance for each in self._best_attacks]]) if self._is_still else 1
        return Outlook(_STANCE, min(most, chance))

    @cached_property
    def _is_still(self) -> bool:
        """Waiting then gains nothing for whoever is ahead, since the other can wait too."""
        return self._stands_still(IDLE)

    @cached_property
    def _best_attacks(self) -> list[Outlook]:
        return self._contenders()

    @cached_property
    def best(self) -> Outlook:
        if not self._best_attacks:
            return self.idle()
        best = _ranked(self._best_attacks, 1)[0]
        if best.chance >= EVEN - PATIENCE and self._is_still:
            return best
        idle = self.idle(wanted := best.chance + PATIENCE)
        return idle if idle.chance > wanted else best

    @cached_property
    def ranking(self) -> list[Outlook]:
        """Every choice, the best first."""
        choices = [*(self.defences(each)[0] for each in self.attacks), self.idle()]
        others = (each for each in choices if each.action != self.best.action)
        return [self.best, *sorted(others, key=lambda each: -each.chance)]


def lookahead(
    plan: Values,
    places: tuple[int, int],
    attacker: d100.Fighter,
    target: d100.Fighter,
    extra_members: int = 0,
    like: d100.Action | None = None,
) -> Lookahead:
    """The same one for all the turns that the plan and the blows cannot tell apart."""
    actor, other = plan.sides[places[0]], plan.sides[places[1]]
    both = actor.grid.state(attacker), look(attacker), other.grid.state(target), look(target)
    turn: Lookahead | None = actor.turns.get(key := (both, extra_members, like))
    if turn is None:
        attacks = other.faces(attacker, target, extra_members, like)
        turn = Lookahead(plan, places, (attacker, target), attacks)
        actor.keep(actor.turns, key, turn)
    return turn
