"""Mistakes in cells: listed all together by a command, or shown in their place on a served page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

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


class Mistakes(SarkadError):
    """Several refusals, one below the other."""

    def __init__(self, errors: Iterable[SarkadError]) -> None:
        self.errors = [each for error in errors for each in getattr(error, "errors", [error])]
        super().__init__(self.errors)

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))


def refuse(errors: Sequence[SarkadError]) -> None:
    if errors:
        raise Mistakes(errors)


@contextmanager
def noting(errors: list[SarkadError]) -> Iterator[None]:
    """Carry on after the block's refusal, so that one run can list them all."""
    try:
        yield
    except SarkadError as error:
        errors.append(error)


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
