"""Telling players of the attack in the form, so that they can answer it."""

from sarkad.core.catalogue import _
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.players import proposals
from sarkad_widgets.table.players.sharing import Sharing
from sarkad_widgets.table.turn import tactic


def ask_button(table: Context) -> Content:
    """A second press takes it back."""
    record, sharing = table.record, table.own(Sharing)
    if record.fight.over or tactic.awaited(record) or table.state.screen.kind != "turn":
        return None
    if not (attack := proposals.read(record, sharing.fields).attack):
        return None
    if attack == proposals.declared(record, sharing.said)[1]:
        return button(_("Defence asked ✓"), "withdraw", title=_("Take it back"))
    return button(_("Ask for the defence"), "declare", record.played)


@pressed("turn", "players")
def on_declare(table: Context, played: str) -> None:
    record, sharing = table.record, table.own(Sharing)
    # A late press names a turn that has already been played.
    if int(played) == record.played and not record.fight.over:
        sharing.declare(proposals.read(record, sharing.fields).attack_fields)
        table.panel.focus("[data-press=withdraw]")


@pressed("turn", "players")
def on_withdraw(table: Context, _value: str) -> None:
    table.own(Sharing).declare({})
    table.panel.focus("[data-press=declare]")


def show(table: Context) -> Content:
    """What the post and the link say is coming, or could say."""
    sharing, asking = table.own(Sharing), ask_button(table)
    ready, attack = proposals.declared(table.record, sharing.said)
    if attack:
        text = _("Players are told: {attack}", attack=tactic.told(ready, attack))
    elif asking and (reading := proposals.read(table.record, sharing.fields)).attack:
        text = _("In your form: {attack}", attack=tactic.told(reading.record, reading.attack))
    else:
        return None
    return tag("div.sk-on-show", note(text), asking, data_key="attack")
