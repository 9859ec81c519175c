"""Fighters who come into a fight that has begun, or come back to it."""

from collections.abc import Sequence

from sarkad import overrides
from sarkad.core.catalogue import _
from sarkad.log import Entry, Fight, Fighter
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.setup import entrants, lacking
from sarkad_widgets.table.state import Screen
from sarkad_widgets.table.turn import flow


def offer() -> Content:
    return button(_("Add fighters"), "screen", "join")


@pressed()
def on_screen(table: Context, _value: str) -> None:
    table.ask(Screen("join"))


def _rejoining(fight: Fight) -> Content:
    fighters: Sequence[Fighter] = fight.fighters
    gone = [
        button(_("Bring back {who}", who=each.name), "rejoin", number)
        for number, each in enumerate(fighters)
        if each.gone
    ]
    told = note(_("Those who left come back as they were, at their place in the order."))
    return (row(gone), told) if gone else None


@pressed("join")
def on_rejoin(table: Context, number: str) -> None:
    flow.enter(table, overrides.rejoin(table.fight, int(number)))


def _ask_entries(form: Form, table: Context, times: str = "") -> list[Entry]:
    fight = table.fight
    newcomers = lacking.ask(form, entrants.ask(form, table, fight.fighters, times), fight.rulings)
    places = [Option(str(n), _("Before {who}", who=fight.fighters[n].name)) for n in fight.present]
    before = form.select("place", _("Place in the order"), [Option("", _("Last")), *places])
    entries, round_ = [], fight.turns.round
    for newcomer in newcomers:
        entries.append(overrides.add(fight, newcomer, int(before) if before else None))
        fight = entries[-1].fight
    if len(fight.fighters) - 1 not in fight.turns.waiting:
        text = _(
            "That place has gone by in this round: a newcomer there first acts in round {number}.",
            number=round_ + 1,
        )
        form.add(note(text))
    return entries


def show(form: Form, table: Context) -> None:
    form.add(tag("h3.sk-question", _("Add fighters"), tabindex=-1))
    form.add(table.panel.own_undo_line(), _rejoining(table.fight))
    _ask_entries(form, table)
    add = button(_("Add"), "join", style="sk-primary", disabled=bool(form.errors))
    form.add(tag("div.sk-submit", add, entrants.several(form, table, "join"), data_key="submit"))
    form.add(row(button(_("Cancel"), "back")))


@pressed("join")
def on_join(table: Context, times: str) -> None:
    flow.enter(table, *table.read(lambda form: _ask_entries(form, table, times)))
