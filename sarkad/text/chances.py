"""Chances in words."""

from fractions import Fraction

from sarkad.core.catalogue import _, exact, number
from sarkad.core.steps import D100, Check

_FINEST = Fraction(1, 1000)


def percent(chance: Fraction | float) -> str:
    """To one decimal. 0% and 100% are shown only when they are exact."""
    chance = exact(chance)
    if 0 < chance < _FINEST:
        return "< " + percent(_FINEST)
    if 1 - _FINEST < chance < 1:
        return "> " + percent(1 - _FINEST)
    return _("{value}%", value=number(chance * 100, places=1))


def _succeeding(check: Check) -> list[range]:
    runs: list[range] = []
    for span in (span for span in check.spans() if check.passes(span.start)):
        start = runs.pop().start if runs and runs[-1].stop == span.start else span.start
        runs.append(range(start, span.stop))
    return runs


def needed(check: Check) -> str:
    """The dice that succeed. House faces can leave gaps among them."""
    runs, chance = _succeeding(check), percent(check.chance)
    if not runs:
        return _("No result succeeds ({chance})", chance=chance)
    if len(runs[0]) == D100:
        return _("Any result succeeds ({chance})", chance=chance)
    if runs[0].stop > D100:
        return _("{die} or more succeeds ({chance})", die=runs[0].start, chance=chance)
    dice = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    # The chance comes first, as a phone may cut the list short.
    return _("{chance} to succeed: {dice}", chance=chance, dice=dice)
