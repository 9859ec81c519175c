"""The places of a page's widgets, each holding what it shows until Python is ready."""

import json
import re
from collections.abc import Sequence
from html import unescape

from bs4 import BeautifulSoup
from markupsafe import Markup

from sarkad.core.catalogue import _
from sarkad_book.render import outputs
from sarkad_book.render.folds import FOLDED, OPEN
from sarkad_book.source import markup
from sarkad_book.source.cells import (
    Cell,
    is_calculator,
    is_code,
    merged,
    saved_outputs,
    source,
    tags,
    views,
)
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.hiding import hides_code
from sarkad_book.source.widget_cells import stands_alone
from sarkad_widgets import settings
from sarkad_widgets.calculators.sharing import Shareable
from sarkad_widgets.kit.html import Content, join, tag
from sarkad_widgets.kit.results import without_links
from sarkad_widgets.pages.cells import run_calculator

_FORMULA = re.compile(r"\$\$?[^$<]+\$\$?")


def _fold_asked(cell: Cell) -> str | None:
    return next((each for each in tags(cell) if each in (OPEN, FOLDED)), None)


def _calculator(chapter: Chapter, cell: Cell, number: int, rank: int) -> Content:
    """The calculator with its opening example worked, or nothing if the cell is not just that."""
    uid = f"calculator-{number}"
    try:
        panel = run_calculator(source(cell), chapter.lang)
    except Exception:  # it ran in its notebook, so it needs its notebook
        return None
    panel.handle({"type": "open", "uid": uid, "page": ""})
    panel.close()
    return tag(
        "form.sk-panel",
        tag("fieldset", Markup(panel.html), disabled=True),
        id=uid,
        data_state="preview",
        data_code=str(rank),
        data_panel=type(panel).__name__,
        data_chapter=chapter.slug,
        data_calculator=isinstance(panel, Shareable),
        data_watches=" ".join(panel.WATCHES),
        data_source=source(cell),
        data_fold=_fold_asked(cell),
    )


def _widgets(cell: Cell, place: int, rank: int) -> Content:
    parts: list[Content] = []
    count = 0
    for output in merged(cell["outputs"]):
        if output not in views(cell):
            parts.append(outputs.output(output))
            continue
        saved = map(outputs.output, saved_outputs(output))
        where = {"data_cell": str(place), "data_code": str(rank), "data_view": str(count)}
        parts.append(tag("div.sk-widget", saved, data_state="preview", **where))
        count += 1
    if _fold_asked(cell) == FOLDED:
        return tag("div", parts, id=f"widgets-{place}", data_fold=FOLDED)
    return parts


def _formulas(cells: Sequence[Cell]) -> dict[str, str]:
    """The maths in the widgets' labels, drawn ahead: a page has no TeX engine."""
    saved = (
        "".join(output.get("data", {}).get("text/html", ""))
        for cell in cells
        for view in views(cell)
        for output in saved_outputs(view)
    )
    found = (tex for html in saved for tex in _FORMULA.findall(html))
    return {unescape(tex): _inline(unescape(tex)) for tex in found}


def _inline(tex: str) -> str:
    return "".join(map(str, BeautifulSoup(markup.markdown(tex), "html.parser").select("math")))


def _notebook(chapter: Chapter, cells: Sequence[Cell], code: list[tuple[int, str]]) -> Content:
    """What the widgets' scripts need to know. Only a page that has this loads them."""
    words = {
        "value": _("Value"),
        "failed": _("This part of the page could not start."),
        "play": _("Play or pause"),
        "pause": _("Play or pause"),
        "stop": _("Stop"),
        "retweet": _("Repeat"),
    }
    return tag(
        "div",
        id="notebook",
        hidden=True,
        data_name=chapter.slug,
        data_words=json.dumps(words),
        data_formulas=json.dumps(_formulas(cells)),
        data_run=json.dumps({"cells": code, "lang": chapter.lang}),
    )


def fill(soup: BeautifulSoup, chapter: Chapter, cells: Sequence[Cell]) -> None:
    """Replace the empty `form` that stands for each cell with a widget."""
    empty = iter([form for form in soup.select("form") if not form.attrs and not form.contents])
    code = [(index, cell) for index, cell in enumerate(cells) if is_code(cell)]
    shared, number = [], 0
    for rank, (index, cell) in enumerate(code):
        alone = None
        if is_calculator(cell):
            if stands_alone(cells, index):
                alone = _calculator(chapter, cell, number + 1, rank)
            html = join(alone or _widgets(cell, index + 1, rank))
            plain = without_links(html, settings.current().left_out)
            next(empty).replace_with(BeautifulSoup(plain, "html.parser"))
        if alone:
            number += 1
        elif not hides_code(cell):
            shared.append((rank, source(cell)))
    if soup.select(".sk-widget"):
        soup.append(BeautifulSoup(join(_notebook(chapter, cells, shared)), "html.parser"))
