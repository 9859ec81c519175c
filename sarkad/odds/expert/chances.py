"""The real chance of winning that each of the expert's choices gives."""

from functools import cached_property
from math import exp, log

from sarkad import d100
from sarkad.core.work import Stages, Work, between, finish
from sarkad.odds.exchanges import exchange_odds
from sarkad.odds.expert.duellist import Duellist
from sarkad.odds.expert.lookahead import Outlook
from sarkad.odds.expert.playouts import Playouts
from sarkad.odds.expert.samples import Sample

# The best choice is played out until it is known this well, or for some ten seconds of effort.
AIM, MOST_EFFORT = 0.04, 600_000
# Added to the margin. The duels played out keep to one plan, where an expert would make another
# once an item breaks; and the other choices are reckoned from the best.
ALLOWANCE = 0.01
# A duel is a race if dice have a say in less than this share of its turns.
RACE = 0.4
_SURE = 0.005


def _logit(chance: float) -> float:
    return log((chance + _SURE) / (1 - chance + _SURE))


def _moved(chance: float, planned: float, measured: float) -> float:
    """`chance`, with its odds multiplied as `planned`'s are to make `measured`."""
    odds = exp(_logit(chance) + _logit(measured) - _logit(planned))
    return min(1, max(0, (1 + 2 * _SURE) * odds / (1 + odds) - _SURE))


class Expert(Duellist):
    """Advice on a turn, with chances that hold within `margin` if two experts play on from it.

    A draw or a duel with no end counts as half a win. `work` does it a little at a time.
    """

    @cached_property
    def _playouts(self) -> Playouts:
        return Playouts(self)

    @cached_property
    def _measuring(self) -> Work[Sample]:
        return Work(lambda: self._playouts.measuring(self.choice, AIM, MOST_EFFORT))

    @cached_property
    def _weighed(self) -> dict[d100.Action, Outlook]:
        return {}

    @property
    def margin(self) -> float:
        """How far a chance may be out, either way. It is 0 if best play is worked out exactly."""
        margin = self._measuring.result().margin
        return margin and margin + ALLOWANCE

    def _chance(self, outlook: Outlook) -> Stages[float]:
        """What the plan has wrong about the best choice, it has wrong about the others.

        Not so in a race, which one turn can decide. There each is played out, while time lasts.
        """
        best, sample = self.choice, self._measuring.result()
        if outlook.action == best.action:
            return sample.chance
        chance = _moved(outlook.chance, best.chance, sample.chance)
        left = 2 * MOST_EFFORT - self._playouts.effort
        if sample.rolls > RACE * sample.turns or sample.margin > AIM or left <= 0:
            return chance
        own = yield from self._playouts.measuring(outlook, AIM, min(left, MOST_EFFORT // 3))
        if own.margin <= AIM:
            return own.chance
        return min(own.chance + own.margin, max(own.chance - own.margin, chance))

    def _told(self, outlook: Outlook) -> Outlook:
        """With what this turn does under the rules that the plan ignores, too."""
        if not (self.ignored and outlook.blow):
            return outlook
        target, action = self.target, outlook.action
        odds = exchange_odds(self.attacker, target, action, self.rulings, self.extra_members)
        left = odds.mean(lambda each: each.target.health + each.target.energy)
        falls = float(odds.chance(lambda each: each.target.is_down))
        return outlook._replace(lost=float(target.health + target.energy - left), falls=falls)

    def _weighing(self, outlooks: list[Outlook], sign: int) -> Stages[list[Outlook]]:
        """The best first, for the attacker if `sign` is 1 and for the target if it is -1.

        The plan's choice stays first, unless the duels played out show another to be better.
        """
        for place, each in enumerate(outlooks):
            if each.action not in self._weighed:
                span = place / len(outlooks), (place + 1) / len(outlooks)
                chance = yield from between(*span, self._chance(each))
                self._weighed[each.action] = self._told(each)._replace(chance=chance)
                if self.ignored:
                    yield span[1]
        told = [self._weighed[each.action] for each in outlooks]
        doubt = max(AIM, self.margin)
        ranked = sorted(told, key=lambda each: -sign * each.chance - doubt * (each is told[0]))
        nearest = min if sign > 0 else max
        return [each._replace(chance=nearest(each.chance, ranked[0].chance)) for each in ranked]

    def _work(self) -> Stages[Outlook]:
        yield from between(0, 0.4, self.planning)
        yield from between(0.4, 0.9, self._measuring)
        return (yield from between(0.9, 1, self._weighing(super().attacks(), 1)))[0]

    def attacks(self) -> list[Outlook]:
        self.work.result()
        return finish(self._weighing(super().attacks(), 1))

    def passing(self) -> Stages[Outlook]:
        yield from self.work
        return (yield from self._weighing([(yield from super().passing())], 1))[0]

    def defending(self, attack: d100.Action) -> Stages[list[Outlook]]:
        """`defences`, a little at a time."""
        yield from between(0, 0.95, self.work)
        return (yield from between(0.95, 1, self._weighing(super().defences(attack), -1)))

    def defences(self, attack: d100.Action) -> list[Outlook]:
        return finish(self.defending(attack))
