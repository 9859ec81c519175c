"""The buttons that show the fight to players, and take in their replies."""

from typing import TYPE_CHECKING

from sarkad import SarkadError
from sarkad.core.catalogue import _
from sarkad_widgets.kit.results import note
from sarkad_widgets.table import state as moves
from sarkad_widgets.table.buttons import only_on, playing
from sarkad_widgets.table.players import proposals
from sarkad_widgets.table.turn import tactic as crowd

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


@only_on("players")
def on_share(table: "Table", _value: str) -> None:
    table.liaison.share(table.keeper.open_record.id)
    table.focus(".sk-on-show p")


@only_on("players")
def on_unshare(table: "Table", _value: str) -> None:
    table.liaison.share("")
    table.focus("[data-press=share]")


@only_on("turn", "players")
def on_declare(table: "Table", played: str) -> None:
    record = table.keeper.open_record
    # A late press names a turn that has already been played.
    if int(played) == record.played and not record.fight.over:
        table.liaison.declare(proposals.read(record, table.liaison.fields).attack_fields)
        table.focus("[data-press=withdraw]")


@only_on("turn", "players")
def on_withdraw(table: "Table", _value: str) -> None:
    table.liaison.declare({})
    table.focus("[data-press=declare]")


@only_on("players")
def on_reply(table: "Table", _value: str) -> None:
    try:
        table.liaison.hear(table.values.get("reply", ""))
    except SarkadError as error:
        # Beside the text, which is kept: the top of the panel is out of sight.
        table.liaison.refusal = str(error)
        table.focus(".sk-refusal")
        return
    table.values.pop("reply", None)
    table.move(moves.Show("fight"))
    if table.state.page != "turn":
        table.notice = note(_("The reply is kept: you will find it with the turn."))
    table.focus(".sk-question", ".sk-whose")


@only_on("turn")
def on_use_proposal(table: "Table", _value: str) -> None:
    if table.liaison.said.action and crowd.awaited(table.keeper.open_record):
        table.keeper.keep(crowd.by_hand(table.keeper.open_record))
    playing.on_back(table, "")
    table.move(moves.Fill(proposals.unheard(table.liaison.fields)))
    table.liaison.fill(hold=False)
