"""The fight at a glance: the turn order, everyone's state, and what has just happened."""

from collections.abc import Iterator

from sarkad import d100
from sarkad.core.catalogue import _
from sarkad.d100.sheet import TIMED
from sarkad.log import Fight, Fighter
from sarkad.record import Record
from sarkad.text import effects, words
from sarkad_widgets.kit import results
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.table.journal import told


def _remarks(fight: Fight, fighter: Fighter) -> Iterator[str]:
    yield from effects.bonuses(fight, fighter)
    if isinstance(fight, d100.Fight) and isinstance(fighter, d100.Fighter):
        if fighter.ambushing and not fight.over:
            yield _("in ambush")
        if fighter.side in fight.shaken:
            yield _("failed the courage test")
    wear = [
        f"{words.word(slot)}\u00a0{left}" if left else _("{item} broken", item=words.word(slot))
        for slot, left in fighter.durability.items()
    ]
    if wear:
        yield _("{head}: {body}", head=words.word("durability"), body=", ".join(wear))


def _badges(fight: Fight, fighter: Fighter) -> Content:
    if not (isinstance(fighter, d100.Fighter) and fighter.grounded_until):
        return results.badges(fighter)
    timed = [tag("span.sk-badge", words.word(each)) for each in sorted(TIMED & fighter.conditions)]
    until = f" ({effects.until(fight, fighter.grounded_until)})"
    return results.badges(fighter.without(*TIMED)), timed, until


def _fighter(fight: Fight, number: int) -> Content:
    fighter = fight.fighters[number]
    active = number == fight.active and not fight.over
    side = tag("small", fighter.side) if fighter.side != fighter.name else None
    name = tag(
        "button.sk-name",
        tag("b", fighter.name),
        " ",
        side,
        type="button",
        data_press="edit",
        value=number,
        title=_("Change {who}", who=fighter.name),
    )
    remarks = " · ".join(_remarks(fight, fighter))
    badges = _badges(fight, fighter)
    notes = [badges, " ", remarks] if remarks or fighter.conditions else None
    return tag(
        "li" if fighter.in_play else "li.sk-out",
        name,
        results.gauges(fighter),
        tag("div.sk-remarks", notes) if notes else None,
        aria_current="step" if active else None,
        data_key=number,
        data_fighter=fighter.name,
    )


def order(fight: Fight) -> Content:
    return tag(
        "ol.sk-order", [_fighter(fight, n) for n in fight.present], aria_label=_("Turn order")
    )


def state(fighter: Fighter) -> str:
    """Enough to choose a target by."""
    conditions = map(words.word, sorted(fighter.conditions))
    return ", ".join([f"{fighter.health}/{fighter.max_health}", *conditions])


def whose_turn(fight: Fight) -> Content:
    """With their bars, since on a phone the turn order has scrolled out of sight."""
    actor = fight.actor
    whose = _("Round {number} · {who}'s turn", number=fight.turns.round, who=actor.name)
    return (
        tag("h3.sk-whose", whose, tabindex=-1),
        tag("div.sk-actor", results.gauges(actor), results.badges(actor), data_key="actor"),
    )


def last_entry(record: Record) -> Content:
    working = tag("summary", _("The working")), results.working(record.last.steps)
    return (
        tag("p.sk-told", told(record.last), aria_live="polite", data_key="told"),
        tag("details.sk-fold", working, data_key="working"),
    )
