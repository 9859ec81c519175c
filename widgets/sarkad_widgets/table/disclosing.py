"""What the players see of each side: one set of choices, for reports and the players' view."""

import json
import zlib
from contextlib import suppress
from dataclasses import replace

from sarkad.core import bounds
from sarkad.core.catalogue import N_, _
from sarkad.disclosure import LEVELS, Disclosure, Level, sides_in
from sarkad.files.saves import read_disclosure
from sarkad.record import Record
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.kit.shelf import Shelf

PREFIX = "disclose_"
LABELS: dict[Level, str] = {
    "exact": N_("Exact numbers"),
    "rough": N_("Rough state"),
    "nothing": N_("Nothing"),
}


def field(side: str) -> str:
    """Named after the side and not its place, so that a late tap cannot reach another."""
    return f"{PREFIX}{zlib.crc32(side.encode()):x}"


def chosen(record: Record, name: str, value: str) -> Record:
    """`record`, once the field `name` holds `value`."""
    # A redo may bring a side back.
    sides, level = sides_in(record.entries), bounds.one_of(value, LEVELS)
    levels = {side: level if field(side) == name else record.disclosure.of(side) for side in sides}
    return replace(record, disclosure=Disclosure(levels).over(sides))


def inherited(record: Record, shelf: Shelf) -> Record:
    """A new fight hides what the latest one hid, and would have hidden of a newcomer."""
    with suppress(LookupError, ValueError, TypeError, AttributeError):
        last = read_disclosure(json.loads(shelf.store[shelf.key(shelf.spines()[0].id)]))
        return replace(record, disclosure=last.over(sides_in(record.history)))
    return record


def summary(record: Record) -> str:
    """The choices in one line."""
    if not record.secrets.hidden:
        return _("Players see every side's numbers")
    sides = (side for side in sides_in(record.history) if record.disclosure.of(side) != "exact")
    return _("Numbers hidden: {sides}", sides=", ".join(sides))


def ask(form: Form, record: Record) -> None:
    options = [Option(level, _(label)) for level, label in LABELS.items()]
    legend = tag("legend", _("What the players see"))
    with form.box("fieldset.sk-group.sk-disclosure", legend, data_key="disclosure"):
        for side in sides_in(record.history):
            form.values[field(side)] = record.disclosure.of(side)
            form.choice(field(side), side, options)
        if record.disclosure.hides:
            form.add(note(_("Conditions still show, and players can work back from their losses.")))
