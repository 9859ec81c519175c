"""The Players tab: what they see, and the three ways that it reaches them."""

from typing import TYPE_CHECKING

from sarkad.core.catalogue import _
from sarkad.core.sides import sides_of
from sarkad_widgets.kit.controls import button, copy_button
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.table.players import address, disclosing, offers, proposals
from sarkad_widgets.table.setup import party
from sarkad_widgets.table.turn import tactic as crowd

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


def proposed(table: "Table") -> Content:
    liaison, record = table.liaison, table.keeper.open_record
    at_turn = table.state.page == "turn"
    return offers.show(record, liaison.said, liaison.fields, liaison.hasty, at_turn)


def ask_defence_button(table: "Table") -> Content:
    """Tells players of the attack in the form. A second press takes it back."""
    record = table.keeper.open_record
    if record.fight.over or crowd.awaited(record) or table.state.screen.kind != "turn":
        return None
    reading = proposals.read(record, table.liaison.fields)
    if not reading.attack:
        return None
    if reading.attack == proposals.declared(record, table.liaison.said)[1]:
        return button(_("Defence asked ✓"), "withdraw", title=_("Take it back"))
    return button(_("Ask for the defence"), "declare", record.played)


def _live(table: "Table") -> Content:
    if table.page is None:
        return note(_("JupyterLab has no players' page. Pasted replies still work."))
    if not table.liaison.sharing:
        return (
            note(_("On a second screen, or on their phones.")),
            tag("div.sk-halves", button(_("Show this fight to the players"), "share")),
        )
    stop = button(_("Stop showing it"), "unshare", style="sk-quiet")
    return (
        tag("div.sk-on-show", tag("p", _("This fight is on show."), tabindex=-1), stop),
        [
            tag("div", data_players=way, data_system=table.SYSTEM, data_key=way)
            for way in ("window", "phones")
        ],
    )


def _attack(table: "Table") -> Content:
    """What the post and the link say is coming, or could say."""
    record = table.keeper.open_record
    ready, attack = proposals.declared(record, table.liaison.said)
    asking = ask_defence_button(table)
    if attack:
        text = _("Players are told: {attack}", attack=crowd.told(ready, attack))
    elif asking and (reading := proposals.read(record, table.liaison.fields)).attack:
        text = _("In your form: {attack}", attack=crowd.told(reading.record, reading.attack))
    else:
        return None
    return tag("div.sk-on-show", note(text), asking, data_key="attack")


def _by_post(form: Form, table: "Table") -> None:
    form.add(_attack(table))
    if link := address.link(table):
        label = _("Link to this moment")
        box = tag("textarea", "\n", link, readonly=True, rows=1, wrap="off", aria_label=label)
        copy = copy_button(_("Copy the link"))
        form.add(tag("div.sk-link", box, copy, data_link=True, data_key="link"))
    address.ask(form, table)
    if table.fight.over:
        return
    form.lines("reply", _("Paste a player's reply, whole"))
    if refusal := table.liaison.refusal:
        form.add(tag("div.sk-refusal", alert(refusal), tabindex=-1, data_key="refusal"))
    form.add(tag("div.sk-halves", button(_("Fill in the turn"), "reply"), data_key="read"))


def show(form: Form, table: "Table") -> None:
    record = table.keeper.open_record
    party.ask(form, sides_of(record.fight.fighters), record.party)
    disclosing.ask(form, record)
    with form.box("section.sk-stack", tag("h3", _("Live")), data_key="live"):
        form.add(_live(table))
    with form.box("section.sk-stack", tag("h3", _("By post")), data_key="post"):
        _by_post(form, table)
