"""Mistakes in cells: as a kernel words them, and as a served page shows them in their place."""

from collections.abc import Mapping

from sarkad import SarkadError
from sarkad.core.catalogue import language
from sarkad_book.source.cells import Cell, is_code, source
from sarkad_widgets.kit.html import join, tag


class Worded:
    """What a kernel has already said in each language."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts

    def __str__(self) -> str:
        return self.texts[language()]


def show_in(cell: Cell, error: SarkadError) -> None:
    """In place of a code cell's outputs, or below prose, whose headings the book still needs."""
    message, _, line = str(error).partition("\n")
    code = tag("pre", line.strip()) if line else None
    html = str(join(tag("div.sk-mistake", tag("p", message), code, role="alert")))
    if is_code(cell):
        shown = {"output_type": "display_data", "data": {"text/html": html}, "metadata": {}}
        cell["outputs"] = [shown]
    else:
        cell["source"] = f"{source(cell)}\n\n{html}"
