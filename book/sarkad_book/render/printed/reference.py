"""The quick reference under every reading, for `booklet.js` to show the reader's."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import product

from bs4 import BeautifulSoup
from bs4.element import Tag

from sarkad import SWITCHES, Rulings
from sarkad.core.catalogue import language
from sarkad.text.typography import typeset
from sarkad_widgets.kit.html import join, tag
from sarkad_widgets.learning.reference import sections


def _cells(game: str, rulings: Rulings) -> list[str]:
    tables = (table for group in sections(game, rulings) for table in group.values())
    return [str(cell) for table in tables for row in table.rows for cell in row]


def _readings(in_force: Rulings, switches: list[str]) -> Iterator[tuple[str, Rulings]]:
    for values in product(*(SWITCHES[switch] for switch in switches)):
        chosen = dict(zip(switches, values, strict=True))
        yield " ".join(values), replace(in_force, **chosen)  # type: ignore[arg-type]


def _vary(cell: Tag, place: int, cells: Callable[[Rulings], list[str]], in_force: Rulings) -> None:
    def text(rulings: Rulings) -> str:
        return cells(rulings)[place]

    switches = [
        switch
        for switch in SWITCHES
        if any(text(other) != text(in_force) for _name, other in _readings(in_force, [switch]))
    ]
    if switches:
        spans = [
            tag("span", typeset(text(each), language()), data_reading=name, hidden=each != in_force)
            for name, each in _readings(in_force, switches)
        ]
        cell.clear()
        cell.append(BeautifulSoup(join(spans), "html.parser"))
        cell["data-switch"] = " ".join(switches)


def add_readings(sheet: Tag, in_force: Rulings) -> None:
    """Give each cell that depends on some switches its text for each way to set them."""
    cells = cache(partial(_cells, str(sheet["data-game"])))
    for place, cell in enumerate(sheet.select("tbody td")):
        _vary(cell, place, cells, in_force)
