"""What the two games' turn forms share."""

from collections.abc import Callable

from sarkad import Refusal
from sarkad.core.catalogue import _
from sarkad.log import Entry, Fight
from sarkad.record import Record
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.table import board

MOST_CHIPS = 8


def ask_target(
    form: Form,
    fight: Fight,
    last: Entry | None,
    refusal: Callable[[int], Refusal | None],
    legend: str = "",
) -> int | None:
    """Enemies first. The last target is offered again while they stand."""
    actor = fight.actor

    def rank(number: int) -> tuple[bool, bool, bool]:
        fighter = fight.fighters[number]
        again = last is not None and fighter.name == last.target
        felled = fighter.health == 0 and "risen" not in fighter.conditions
        return fighter.side == actor.side and not again, felled, not again

    others = [number for number in fight.present if number != fight.active]
    legal = [number for number in others if not refusal(number)]
    if not legal:
        return None
    others.sort(key=lambda number: (fight.fighters[number].side == actor.side, number))
    options = [
        Option(str(n), fight.fighters[n].name, refusal(n), board.state(fight.fighters[n]))
        for n in others
    ]
    default, legend = str(min(legal, key=rank)), legend or _("Target")
    if len(options) > MOST_CHIPS:
        allowed = [option for option in options if not option.refusal]
        return int(form.select("target", legend, allowed, default))
    return int(form.choice("target", legend, options, default))


def submit(form: Form, label: str, press: str, value: object = "", beside: Content = None) -> None:
    """The screen's main button, which stays within reach of a thumb."""
    main = button(label, press, value, "sk-primary", disabled=bool(form.errors))
    form.add(tag("div.sk-submit", beside, main, data_key="submit"))


def submit_turn(form: Form, record: Record) -> None:
    """On a phone the title bar has scrolled away by now, so undo is here too."""
    undo = button("↶", "undo", aria_label=_("↶ Undo"), disabled=not record.can_undo)
    submit(form, _("Play the turn"), "play", record.played, undo)
