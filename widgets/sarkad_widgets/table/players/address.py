"""Where the book is published: the address that a players' link starts with."""

from contextlib import suppress

from sarkad import players
from sarkad.core.catalogue import _
from sarkad.data.codec import Format
from sarkad.players.addresses import book_address
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.results import note
from sarkad_widgets.storage.stored import SETTING, Slot
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.players.sharing import Sharing

FIELD = "address"
# Given by the arbiter, once for both tables. One that cannot be read is asked for again.
PUBLISHED = Slot[str](
    "published",
    Format(SETTING, 1, lambda kept: book_address(kept["address"]), lambda at: {"address": at}),
    "",
)


def _own(table: Context) -> str:
    """This page's book, if players can reach it."""
    with suppress(ValueError):
        return book_address(table.panel.page or "")
    return ""


def link(table: Context) -> str:
    """To this moment of the fight. There is none that players could not open."""
    if not (book := PUBLISHED.get(table.panel.store) or _own(table)):
        return ""
    fragment = players.link_fragment(table.own(Sharing).view())
    return f"{book}{table.panel.lang}/players.html#m={fragment}"


def ask(form: Form, table: Context) -> None:
    """Nothing, on a published book that was given no other address."""
    if kept := PUBLISHED.get(table.panel.store):
        with form.fold(_("Links lead to {address}", address=kept), "address-kept"):
            _ask_box(form, table, kept)
    elif not _own(table):
        why = _(
            "There is no link: this book is open at a local address, which your players cannot "
            "reach. Give the address where it is published, once."
        )
        with form.box("div.sk-stack", note(why), data_key="address-asked"):
            _ask_box(form, table, "")


def _ask_box(form: Form, table: Context, kept: str) -> None:
    label = _("Address of the published book")
    form.field(FIELD, label, kept, str, inputmode="url", placeholder="https://…")
    form.add(table.own(Sharing).refusal("wrong-address"))
    form.add(row(button(_("Keep this address"), "keep-address", data_default=True)))


@pressed()
def on_keep_address(table: Context, _value: str) -> None:
    """An empty box forgets the address. A second tap finds the box gone, and must not."""
    if (typed := table.values.get(FIELD)) is None:
        return
    with table.own(Sharing).refusing_beside("wrong-address"):
        table.panel.save(PUBLISHED.write(typed.strip() and book_address(typed)))
        del table.values[FIELD]
        table.panel.focus("[data-key=address-kept] summary", "[name=address]")
