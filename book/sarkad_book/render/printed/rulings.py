"""The rulings in force and the house numbers, as a booklet sets them."""

from collections.abc import Iterable

from bs4 import BeautifulSoup

from sarkad import Rulings, speaking
from sarkad.core.catalogue import _, language
from sarkad.text.numbers import MEANINGS, worded
from sarkad.text.rulings import IN_BOTH_GAMES, RULINGS, Ruling
from sarkad.text.typography import typeset
from sarkad_book.render import prose, sections
from sarkad_book.render.booklets import Booklet
from sarkad_widgets import settings
from sarkad_widgets.kit import results
from sarkad_widgets.kit.html import Content, join, tag


def _ruling(ruling: Ruling, in_force: Rulings) -> Content:
    """Every reading is there, for `booklet.js` to show the one that the reader's table chose."""
    readings = [
        tag("em", " ", _(text), data_reading=value, hidden=value != getattr(in_force, ruling.id))
        for value, text in ruling.options.items()
    ]
    return tag(
        "p",
        tag("b", _(ruling.title), "."),
        " ",
        worded(ruling.statement, in_force.numbers),
        readings,
        [" ", tag("span.sk-badge", _("your table"), hidden=True)] if readings else None,
        None
        if ruling.id in RULINGS
        else [" ", tag("span.sk-badge", _("house ruling"), lang=language())],
        id=f"ruling-{ruling.id}",
        lang=ruling.lang or None,
        data_switch=ruling.id if readings else None,
    )


def _box(rulings: Iterable[Ruling], in_force: Rulings, title: str) -> Content:
    lines = [_ruling(each, in_force) for each in rulings]
    return lines and tag("div.in-force", tag("p.sk-kicker", title), lines, role="note")


def remove_folded(text: BeautifulSoup, lang: str) -> None:
    """Take out the screen's rulings. One that an author wrote by hand stays."""
    with speaking(lang):
        titles = [typeset(_(ruling.title), lang) for ruling in RULINGS.values()]
    for box in text.select(".sk-ruling"):
        if box.has_attr("data-ruling") or any(title in box.get_text() for title in titles):
            box.extract()


def set_under_rules(text: BeautifulSoup, booklet: Booklet, in_force: Rulings) -> None:
    entries = settings.current().ruling_entries.values()
    for rule, heading in sections.rule_headings(text).items():
        own = (ruling for ruling in entries if ruling.rule == rule)
        if box := _box(own, in_force, _("Rulings on {rule}", rule=rule)):
            boxed = prose.polish(join(tag("div", box, lang=booklet.lang)), booklet.lang)
            sections.section(heading)[-1].insert_after(boxed)


def shared(booklet: Booklet, in_force: Rulings) -> BeautifulSoup:
    """Those that hold for this game, though their rule is in the other's booklet."""
    entries = settings.current().ruling_entries
    rulings = (entries[key] for key in IN_BOTH_GAMES if not booklet.has(entries[key].rule))
    return prose.polish(join(_box(rulings, in_force, _("Rulings for both games"))), booklet.lang)


def house_numbers(booklet: Booklet, in_force: Rulings) -> BeautifulSoup | None:
    rows = [
        (_(MEANINGS[key]), before, after, rule)
        for key, rule, before, after in in_force.numbers.differences()
        if booklet.has(rule)
    ]
    if not rows:
        return None
    page = (
        tag("h1", _("House rules")),
        tag("p", _("This book changes some numbers of the original rules.")),
        results.table([_("Number"), _("Original"), _("In this book"), _("Rule")], rows),
    )
    return prose.polish(join(page), booklet.lang)
