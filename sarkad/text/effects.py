"""What is running on a fighter, in words."""

from collections.abc import Collection, Iterator

from sarkad import arena, d100
from sarkad.core.catalogue import _, ngettext
from sarkad.core.order import Timer
from sarkad.log import Fight, Fighter
from sarkad.text import words


def _owner(fight: Fight, timer: Timer) -> str:
    return fight.fighters[timer.owner].name if timer.owner < len(fight.fighters) else "?"


def until(fight: Fight, timer: Timer) -> str:
    return ngettext(
        "{count} more turn of {who}",
        "{count} more turns of {who}",
        timer.turns,
        who=_owner(fight, timer),
    )


def turns_left(fight: Fight, fighter: Fighter, condition: str) -> str:
    """Nothing if it has no timer. One that counts its striker's turns names them."""
    timer = dict(fighter.timers).get(condition) if isinstance(fighter, d100.Fighter) else None
    if not timer:
        return ""
    if fight.rulings.conditions[condition].ends == "striker-turns":
        return until(fight, timer)
    return ngettext("{count} turn left", "{count} turns left", timer.turns)


def condition(fight: Fight, fighter: Fighter, key: str) -> str:
    """Its name, then any turns left in brackets."""
    name, left = words.word(fight.rulings.house.named(key)), turns_left(fight, fighter, key)
    return f"{name} ({left})" if left else name


def bonuses(fight: Fight, fighter: Fighter, hidden: Collection[str] = ()) -> Iterator[str]:
    """Boosts, or a stance's d20. `hidden` names the fighters whose numbers stay out of it."""
    if fight.over:
        return
    if not isinstance(fighter, arena.Fighter):
        if "stance" in fighter.conditions and fighter.name not in hidden:
            yield _("+{value} to base defence", value=fighter.stance)
        return
    for stat, amount, timer in fighter.boosts:
        if fighter.name in hidden or _owner(fight, timer) in hidden:
            yield _("boosted {stat}", stat=words.word(stat))
        else:
            # A duration is the difference between two dexterities, one of which may be hidden.
            left = "" if hidden else f" ({until(fight, timer)})"
            yield f"+{amount} {words.word(stat)}{left}"
