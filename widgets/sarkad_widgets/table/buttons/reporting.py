"""The choices and the buttons of a report."""

from dataclasses import replace
from typing import TYPE_CHECKING

from sarkad import SarkadError
from sarkad.record import Record, Reporting
from sarkad_widgets.table.players import address, disclosing
from sarkad_widgets.table.report import tab as report_form

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


def owns(name: str) -> bool:
    return name in (*report_form.SETTINGS, "part") or name.startswith(disclosing.PREFIX)


def changed(table: "Table", record: Record, name: str) -> None:
    if name == "part":
        table.values[report_form.PART_OF] = report_form.subject(record, table.values)
    elif name in report_form.SETTINGS:
        reporting = report_form.restyled(record.reporting, {name: table.values.pop(name)})
        table.keeper.keep(replace(record, reporting=reporting))
    else:
        table.keeper.keep(disclosing.chosen(record, name, table.values.pop(name)))


def begun(table: "Table", record: Record) -> Record:
    """A new fight is reported like the last, from its first post on."""
    scope = report_form.restyled(Reporting(), table.presets).scope
    record = replace(record, reporting=table.state.reporting._replace(scope=scope))
    if side := table.presets.get("keep_hide"):
        record = disclosing.chosen(record, disclosing.field(side), "nothing")
    return record


def on_posted(table: "Table", played: str) -> None:
    # A late press must not mark turns that were not in the text.
    if int(played) == (record := table.keeper.open_record).played:
        table.keeper.keep(record.posted())
        table.values[report_form.POSTED_WITH] = report_form.awaited_attack(table)[1]


def on_announced(table: "Table", _value: str) -> None:
    table.values.pop(report_form.POSTED_WITH, None)


def on_unposted(table: "Table", end: str) -> None:
    if (record := table.keeper.open_record).posts[-1:] == (int(end),):
        table.keeper.keep(replace(record, posts=record.posts[:-1]))
        table.focus("[data-copied]")


def on_keep_address(table: "Table", _value: str) -> None:
    # A second tap finds the box gone, and must not forget the address.
    if (typed := table.values.get(address.FIELD)) is None:
        return
    try:
        table.save(address.written(typed))
    except SarkadError as error:
        table.liaison.wrong_address = str(error)
        table.focus(".sk-refusal")
        return
    del table.values[address.FIELD]
    table.focus("[data-key=address-kept] summary", "[name=address]")
