"""The buttons that name, open, export and delete saved fights."""

from dataclasses import replace
from typing import TYPE_CHECKING

from sarkad.text.exports import log_csv
from sarkad_widgets.table import saved
from sarkad_widgets.table import state as moves

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


def on_rename(table: "Table", _value: str) -> None:
    record = table.keeper.open_record
    title = table.read(lambda form: saved.ask_title(form, table.shelf, record))
    table.keeper.keep(replace(record, title=title))
    table.values.pop("title", None)


def on_open(table: "Table", id_: str) -> None:
    table.keeper.open(id_)
    table.follow(moves.Show("fight"))


def on_import(table: "Table", content: bytes) -> None:
    table.keeper.open_file(content)
    table.follow(moves.Show("fight"))


def on_new(table: "Table", _value: str) -> None:
    table.keeper.close()
    table.follow(moves.Show("fight"))
    table.focus(".sk-tabs")


def on_deleting(table: "Table", id_: str) -> None:
    table.move(moves.AskToDelete(id_))


def on_delete(table: "Table", id_: str) -> None:
    table.keeper.delete(id_)
    table.liaison.forget(id_)
    table.follow(moves.AskToDelete(""), moves.Show("saved"))


def on_export(table: "Table", _value: str) -> None:
    table.keeper.export()


def on_csv(table: "Table", _value: str) -> None:
    table.download(table.keeper.file_name(".csv"), log_csv(table.keeper.open_record.history))
