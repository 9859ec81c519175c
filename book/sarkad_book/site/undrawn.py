"""What Jupyter draws and a page does not, for the build to name."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bs4 import BeautifulSoup

from sarkad.core.catalogue import _
from sarkad_book.render import outputs
from sarkad_book.source import markup
from sarkad_book.source.cells import WIDGET, Cell, saved_outputs, source
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.hiding import visible


def _in_html(html: str) -> Iterator[str]:
    if not re.search("<math|bad-maths|language-mermaid", html):
        return
    soup = BeautifulSoup(html, "html.parser")
    yield from (formula.text for formula in soup.select(".bad-maths"))
    # The converter leaves a command that it does not know as it was typed.
    yield from (word.text for word in soup.select("mi") if re.match(r"\\[A-Za-z]", word.text))
    yield from ("mermaid" for _diagram in soup.select(".language-mermaid"))


def undrawn(cell: Cell) -> Iterator[str]:
    if cell["cell_type"] == "markdown":
        yield from _in_html(visible(markup.markdown(source(cell))))
    for output in cell.get("outputs", ()):
        for shown in (output, *saved_outputs(output)):
            kinds = shown.get("data", {}).keys() - {"text/plain"}
            if kinds.isdisjoint({WIDGET, *outputs.DRAWN}):
                yield from sorted(kinds)
            yield from _in_html(str(outputs.output(shown)))


def warnings(chapters: Mapping[Chapter, Sequence[Cell]]) -> Iterator[str]:
    for chapter, cells in chapters.items():
        for number, cell in enumerate(cells, 1):
            for what in dict.fromkeys(undrawn(cell)):
                place = chapter.place(number)
                yield _(
                    "Warning: {place} holds “{what}”, which the book cannot draw.",
                    place=place,
                    what=what,
                )
