"""The floors that cap a hit to a limb (S15, S16)."""

from sarkad.core import bounds
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Step, Term
from sarkad.d100.actions import LOCATION_TYPES, Location, LocationType
from sarkad.d100.reads import Reads
from sarkad.d100.sheet import Fighter


def _floored(location: Location | None) -> LocationType | None:
    row = None if location is None else LOCATION_TYPES[bounds.one_of(location, LOCATION_TYPES)]
    return row if row and row.floor else None


def floor(
    target: Fighter, location: Location | None, rulings: Rulings = DEFAULT_RULINGS
) -> Step | None:
    """The health that one hit there cannot take the target below, if there is one."""
    if not (row := _floored(location)) or not location or target.health == 0:
        return None
    lowest = rulings.numbers.of(row.floor)
    if not row.percent:
        return Step(row.rule, "floor", target.name, lowest, detail=location)
    health = target.max_health if rulings.arm_floor == "maximum" else target.health
    value = -(-health * lowest // 100)
    terms = (Term(f"tenth-of-{rulings.arm_floor}", value, health),)
    cited = (rulings.cite("arm_floor"), *rulings.numbers.cite(row.floor))
    return Step(row.rule, "floor", target.name, value, terms, cited, location)


def floor_reads(location: Location | None, rulings: Rulings) -> Reads:
    if not (row := _floored(location)):
        return Reads()
    if not row.percent:
        return Reads(target=("health",), switches=("at_floor",))
    health = ("health", "max_health") if rulings.arm_floor == "maximum" else ("health",)
    return Reads(target=health, switches=("arm_floor", "at_floor"))


def cap(
    target: Fighter, location: Location | None, rulings: Rulings = DEFAULT_RULINGS
) -> Step | None:
    """The largest wound that one hit there can cause, or None if any size goes."""
    lowest = floor(target, location, rulings)
    if lowest is None:
        return None
    if target.health > lowest.value:
        terms = (Term("health", target.health), Term("floor", -lowest.value))
        return Step(lowest.rule, "cap", target.name, target.health - lowest.value, terms)
    if rulings.at_floor == "lifts":
        return None
    return Step(lowest.rule, "at-floor", target.name, 0, rulings=(rulings.cite("at_floor"),))


def capped_wound(
    target: Fighter, location: Location | None, wound: int, rulings: Rulings = DEFAULT_RULINGS
) -> tuple[int, tuple[Step, ...]]:
    """What is left of `wound` once the floor is applied, and the working."""
    lowest = floor(target, location, rulings)
    if lowest is None:
        return wound, ()
    most = cap(target, location, rulings)
    if most is None:
        lifted = Step(lowest.rule, "floor-lifted", target.name, rulings=(rulings.cite("at_floor"),))
        return wound, (lowest, lifted)
    return min(wound, most.value), (lowest, most)
