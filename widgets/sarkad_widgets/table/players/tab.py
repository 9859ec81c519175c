"""The Players tab: what they see, and the three ways that it reaches them."""

from sarkad.core.catalogue import _
from sarkad.core.sides import sides_of
from sarkad_widgets.kit.controls import button, copy_button
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import Fields
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.players import address, declaring, disclosing
from sarkad_widgets.table.players.sharing import Sharing
from sarkad_widgets.table.setup import party
from sarkad_widgets.table.turn import flow

KEYWORDS: Fields = dict.fromkeys(("reply", "address", "keep_hide"))


def _live(table: Context) -> Content:
    if table.panel.page is None:
        return note(_("JupyterLab has no players' page. Pasted replies still work."))
    if not table.own(Sharing).is_on:
        return (
            note(_("On a second screen, or on their phones.")),
            tag("div.sk-halves", button(_("Show this fight to the players"), "share")),
        )
    stop = button(_("Stop showing it"), "unshare", style="sk-quiet")
    return (
        tag("div.sk-on-show", tag("p", _("This fight is on show."), tabindex=-1), stop),
        [
            tag("div", data_players=way, data_system=table.game.key, data_key=way)
            for way in ("window", "phones")
        ],
    )


@pressed("players")
def on_share(table: Context, _value: str) -> None:
    table.own(Sharing).share(table.record.id)
    table.panel.focus(".sk-on-show p")


@pressed("players")
def on_unshare(table: Context, _value: str) -> None:
    table.own(Sharing).share("")
    table.panel.focus("[data-press=share]")


def _by_post(form: Form, table: Context) -> None:
    form.add(declaring.show(table))
    if link := address.link(table):
        label = _("Link to this moment")
        box = tag("textarea", "\n", link, readonly=True, rows=1, wrap="off", aria_label=label)
        copy = copy_button(_("Copy the link"))
        form.add(tag("div.sk-link", box, copy, data_link=True, data_key="link"))
    address.ask(form, table)
    if table.fight.over:
        return
    form.lines("reply", _("Paste a player's reply, whole"))
    form.add(table.own(Sharing).refusal("refusal"))
    form.add(tag("div.sk-halves", button(_("Fill in the turn"), "reply"), data_key="read"))


@pressed("players")
def on_reply(table: Context, _value: str) -> None:
    sharing = table.own(Sharing)
    with sharing.refusing_beside("refusal"):
        sharing.hear(table.values.get("reply", ""))
        table.values.pop("reply", None)
        table.state.tab = "fight"
        if table.state.page != "turn":
            table.panel.notice = note(_("The reply is kept: you will find it with the turn."))
        flow.focus(table)


def show(form: Form, table: Context) -> None:
    record = table.record
    party.ask(form, sides_of(record.fight.fighters), record.party)
    disclosing.ask(form, record)
    with form.box("section.sk-stack", tag("h3", _("Live")), data_key="live"):
        form.add(_live(table))
    with form.box("section.sk-stack", tag("h3", _("By post")), data_key="post"):
        _by_post(form, table)
