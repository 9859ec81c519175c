"""Ranking a fighter's options by their exact odds."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from sarkad import d100
from sarkad.core import bounds
from sarkad.core.arguments import checked
from sarkad.core.dice import Faces
from sarkad.core.frames import frame
from sarkad.core.frozen import evolve
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.d100.exchanges import exchange_reads
from sarkad.d100.legality import could_defend
from sarkad.d100.reads import Reads
from sarkad.odds.exchanges import exchange_odds
from sarkad.odds.explore import Odds
from sarkad.odds.repertoire import legal_attacks, legal_defences

if TYPE_CHECKING:
    import pandas as pd


class Advice(NamedTuple):
    """What one attack against one defence is worth.

    `wound` is the expected wound, counting only what the target has left to lose. `effect` is the
    chance of giving them a condition or leaving them down. The costs are expected points of energy.
    None counts what a condition does in later turns, nor what the attacker suffers.
    """

    action: d100.Action
    wound: Fraction
    effect: Fraction
    attacker_cost: Fraction
    target_cost: Fraction


# For each criterion, what the attacker and then the defender would have lowest.
_Order = Callable[[Advice], tuple[Fraction, ...]]
CRITERIA: dict[str, tuple[_Order, _Order]] = {
    "wound": (
        lambda a: (-a.wound, -a.effect, a.attacker_cost),
        lambda a: (a.wound, a.effect, a.target_cost),
    ),
    "effect": (
        lambda a: (-a.effect, -a.wound, a.attacker_cost),
        lambda a: (a.effect, a.wound, a.target_cost),
    ),
    "cost": (
        lambda a: (a.attacker_cost, -a.wound, -a.effect),
        lambda a: (a.target_cost, a.wound, a.effect),
    ),
}


_checked_odds = checked(exchange_odds)
_attacks, _defences = checked(legal_attacks), checked(legal_defences)


def left_to_lose(target: d100.Fighter) -> int:
    """With neither health nor energy left, a single point kills."""
    return target.health or target.energy or 1


def advice(action: d100.Action, target: d100.Fighter, odds: Odds[d100.Exchange]) -> Advice:
    left, standing = left_to_lose(target), not target.is_down
    return Advice(
        action,
        odds.mean(lambda each: min(each.wound, left)),
        odds.chance(lambda each: each.effect or (standing and each.target.is_down)),
        odds.mean(lambda each: each.attacker_cost),
        odds.mean(lambda each: each.target_cost),
    )


class Adviser(NamedTuple):
    """Advice on `attacker` against `target`. `dice` fixes dice whose effect is of no interest."""

    attacker: d100.Fighter
    target: d100.Fighter
    rulings: Rulings = DEFAULT_RULINGS
    extra_members: int = 0
    dice: Faces | None = None

    @classmethod
    @checked
    def at(cls, fight: d100.Fight, target: int) -> "Adviser":
        """For the active fighter of a live fight."""
        aimed_at = fight.fighters[target]
        return cls(fight.actor, aimed_at, fight.rulings, fight.extra_members(aimed_at))

    def weigh(self, action: d100.Action) -> Advice:
        attacker, target, rulings, extra_members, dice = self
        odds = _checked_odds(attacker, target, action, rulings, extra_members, dice)
        return advice(action, target, odds)

    def reads(self, from_behind: bool = False, spell: bool = False) -> Reads:
        """What the rankings depend on, were the two given any item that they lack."""
        attacker, target, reads = self.attacker, self.target, Reads()
        for kind in (each for each in self.rulings.attacks if spell or each != "spell"):
            aim = d100.Action(kind, from_behind=from_behind)
            for guard in could_defend(target, aim, attacker.ambushing, self.rulings):
                for location in d100.LOCATIONS if aim.aim else [aim.location]:
                    action = evolve(guard, location=location)
                    reads |= exchange_reads(attacker, target, action, self.rulings)
        # Costs are counted, not paid: what the attacker has left does not come into it.
        gauges = ("health", "energy", "max_energy")
        return reads._replace(attacker=tuple(k for k in reads.attacker if k not in gauges))

    @checked
    def defences(self, action: d100.Action, by: str = "wound") -> list[Advice]:
        """Every legal defence against this attack, the defender's best first."""
        order = CRITERIA[bounds.one_of(by, CRITERIA)][1]
        legal = _defences(self.attacker, self.target, action, self.rulings)
        return sorted(map(self.weigh, legal), key=order)

    @checked
    def attacks(self, by: str = "wound", like: d100.Action | None = None) -> list[Advice]:
        """Every legal attack and location, best first, each against its least wounding defence.

        `like` gives the distance, whether it is from behind, and a spell's name or figures: one
        that does no harm is not ranked.
        """
        legal = _attacks(self.attacker, self.target, self.rulings, like)
        order = CRITERIA[bounds.one_of(by, CRITERIA)][0]
        return sorted((self.defences(action)[0] for action in legal), key=order)


def advice_frame(ranking: Sequence[Advice]) -> "pd.DataFrame":
    choices = ("kind", "location", "defence", "block_with")
    rows = [(*(getattr(a.action, key) for key in choices), *map(float, a[1:])) for a in ranking]
    return frame([*choices, *Advice._fields[1:]], rows)
