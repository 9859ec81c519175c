"""The buttons that play the arbiter's creatures."""

from dataclasses import replace
from typing import TYPE_CHECKING

from sarkad_widgets.table.buttons import only_on, playing
from sarkad_widgets.table.turn import tactic as crowd

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


@only_on("turn")
def on_crowd(table: "Table", played: str) -> None:
    record = table.keeper.open_record
    # A late press names a turn that has already been played.
    if int(played) == table.staged.played:
        record = replace(record, crowd=record.crowd._replace(playing=True))
        table.keeper.keep(crowd.play_on(record, table.state.apart, follows=False))
        table.follow()
        playing.on_back(table, "")


@only_on("turn")
def on_defend(table: "Table", picked: str) -> None:
    defence, item, played = picked.split(":")
    if int(played) == table.staged.played:
        table.values |= {"defence": defence, "block_with": item}
        playing.on_play(table, played)


@only_on("turn")
def on_by_hand(table: "Table", _value: str) -> None:
    record = table.keeper.open_record
    if turn := crowd.awaited(record):
        attack = turn.defences[0]
        table.values |= {"kind": attack.kind, "location": attack.location}
        table.values["target"] = str(attack.target)
    table.keeper.keep(crowd.by_hand(record))
    table.focus(".sk-whose")
