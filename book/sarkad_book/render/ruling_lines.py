"""A ruling's box as one line, which opens to its reason and its switch (`assets/rulings.js`)."""

from collections.abc import Mapping

from bs4 import BeautifulSoup
from bs4.element import Tag

from sarkad import Rulings
from sarkad.core.catalogue import _, language
from sarkad.text.numbers import worded
from sarkad.text.rulings import RULINGS, Ruling
from sarkad.text.rulings.gists import GISTS
from sarkad.text.typography import typeset
from sarkad_book.render import prose, sections
from sarkad_widgets import settings, show
from sarkad_widgets.kit import edition
from sarkad_widgets.kit.html import Content, join, tag


def _parsed(html: Content) -> BeautifulSoup:
    return BeautifulSoup(join(html), "html.parser")


def _set(text: str) -> str:
    return typeset(text, language())


def _reading(ruling: Ruling, defaults: Rulings) -> str:
    if ruling.options:
        return _(ruling.options[getattr(defaults, ruling.id)])
    # The gist of a statement that the book has reworded may no longer be true.
    reworded = settings.reword(ruling.statement)
    return worded(
        ruling.statement if reworded else GISTS.get(ruling.id, ruling.statement), defaults.numbers
    )


def _line(ruling: Ruling, defaults: Rulings, numbered: bool) -> Content:
    departs = ruling.options and getattr(defaults, ruling.id) != next(iter(ruling.options))
    kind = _("Ruling") if ruling.id in RULINGS else _("House ruling")
    return tag(
        "summary",
        tag(
            "span",
            tag("span.sk-kicker", f"{ruling.rule} · " if numbered else None, kind),
            " ",
            tag("span.reading", _set(_reading(ruling, defaults)), lang=ruling.lang or None),
            " ",
            tag("span.sk-badge", _("your table's choice"), hidden=not departs),
        ),
    )


def _switch(ruling: Ruling, defaults: Rulings, name: str) -> Content:
    """Disabled until a script is there to keep the choice."""
    options = [
        tag(
            "label",
            tag(
                "input",
                type="radio",
                name=name,
                value=value,
                checked=value == getattr(defaults, ruling.id),
                autocomplete="off",
            ),
            tag(
                "span",
                tag("span.reading", _set(_(text))),
                " ",
                None if place else tag("span.sk-badge", _("the book's choice")),
            ),
        )
        for place, (value, text) in enumerate(ruling.options.items())
    ]
    follow = _("The calculators follow your choice. The worked examples keep the book's.")
    unsaved = _("This browser's storage is full or blocked, so your choice could not be kept.")
    return tag(
        "fieldset",
        tag("legend", _("Set it for your table")),
        options,
        tag("p.sk-alert", unsaved, role="alert", hidden=True),
        tag("p.sk-note", follow),
        data_switch=ruling.id,
        disabled=True,
    )


def _fold(box: Tag, ruling: Ruling, defaults: Rulings, anchor: str) -> None:
    listed = box.has_attr("id")  # among all the rulings, away from its rule
    box.name, box.attrs = "details", {"class": box["class"], "id": anchor}
    # A house ruling has no gist: its line is its statement.
    statement = "" if ruling.id in RULINGS else ", .sk-ruling-title + p"
    for said_again in box.select(f".sk-kicker, a[href*='#switch-']{statement}"):
        said_again.extract()
    if ruling.options and box.ul:
        box.ul.extract()
        box.append(_parsed(_switch(ruling, defaults, anchor)))
    box.insert(0, _parsed(_line(ruling, defaults, listed)))


def add_missing(soup: BeautifulSoup, rules: Mapping[str, str]) -> None:
    """Set under its rule each ruling that the book adds, if no cell has shown it on this page."""
    headings = sections.rule_headings(soup)
    shown = {box["data-ruling"] for box in soup.select("[data-ruling]")}
    for key, ruling in settings.current().additions.rulings.items():
        if ruling.rule in headings and key not in shown:
            section = sections.section(headings[ruling.rule])
            boxes = [block for block in section if block.css.match(".sk-ruling")]
            with edition.running(language()):
                box = prose.polish(show.rulings(key).html, language(), rules=rules)
            (boxes or section)[-1].insert_after(box)


def fold(soup: BeautifulSoup, defaults: Rulings) -> None:
    """A standard box says which ruling it is only by its title. One that is unknown stays whole."""
    entries = settings.current().ruling_entries
    titled = {_set(_(ruling.title)): key for key, ruling in RULINGS.items()}
    taken = {heading["id"] for heading in soup.select("h2[id], h3[id]")}
    for box in soup.select("div.sk-ruling"):
        key = box.get("data-ruling") or (box.b and titled.get(box.b.get_text()))
        if ruling := entries.get(str(key)):
            anchor = f"ruling-{ruling.id}"
            while anchor in taken:
                anchor += "-2"
            taken.add(anchor)
            _fold(box, ruling, defaults, anchor)
