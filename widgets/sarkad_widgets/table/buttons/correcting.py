"""The buttons that correct an earlier turn."""

from typing import TYPE_CHECKING

from sarkad import replay
from sarkad.core.catalogue import _
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.results import note
from sarkad_widgets.table import state as moves
from sarkad_widgets.table.buttons import only_on
from sarkad_widgets.table.log import correcting
from sarkad_widgets.table.state import Screen

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


def on_correct(table: "Table", number: str) -> None:
    record, place = table.keeper.open_record, int(number)
    if 0 < place < record.played and replay.correctable(record.entries[place]):
        fields = correcting.fields_of(record, place)
        table.move(moves.Show("fight"), Screen())
        table.ask(Screen("correct", place=place))
        table.values = fields


@only_on("correct")
def on_preview(table: "Table", _value: str) -> None:
    table.move(moves.Answer({}))
    table.focus(".sk-question")


@only_on("correct")
def on_amend(table: "Table", _value: str) -> None:
    record, state = table.keeper.open_record, table.state
    form = Form(table.uid, table.values, table.presets)
    if correction := correcting.outcome(form, record, state.screen.place, state.answers):
        table.keeper.keep(correction.record)
        table.follow(Screen(), moves.Back())
        stopped = correcting.stop_text(record, correction.stop) if correction.stop else ""
        table.notice = note(" ".join([_("Corrected. Undo takes it back."), stopped]).strip())
