"""The floors that cap a hit to a limb (S15, S16)."""

from sarkad.core import bounds
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Step, Term
from sarkad.d100.reads import Reads
from sarkad.d100.sheet import PIECES, Fighter

ARM_FLOOR_PERCENT = 10
LEG_FLOOR = 1
LIMB_RULES = {"arms": "S15", "legs": "S16"}
LIMB_EFFECTS = {"arms": "disarmed", "legs": "grounded"}


def floor(target: Fighter, location: str | None, rulings: Rulings = DEFAULT_RULINGS) -> Step | None:
    """The health that one hit there cannot take the target below, if there is one."""
    if location is not None:
        bounds.one_of(location, PIECES)
    if location not in LIMB_RULES or target.health == 0:
        return None
    if location == "legs":
        return Step("S16", "floor", target.name, LEG_FLOOR, detail=location)
    health = target.max_health if rulings.arm_floor == "maximum" else target.health
    value = -(-health * ARM_FLOOR_PERCENT // 100)
    terms = (Term(f"tenth-of-{rulings.arm_floor}", value, health),)
    return Step("S15", "floor", target.name, value, terms, (rulings.cite("arm_floor"),), location)


def floor_reads(location: str | None, rulings: Rulings) -> Reads:
    if location not in LIMB_RULES:
        return Reads()
    if location == "legs":
        return Reads(target=("health",), switches=("at_floor",))
    health = ("health", "max_health") if rulings.arm_floor == "maximum" else ("health",)
    return Reads(target=health, switches=("arm_floor", "at_floor"))


def cap(target: Fighter, location: str | None, rulings: Rulings = DEFAULT_RULINGS) -> Step | None:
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
    target: Fighter, location: str | None, wound: int, rulings: Rulings = DEFAULT_RULINGS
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
