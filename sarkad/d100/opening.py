"""Starting a fight: initiative, surprise and outnumbering (S2, S3, S5)."""

from collections.abc import Sequence

from sarkad.core.dice import Dice
from sarkad.core.numbers import original
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Step, Term, total
from sarkad.d100.sheet import Fighter

MELEE_BONUS = original("outnumbering")
RANGED_BONUS = original("outnumbering_ranged")


def initiative_dice(fighters: Sequence[Fighter], dice: Dice) -> list[int]:
    return [dice.roll("initiative", number) for number in range(len(fighters))]


def _initiative(fighter: Fighter, die: int) -> int:
    return die + fighter.speed


def initiative(fighter: Fighter, die: int) -> Step:
    terms = (Term("d100", die), Term("speed", fighter.speed))
    return Step("S2", "initiative", fighter.name, _initiative(fighter, die), terms)


def turn_order(
    fighters: Sequence[Fighter], dice: Sequence[int], ambush: str | None = None
) -> tuple[int, ...]:
    """Places in `fighters`, first to act first. The sort is stable, so a full tie keeps entry."""

    def rank(number: int) -> tuple[bool, int, int]:
        fighter = fighters[number]
        return fighter.side != ambush, -_initiative(fighter, dice[number]), -fighter.speed

    return tuple(sorted(range(len(fighters)), key=rank))


def courage_test(
    members: Sequence[Fighter],
    dice: Sequence[int],
    modifier: int = 0,
    rulings: Rulings = DEFAULT_RULINGS,
) -> Step:
    """The average is not rounded, so the sum is held against the threshold for each member."""
    count = len(members)
    terms = [
        term
        for member, die in zip(members, dice, strict=True)
        for term in (Term("d100", die), Term("courage", member.courage))
    ]
    if modifier:
        terms.append(Term("modifier", modifier * count))
    value, side = total(tuple(terms)), members[0].side
    threshold = rulings.numbers.courage_threshold * count
    return Step("S5", "courage", side, value, tuple(terms), ("courage",), str(count), threshold)


def outnumbers_by(own: int, theirs: int) -> int:
    """By how many one side outnumbers another, given how many of each are standing."""
    return own - theirs if own > theirs else 0


def outnumbering_bonus(kind: str, extra_members: int, rulings: Rulings = DEFAULT_RULINGS) -> Term:
    """What attack rolls gain against a side that failed its courage test."""
    extra = max(0, extra_members)
    each = RANGED_BONUS if rulings.attack(kind).ranged else MELEE_BONUS
    return Term("outnumbering", rulings.numbers.of(each) * extra, extra)
