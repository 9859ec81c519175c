"""Cheating death (S6)."""

from sarkad.core.frozen import evolve
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Check, Step, Term
from sarkad.d100.outcome import ADRENALINE_HEALTH, go_down
from sarkad.d100.sheet import Condition, Fighter


def tested_stats(test: str, rulings: Rulings) -> tuple[str, ...]:
    """What the `adrenaline` or the `survival` test adds to its die."""
    energy = "energy" if rulings.energy_test == "current" else "max_energy"
    return (energy, "courage") if test == "survival" else (energy,)


def _test(test: str, fighter: Fighter, rulings: Rulings) -> Check:
    terms = tuple([Term(key, getattr(fighter, key)) for key in tested_stats(test, rulings)])
    cited = ("death-tests", rulings.cite("energy_test"))
    threshold = rulings.numbers[f"{test}_threshold"]
    return Check("S6", f"{test}-roll", fighter.name, terms, threshold, cited)


def adrenaline_test(fighter: Fighter, rulings: Rulings = DEFAULT_RULINGS) -> Check:
    return _test("adrenaline", fighter, rulings)


def survival_test(fighter: Fighter, rulings: Rulings = DEFAULT_RULINGS) -> Check:
    return _test("survival", fighter, rulings)


def state_at_zero_health(survived: bool | None, energy: int, on_feet: bool = True) -> Condition:
    """`survived` is None until the survival test is taken; a landed blow ends `on_feet`."""
    if energy > 0:
        return "risen" if survived and on_feet else "coma"
    return "coma" if survived is None else "unconscious" if survived else "dead"


def fallen_state(fighter: Fighter, on_feet: bool) -> Condition:
    """Where this fighter stands at 0 health. Only the arbiter can have made an extra rise."""
    state = state_at_zero_health(fighter.survived, fighter.energy, on_feet)
    return "unconscious" if fighter.extra and state != "risen" else state


def drop_extra(fighter: Fighter) -> tuple[Fighter, Step]:
    step = Step("S6", "becomes", fighter.name, rulings=("extra",), detail="unconscious")
    return go_down(evolve(fighter, health=0, survived=True), "unconscious"), step


def after_adrenaline(fighter: Fighter, passed: bool) -> tuple[Fighter, Step]:
    if fighter.extra and not passed:
        return drop_extra(fighter)
    state: Condition = "adrenaline" if passed else "coma"
    step = Step("S6", "becomes", fighter.name, rulings=("adrenaline",), detail=state)
    if passed:
        return evolve(fighter.having(state), health=ADRENALINE_HEALTH), step
    return go_down(evolve(fighter, health=0), state), step


def after_survival(fighter: Fighter, passed: bool) -> tuple[Fighter, Step]:
    state = state_at_zero_health(passed, fighter.energy)
    kind = "stays-in-coma" if state == "coma" else "becomes"
    step = Step("S6", kind, fighter.name, rulings=("survival",), detail=state)
    return go_down(evolve(fighter, survived=passed), state), step


def settle(fighter: Fighter, falls: bool) -> tuple[Fighter, tuple[Step, ...]]:
    """Bring a fighter at 0 health in line with their energy; one who `falls` is risen no more."""
    if "dead" in fighter.conditions:
        return fighter, ()
    on_feet = "risen" in fighter.conditions and not falls
    state = fallen_state(fighter, on_feet)
    if state in fighter.conditions:
        return fighter, ()
    cited = ("extra" if fighter.extra else "survival",)
    step = Step("S6", "becomes", fighter.name, rulings=cited, detail=state)
    return go_down(fighter, state), (step,)
