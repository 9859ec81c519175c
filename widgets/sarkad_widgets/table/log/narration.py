"""The box in which the arbiter tells a turn in their own words."""

import zlib

from sarkad.core.catalogue import _
from sarkad.log import Entry
from sarkad.record import Record
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.table.context import Context, pressed

OPEN = "narrating"  # holds the key of the turn whose box is open


def key(place: int, entry: Entry) -> str:
    """It outlasts a correction, and does not fit another turn that is played in that place."""
    return f"{place}-{zlib.crc32(f'{entry.round}/{entry.actor}'.encode()):x}"


def place_of(record: Record, key_: str) -> int | None:
    place = int(key_.partition("-")[0])
    return place if place < record.played and key(place, record.entries[place]) == key_ else None


def field(key_: str) -> str:
    """Each turn has its own, so that opening another erases nothing."""
    return f"narration_{key_}"


def offer(record: Record, place: int) -> Content:
    entry = record.entries[place]
    label = _("Edit the narration") if entry.narration else _("Add narration")
    return button(label, "narrate", key(place, entry))


@pressed()
def on_narrate(table: Context, key_: str) -> None:
    if (place := place_of(table.record, key_)) is None:
        return
    if table.state.page != "report":
        table.state.tab = "log"
    table.values[OPEN] = key_
    table.values.setdefault(field(key_), table.record.entries[place].narration)
    table.panel.focus(".sk-narrating textarea")


def ask(form: Form, record: Record) -> bool:
    """Draw the open box, if there is one."""
    if not (key_ := form.values.get(OPEN)):
        return False
    place, name = place_of(record, key_), field(key_)
    entry = None if place is None else record.entries[place]
    id_, text = f"{form.uid}-narration", form.values.get(name, "")
    # HTML drops the line break that follows <textarea>.
    box = tag("textarea", "\n", text, id=id_, name=name, rows=7)
    gone = _("That turn is no longer in the log. Redo it, or copy your text before you cancel.")
    parts = (
        tag("p", tag("b", record.secrets.sentence(entry))) if entry else alert(gone),
        tag("div.sk-field", tag("label", _("Narration"), for_=id_), box, data_key=name),
        note(_("Players read it as it is, numbers included. Empty the box to remove it.")),
        row(
            button(_("Save"), "keep-narration", key_, "sk-primary", disabled=not entry),
            button(_("Cancel"), "drop-narration", key_),
        ),
    )
    form.add(tag("div.sk-fields.sk-narrating", parts, data_key=OPEN))
    return True


@pressed()
def on_keep_narration(table: Context, key_: str) -> None:
    record, text = table.record, table.values.get(field(key_))
    if text is not None and (place := place_of(record, key_)) is not None:
        table.open_fight.keep(record.narrated(place, text))
        on_drop_narration(table, key_)


@pressed()
def on_drop_narration(table: Context, key_: str) -> None:
    table.values.pop(OPEN, None)
    table.values.pop(field(key_), None)
    table.panel.focus(f'[data-entry="{key_}"] summary', "[data-press=narrate]")
