"""A chapter as a page of the book."""

import itertools
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from sarkad import speaking
from sarkad.core.catalogue import _
from sarkad_book.render import folds, outputs, prose, slots
from sarkad_book.render.booklets import booklets
from sarkad_book.render.look import Look
from sarkad_book.source import values
from sarkad_book.source.book import HOME, HOUSE_RULES, PACKAGE, PLAYERS, Book
from sarkad_book.source.cells import Cell, is_calculator, merged, prose_of, source, tags
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.hiding import visible
from sarkad_book.source.markup import markdown
from sarkad_widgets.kit.host import script, stylesheet
from sarkad_widgets.kit.html import Content, join, tag

THEME = PACKAGE / "theme"
CALCULATORS = "calculators"
LANGUAGE_NAMES = {"fr": "Français", "en": "English"}


class Publication(NamedTuple):
    """`runtime` names the script that brings calculators to life; the rest are folders."""

    runtime: str = "voila"
    assets: str = "assets"
    python: str | None = None


def assets() -> dict[str, bytes]:
    """The files that pages load from `assets/`."""
    files = {path.name: path.read_bytes() for path in sorted((THEME / "assets").iterdir())}
    panel = {"panel.js": script().encode(), "panel.css": stylesheet().encode()}
    return files | panel


def widget_assets() -> dict[str, bytes]:
    """The files that only a page with stock widgets loads, from `widgets/`."""
    return {path.name: path.read_bytes() for path in sorted((THEME / "widgets").iterdir())}


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(THEME)
    options: dict[str, Any] = {"trim_blocks": True, "lstrip_blocks": True}
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, **options)
    templates.globals["_"] = _
    return templates


def _attach(html: str, attachments: dict[str, dict[str, str]]) -> str:
    """Put in the pictures that were pasted into a cell."""
    for name, bundle in attachments.items():
        for kind, data in bundle.items():
            html = html.replace(f"attachment:{quote(name)}", f"data:{kind};base64,{''.join(data)}")
    return html


def _cell(cell: Cell) -> Content:
    if cell["cell_type"] == "markdown":
        text = values.plain(source(cell))
        html = Markup(_attach(visible(markdown(text)), cell.get("attachments", {})))
        if "shortcuts" in tags(cell):
            return tag("div.shortcuts", html)
        return tag("div.deck", html) if "cards" in tags(cell) else html
    if is_calculator(cell):
        return tag("form")
    return [outputs.output(output) for output in merged(cell.get("outputs", ()))]


def _in_example(cell: Cell) -> bool:
    return "example" in tags(cell) and not is_calculator(cell)


def unpolished(cells: Sequence[Cell]) -> Markup:
    filled = (cell for cell in cells if source(cell) or cell.get("outputs"))
    blocks = [
        tag("div.example", map(_cell, run)) if example else join(map(_cell, run))
        for example, run in itertools.groupby(filled, _in_example)
    ]
    return join(blocks)


def article(book: Book, chapter: Chapter, cells: Sequence[Cell]) -> BeautifulSoup:
    with_glossary = bool(book.chapter(chapter.lang, prose.GLOSSARY_PAGE))
    with book.speaking(chapter.lang):
        soup = prose.polish(
            unpolished(cells), chapter.lang, with_glossary, book.rules(chapter.lang)
        )
        slots.fill(soup, chapter, cells)
    return soup


@lru_cache(maxsize=128)
def _anchors(lang: str, *texts: str) -> list[str]:
    html = visible(markdown(values.plain("\n\n".join(texts))))
    return [str(heading["id"]) for heading in prose.polish(html, lang).select("h2, h3")]


def _twin_anchors(chapter: Chapter, twin: Chapter | None) -> dict[str, str]:
    """Each heading's anchor in the other edition, if the two have as many headings."""
    own = _anchors(chapter.lang, *prose_of(chapter.cells))
    other = _anchors(twin.lang, *prose_of(twin.cells)) if twin else []
    pairs = zip(own, other, strict=True) if len(own) == len(other) else ()
    return {here: there for here, there in pairs if here != there}


def _lent(book: Book, chapter: Chapter, text: BeautifulSoup) -> BeautifulSoup:
    """Its pictures, and the sections that it cites by their title, are in its own edition."""
    rules = book.rules(chapter.edition)
    pages = {f"{quote(each.slug)}.html" for each in book.chapters(chapter.edition)}
    for name in ("href", "src"):
        for link in text.select(f"[{name}]"):
            scheme, host, path, _query, anchor = urlsplit(str(link[name]))
            shared = not anchor or anchor in rules or link.css.match(".term, .sk-cite")
            if path and not (scheme or host or (path in pages and shared)):
                link[name] = f"../{chapter.lang}/{link[name]}"
    return text


def page(book: Book, chapter: Chapter, text: BeautifulSoup, publication: Publication) -> str:
    """An `article` in the book's theme."""
    chapters = book.chapters(chapter.edition)
    text = folds.folded(book, chapter, text)
    text = _lent(book, chapter, text) if chapter.lent_to else text
    if chapter.new_title and text.h1:
        text.h1.string = chapter.title
    differs = chapter.slug == HOME and (book.settings.changed_numbers or book.settings.house)
    place = chapters.index(chapter)
    parts = itertools.groupby(chapters, lambda each: each.part)
    return fill(
        "page.html",
        book,
        chapter.edition,
        chapter=chapter,
        home=f"{HOME}.html",
        is_home=chapter.slug == HOME,
        is_behind=(book.root / chapter.edition / chapter.path.name).is_file(),
        parts=[(part, list(run)) for part, run in parts],
        previous=chapters[place - 1] if place else None,
        following=chapters[place + 1] if place + 1 < len(chapters) else None,
        sections=[(heading["id"], heading.get_text()) for heading in text.select("h2[id]")],
        article=Markup(text.decode()),
        has_panels=bool(text.select("form.sk-panel, #notebook")),
        has_table=bool(text.select("form[data-watches*='table.'], #notebook")),
        forwards_players=chapter.slug == PLAYERS,
        translations=[
            (
                other,
                LANGUAGE_NAMES[other],
                chapter.slug if (twin := book.chapter(other, chapter.slug)) else HOME,
                _twin_anchors(chapter, twin),
            )
            for other in book.editions
            if other != chapter.edition
        ],
        house_rules=differs and book.chapter(chapter.edition, HOUSE_RULES),
        has_house=bool(book.settings.house),
        calculators=book.chapter(chapter.edition, CALCULATORS),
        booklets=booklets(book, chapter.edition),
        games=book.settings.games,
        site=publication,
    )


def error_page(book: Book, lang: str, message: str, home: str) -> str:
    return fill("error.html", book, lang, message=message, home=home)


def fill(template: str, book: Book, lang: str, **given: object) -> str:
    with speaking(lang):
        return (
            _templates().get_template(template).render(lang=lang, look=Look.of(book, lang), **given)
        )
