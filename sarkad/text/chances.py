"""Chances in words."""

from fractions import Fraction

from sarkad.core.catalogue import _, exact, number
from sarkad.core.steps import Check

_FINEST = Fraction(1, 1000)


def percent(chance: Fraction | float) -> str:
    """To one decimal. 0% and 100% are shown only when they are exact."""
    chance = exact(chance)
    if 0 < chance < _FINEST:
        return "< " + percent(_FINEST)
    if 1 - _FINEST < chance < 1:
        return "> " + percent(1 - _FINEST)
    return _("{value}%", value=number(chance * 100, places=1))


def needed(check: Check) -> str:
    if check.chance == 1:
        return _("Any result succeeds ({chance})", chance=percent(1))
    if check.chance == 0:
        return _("No result succeeds ({chance})", chance=percent(0))
    return _("{die} or more succeeds ({chance})", die=check.needed, chance=percent(check.chance))
