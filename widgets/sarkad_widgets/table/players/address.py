"""Where the book is published: the address that a players' link starts with."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from sarkad import players
from sarkad.core.catalogue import _
from sarkad.players.addresses import book_address
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import alert, note

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table

KEY = "published"
VERSION = 1
FIELD = "address"


def given(store: Mapping[str, str]) -> str:
    """By the arbiter, once for both tables. One that cannot be read is asked for again."""
    with suppress(LookupError, ValueError, TypeError, AttributeError, RecursionError):
        if (kept := json.loads(store[KEY]))["version"] == VERSION:
            return book_address(kept["address"])
    return ""


def written(typed: str) -> Changes:
    """An empty box forgets the address."""
    if not typed.strip():
        return {KEY: None}
    return {KEY: json.dumps({"version": VERSION, "address": book_address(typed)})}


def _own(table: "Table") -> str:
    """This page's book, if players can reach it."""
    with suppress(ValueError):
        return book_address(table.page or "")
    return ""


def link(table: "Table") -> str:
    """To this moment of the fight. There is none that players could not open."""
    if not (book := given(table.store) or _own(table)):
        return ""
    return f"{book}{table.lang}/players.html#m={players.link_fragment(table.liaison.view())}"


def ask(form: Form, table: "Table") -> None:
    """Nothing, on a published book that was given no other address."""
    if kept := given(table.store):
        with form.fold(_("Links lead to {address}", address=kept), "address-kept"):
            _ask_box(form, table, kept)
    elif not _own(table):
        why = _(
            "There is no link: this book is open at a local address, which your players cannot "
            "reach. Give the address where it is published, once."
        )
        with form.box("div.sk-stack", note(why), data_key="address-asked"):
            _ask_box(form, table, "")


def _ask_box(form: Form, table: "Table", kept: str) -> None:
    label = _("Address of the published book")
    form.field(FIELD, label, kept, str, inputmode="url", placeholder="https://…")
    if refusal := table.liaison.wrong_address:
        form.add(tag("div.sk-refusal", alert(refusal), tabindex=-1, data_key="wrong-address"))
    form.add(row(button(_("Keep this address"), "keep-address", data_default=True)))
