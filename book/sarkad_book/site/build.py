"""Building the site. Nothing is written until every notebook has run and every link is checked."""

import io
import os
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sarkad import SarkadError
from sarkad.core.catalogue import _
from sarkad.core.mistakes import noting, refuse
from sarkad.world import World
from sarkad_book.render import pages, players, search
from sarkad_book.render.booklets import booklets
from sarkad_book.render.look import Look
from sarkad_book.render.printed.page import page as booklet_page
from sarkad_book.run.execution import execute
from sarkad_book.site import folder, runtime, undrawn, widgets
from sarkad_book.site.cache import Cache
from sarkad_book.site.links import check_links
from sarkad_book.site.versions import Files, stamped, versioned
from sarkad_book.source import linked
from sarkad_book.source.book import HOME, Book
from sarkad_book.source.cells import Cell, is_calculator, is_code, source
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.widget_cells import stands_alone
from sarkad_widgets import settings

MOST_KERNELS = 4


def _run_notebooks(
    book: Book, cache: Cache, report: Callable[[str], None]
) -> dict[Chapter, list[Cell]]:
    def cells(chapter: Chapter) -> list[Cell]:
        return cache.run(chapter, lambda: execute(chapter, book.settings).cells)

    chapters = [chapter for lang in book.editions for chapter in book.chapters(lang)]
    for lent in (chapter for chapter in chapters if chapter.lent_to):
        names = {"page": lent.url, "notebook": f"{lent.lang}/{lent.path.name}"}
        report(_("{page} shows {notebook}: its translation is missing or behind.", **names))
    chapters = [chapter for chapter in chapters if not chapter.lent_to]
    executed = {}
    errors: list[SarkadError] = []
    with ThreadPoolExecutor(min(MOST_KERNELS, os.cpu_count() or 1)) as pool:
        try:
            runs = [pool.submit(cells, chapter) for chapter in chapters]
            for done, (chapter, run) in enumerate(zip(chapters, runs, strict=True), 1):
                with noting(errors):
                    executed[chapter] = run.result()
                report(f"[{done}/{len(chapters)}] {chapter.lang}/{chapter.path.name}")
        finally:
            pool.shutdown(cancel_futures=True)
    refuse(errors)
    return executed


def _with_settings(packages: bytes, book: Book) -> bytes:
    """Both workers start from this archive. Its address, and so a snapshot's, changes with it."""
    # No panel reads the world's details, which are most of its weight.
    world = World(tuple(each._replace(details=()) for each in book.settings.world.listings))
    packed, data = replace(book.settings, world=world).packed(), io.BytesIO(packages)
    with ZipFile(data, "a") as archive:
        archive.writestr(ZipInfo(settings.PACKED), packed, ZIP_DEFLATED)
    return data.getvalue()


def _python(cache: Cache, executed: Mapping[Chapter, list[Cell]]) -> tuple[Files, Files]:
    """The interpreter, which seldom changes, and the book's own code."""
    calculators = [
        runtime.CalculatorCell(source(cell), chapter.lang, chapter.place(number))
        for chapter, cells in executed.items()
        for number, cell in enumerate(cells, 1)
        if is_calculator(cell) and stands_alone(cells, number - 1)
    ]
    tried = [(cell.source, cell.lang) for cell in calculators]
    code = (cell for cells in executed.values() for cell in cells if is_code(cell))
    docstrings = any(runtime.reads_docstrings(source(cell)) for cell in code)
    interpreter, own_code = cache.keep(
        "python", (tried, docstrings), lambda: runtime.python_files(calculators, docstrings)
    )
    return interpreter, own_code | {"book.zip": _with_settings(own_code["book.zip"], cache.book)}


def _authors_files(
    book: Book, executed: Mapping[Chapter, list[Cell]], site: Files
) -> dict[str, linked.File]:
    """Less any that would take the place of a file or a folder of the site, on any disk."""
    paths = [PurePosixPath(name.casefold()) for name in site]
    taken = {str(each) for path in paths for each in (path, *path.parents)}
    found = linked.files(book, executed).items()
    return {name: file for name, file in found if name.casefold() not in taken}


def build(
    book: Book, out: Path, lang: str, report: Callable[[str], None], afresh: bool = False
) -> None:
    """`lang` is the edition that the site's root opens; `report` is told of each stage.

    With `afresh`, nothing is taken from the last build.
    """
    folder.own_files(out)
    runtime.find_node()
    lang = book.edition(lang)
    look = Look.of(book, lang)
    cache = Cache(book, afresh)
    executed = _run_notebooks(book, cache, report)

    report(_("Drawing the pages…"))
    articles = {chapter: cache.article(chapter, cells) for chapter, cells in executed.items()}
    for warning in undrawn.warnings(executed):
        print(warning, file=sys.stderr, flush=True)

    report(_("Preparing Python for the browser…"))
    interpreter, own_code = _python(cache, executed)
    python, files = stamped("python", interpreter)
    theme = look.dress(pages.assets())
    theme["worker.js"] = runtime.with_sizes(theme["worker.js"], interpreter | own_code)
    assets, asset_files = stamped("assets", theme | own_code)
    files |= asset_files | widgets.prepare(cache, articles, executed)
    files |= {f"licences/{name}": text for name, text in runtime.licences().items()}

    publication = pages.Publication("static", assets, python)
    html: dict[Chapter, str] = {}
    for edition in book.editions:
        own = {chapter: articles[book.at_home(chapter)] for chapter in book.chapters(edition)}
        html |= {c: pages.page(book, c, article, publication) for c, article in own.items()}
        files[f"{edition}/{search.INDEX}"] = search.index(book, own)
        for booklet in booklets(book, edition):
            files[booklet.url] = booklet_page(book, booklet, own, publication).encode()
    files |= {chapter.url: text.encode() for chapter, text in html.items()}
    for each in book.languages:
        files[f"{each}/{players.name(book, each)}"] = players.page(book, each, publication).encode()
    files["manifest.webmanifest"] = look.manifest(lang, assets)
    files["index.html"] = pages.fill("door.html", book, lang, home=f"{lang}/{HOME}.html").encode()
    authors = _authors_files(book, executed, files)
    files |= {name: file.path.read_bytes() for name, file in authors.items()}
    on_demand = [name for name, file in authors.items() if not file.is_picture]

    report(_("Checking the links…"))
    check_links(book, html, executed, files)
    folder.write_site(out, {".nojekyll": b"", **versioned(book, files, on_demand)})
    report(_("The site is in {folder}.", folder=out))
