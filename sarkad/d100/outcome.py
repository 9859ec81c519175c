"""Taking off health, energy and durability (S20 to S23)."""

from typing import NamedTuple

from sarkad.core.frozen import evolve
from sarkad.core.numbers import original
from sarkad.core.steps import Step, Term, house_cited, total
from sarkad.d100.defences import Screen
from sarkad.d100.sheet import DOWN, LASTING, Condition, Fighter, Slot

FORCED_WOUND = 1
WEAR = 1
ADRENALINE_HEALTH = 1


class Cost(NamedTuple):
    """One line of the energy table: so many points, or the die named `die`. `key` is its term's."""

    key: str
    payer: str
    points: int = 0
    die: str | None = None


COSTS = {
    cost.key: cost
    for cost in (
        Cost("failed-defence", "defender", original("cost_failed_defence")),
        Cost("outrolled", "defender", original("cost_outrolled")),
        Cost("knock-down", "both", original("cost_knock_down")),
        Cost("aimed-at-limb", "attacker", original("cost_limb")),
        Cost("sudden-death", "attacker", die="effort"),
        Cost("forced-wound", "attacker", die="force"),
    )
}


def outrolled_from(defence_total: int, threshold: int) -> int | None:
    """The lowest attack total that outrolls this defence (S21). A failed one is not outrolled."""
    return defence_total + 1 if defence_total >= threshold else None


def past_screen(damage: int, screen: int) -> int:
    return damage - screen if damage > screen else 0


def wound(target: Fighter, damage: int, screen: Screen) -> Step:
    terms = (Term("damage", damage), Term(screen.key, -screen.value))
    points = past_screen(damage, screen.value)
    return Step("S20", "wound", target.name, points, terms, screen.rulings)


def _lose(
    fighter: Fighter, gauge: str, losses: tuple[Term, ...], rule: str, *cited: str
) -> tuple[Fighter, Step]:
    before: int = getattr(fighter, gauge)
    after = max(0, before + total(losses))
    terms = (Term("before", before), *losses)
    step = Step(rule, gauge, fighter.name, after, terms, cited + house_cited(losses))
    if gauge == "health":
        return evolve(fighter, health=after), step
    return evolve(fighter, energy=after), step


def take_wound(fighter: Fighter, points: int) -> tuple[Fighter, tuple[Step, ...]]:
    """A wound comes off health; at 0 health, off energy; with neither left, it kills (S6)."""
    if points == 0:
        return fighter, ()
    loss = (Term("wound", -points),)
    if fighter.health:
        fighter, step = _lose(fighter, "health", loss, "S20")
    elif fighter.energy:
        fighter, step = _lose(fighter, "energy", loss, "S6", "zero-health")
    else:
        step = Step("S6", "becomes", fighter.name, rulings=("zero-health",), detail="dead")
        fighter = go_down(fighter, "dead")
    return fighter, (step,)


def go_down(fighter: Fighter, state: Condition) -> Fighter:
    """Going down clears every condition that does not outlast a fall."""
    return fighter.keeping(fighter.conditions & LASTING | {state})


def drain(fighter: Fighter, losses: tuple[Term, ...]) -> tuple[Fighter, tuple[Step, ...]]:
    """What conditions take at the end of their bearer's turn: nothing, at 0 health (H3)."""
    if not fighter.health:
        return fighter, ()
    fighter, step = _lose(fighter, "health", tuple([Term(k, -n) for k, n, _of in losses]), "H3")
    return fighter, (step,)


def revived(fighter: Fighter, health: int) -> Fighter:
    """On their feet with that much health, and a survival test in reserve again."""
    spent = {"risen", "adrenaline"} if health > ADRENALINE_HEALTH else {"risen"}
    return evolve(fighter, health=health, survived=None).keeping(fighter.conditions - DOWN - spent)


def heal(fighter: Fighter, points: int) -> tuple[Fighter, tuple[Step, ...]]:
    """A spell's healing, which ends what the arbiter's would (H5)."""
    healed = fighter.healing(points)
    after = revived(fighter, healed.value) if healed.value > fighter.health else fighter
    ended = sorted(fighter.conditions - after.conditions)
    return after, (healed, *(Step("H5", "ends", fighter.name, detail=each) for each in ended))


def pay(fighter: Fighter, costs: tuple[Term, ...]) -> tuple[Fighter, tuple[Step, ...]]:
    """Pay `costs` (negative terms) from energy, then from health; at 0 health, drop the rest."""
    if not costs:
        return fighter, ()
    unpaid = -total(costs) - fighter.energy
    fighter, paid = _lose(fighter, "energy", costs, "S21")
    if unpaid <= 0 or fighter.health == 0:
        return fighter, (paid,)
    fighter, exhausted = _lose(fighter, "health", (Term("exhaustion", -unpaid),), "S21", "costs")
    return fighter, (paid, exhausted)


def wear(fighter: Fighter, slot: Slot) -> tuple[Fighter, tuple[Step, ...]]:
    """Take a point off the item in `slot`, if it is there, unbroken and tracked."""
    item = fighter.item(slot)
    if item is None or not item.durability:
        return fighter, ()
    left = item.durability - WEAR
    terms = (Term("before", item.durability), Term("wear", -WEAR))
    steps: tuple[Step, ...] = (Step("S22", "wear", fighter.name, left, terms, (), slot),)
    if left == 0:
        steps += (Step("S23", "breaks", fighter.name, rulings=("broken",), detail=slot),)
    return fighter.with_item(slot, evolve(item, durability=left)), steps
