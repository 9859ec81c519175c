"""The buttons that add, change and remove a turn's narration."""

from typing import TYPE_CHECKING

from sarkad_widgets.table import state as moves
from sarkad_widgets.table.log import narration

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


def on_narrate(table: "Table", key: str) -> None:
    record = table.keeper.open_record
    if (place := narration.place_of(record, key)) is None:
        return
    if table.state.page != "report":
        table.move(moves.Show("log"))
    table.values[narration.OPEN] = key
    table.values.setdefault(narration.field(key), record.entries[place].narration)
    table.focus(".sk-narrating textarea")


def on_keep_narration(table: "Table", key: str) -> None:
    record, text = table.keeper.open_record, table.values.get(narration.field(key))
    if text is not None and (place := narration.place_of(record, key)) is not None:
        table.keeper.keep(record.narrated(place, text))
        on_drop_narration(table, key)


def on_drop_narration(table: "Table", key: str) -> None:
    table.values.pop(narration.OPEN, None)
    table.values.pop(narration.field(key), None)
    table.focus(f'[data-entry="{key}"] summary', "[data-press=narrate]")
