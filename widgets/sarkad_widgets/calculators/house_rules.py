"""Where a book departs from the original rules."""

from typing import ClassVar

from sarkad import SWITCHES
from sarkad.core.catalogue import N_, _
from sarkad.text.numbers import MEANINGS, worded
from sarkad_widgets import settings
from sarkad_widgets.forms import marks
from sarkad_widgets.kit import results
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.panel import Panel


def _criteria() -> Content:
    criteria = settings.current().criteria
    return (tag("h2", _("The criteria of the grade")), marks.table(criteria)) if criteria else None


def _added_rulings() -> Content:
    book = settings.current()
    items = [
        tag(
            "li",
            tag("a", f"{ruling.rule} · ", _(ruling.title), href=f"rulings.html#ruling-{key}"),
            " — ",
            worded(ruling.statement, book.numbers),
            lang=ruling.lang or None,
        )
        for key, ruling in book.ruling_entries.items()
        if key in book.additions.rulings
    ]
    applies = _("The arbiter applies them. The calculators do not.")
    return items and (tag("h2", _("House rulings")), results.note(applies), tag("ul", items))


class HouseRules(Panel):
    """A panel, because only a page knows the rulings that its book was published with."""

    TITLE = N_("House rules")
    FIELDS: ClassVar = {}
    WATCHES = ()

    def title(self) -> str:
        """The house rules themselves then follow it on the page."""
        return _("Numbers and rulings") if settings.current().house else super().title()

    def view(self, form: Form) -> None:
        book, played = self.default_rulings, settings.current()
        numbers = [
            (_(MEANINGS[key]), before, after, rule)
            for key, rule, before, after in played.changed_numbers
        ]
        switches = []
        for key, (usual, *_others) in SWITCHES.items():
            if (own := getattr(book, key)) != usual and (ruling := played.ruling_entries.get(key)):
                readings = _(ruling.options[usual]), _(ruling.options[own])
                switches.append((_(ruling.title), *readings, ruling.rule))
        tables = (
            ([_("Number"), _("Original"), _("In this book"), _("Rule")], numbers),
            ([_("Ruling"), _("Usual reading"), _("In this book"), _("Rule")], switches),
        )
        same = tag("p", _("Nothing differs: this book uses the original rules' numbers."))
        if played.house:
            same = tag("p", _("This book keeps the original rules' numbers."))
        with form.box("div.sk-fields.sk-departures"):
            shown = [results.table(headings, rows) for headings, rows in tables if rows]
            added = [*filter(None, (_criteria(), _added_rulings()))]
            form.add((shown, added) if shown or added else same)
