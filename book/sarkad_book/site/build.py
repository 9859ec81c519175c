"""Building the site. Nothing is written until every notebook has run and every link is checked."""

import base64
import hashlib
import io
import json
import os
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sarkad import LANGUAGES, SarkadError, speaking
from sarkad.core.catalogue import _
from sarkad_book.render import pages, players, search
from sarkad_book.render.booklets import booklets
from sarkad_book.render.printed.page import page as booklet_page
from sarkad_book.run.execution import execute
from sarkad_book.run.mistakes import noting, refuse
from sarkad_book.site import folder, runtime, undrawn, widgets
from sarkad_book.site.cache import Cache
from sarkad_book.site.links import check_links
from sarkad_book.source.book import HOME, Book, Cell, Chapter, is_calculator, source
from sarkad_book.source.widget_cells import stands_alone
from sarkad_widgets import settings

Files = dict[str, bytes]
MOST_KERNELS = 4
WORKER = "service-worker.js"


def _fingerprint(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return digest.hexdigest()[:12]


def _stamped(name: str, files: Files) -> tuple[str, Files]:
    """A folder named after its content, so that no cache can mix two versions."""
    path = f"{name}/{_fingerprint(files)}"
    return path, {f"{path}/{file}": data for file, data in files.items()}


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
    data = io.BytesIO(packages)
    with ZipFile(data, "a") as archive:
        archive.writestr(ZipInfo(settings.PACKED), book.settings.packed(), ZIP_DEFLATED)
    return data.getvalue()


def _manifest(lang: str, assets: str) -> bytes:
    icons = [
        {"src": f"{assets}/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    with speaking(lang):
        name = "Sarkad " + _("& the Arena")
    app = {"name": name, "short_name": "Sarkad", "lang": lang, "display": "standalone"}
    colours = {"background_color": "#faf6ee", "theme_color": "#92281c"}
    start = {"start_url": f"{lang}/{HOME}.html", "scope": "./"}
    return json.dumps({**app, **start, **colours, "icons": icons}, indent=1).encode()


def _missing_page(lang: str) -> str:
    """What the service worker shows for a page that it has not stored, with no network."""
    with speaking(lang):
        message = _("This page is not stored on this device. Open it when the network is back.")
    return pages.error_page(lang, message, f"{lang}/{HOME}.html")


def _service_worker(files: Files, version: str) -> bytes:
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for name, data in files.items()
    }
    missing = {lang: _missing_page(lang) for lang in LANGUAGES if f"{lang}/{HOME}.html" in files}
    site = json.dumps({"version": version, "files": hashes, "missing": missing}, indent=0)
    return f"const SITE = {site};\n".encode() + (runtime.HERE / WORKER).read_bytes()


def _versioned(files: Files) -> Files:
    """Each page names the version, so that a browser never mixes two. Adds the service worker."""
    version = _fingerprint(files | {WORKER: (runtime.HERE / WORKER).read_bytes()})
    mark = f'<html data-version="{version}" '.encode()
    files = {
        name: data.replace(b"<html ", mark, 1) if name.endswith(".html") else data
        for name, data in files.items()
    }
    # It is written last: a reader who sees it can fetch all that it lists.
    return files | {WORKER: _service_worker(files, version)}


def build(
    book: Book, out: Path, lang: str, report: Callable[[str], None], afresh: bool = False
) -> None:
    """`lang` is the edition that the site's root opens; `report` is told of each stage.

    With `afresh`, nothing is taken from the last build.
    """
    folder.own_files(out)
    runtime.find_node()
    lang = book.edition(lang)
    cache = Cache(book, afresh)
    executed = _run_notebooks(book, cache, report)

    report(_("Drawing the pages…"))
    articles = {chapter: cache.article(chapter, cells) for chapter, cells in executed.items()}
    for warning in undrawn.warnings(executed):
        print(warning, file=sys.stderr, flush=True)

    report(_("Preparing Python for the browser…"))
    calculators = [
        runtime.CalculatorCell(source(cell), chapter.lang, chapter.place(number))
        for chapter, cells in executed.items()
        for number, cell in enumerate(cells, 1)
        if is_calculator(cell) and stands_alone(cells, number - 1)
    ]
    tried = [(cell.source, cell.lang) for cell in calculators]
    code = (cell for cells in executed.values() for cell in cells if cell["cell_type"] == "code")
    docstrings = any(runtime.reads_docstrings(source(cell)) for cell in code)
    interpreter, own_code = cache.keep(
        "python", (tried, docstrings), lambda: runtime.python_files(calculators, docstrings)
    )
    own_code = own_code | {"book.zip": _with_settings(own_code["book.zip"], book)}
    python, files = _stamped("python", interpreter)
    theme = pages.assets()
    theme["worker.js"] = runtime.with_sizes(theme["worker.js"], interpreter | own_code)
    assets, asset_files = _stamped("assets", theme | own_code)
    files |= asset_files | widgets.prepare(book, articles, executed, _stamped)
    files |= {f"licences/{name}": text for name, text in runtime.licences().items()}

    publication = pages.Publication("static", assets, python)
    html: dict[Chapter, str] = {}
    for edition in book.editions:
        own = {chapter: articles[book.at_home(chapter)] for chapter in book.chapters(edition)}
        html |= {c: pages.page(book, c, article, publication) for c, article in own.items()}
        files[f"{edition}/{search.INDEX}"] = search.index(book, own)
        for booklet in booklets(book, edition):
            files[booklet.url] = booklet_page(book, booklet, own, publication).encode()
        files |= {f"{edition}/{name}": p.read_bytes() for name, p in book.pictures(edition).items()}
    files |= {chapter.url: text.encode() for chapter, text in html.items()}
    for each in LANGUAGES:
        files[f"{each}/{players.name(book, each)}"] = players.page(book, each, publication).encode()
    files["manifest.webmanifest"] = _manifest(lang, assets)
    files["index.html"] = pages.front_door(lang).encode()

    report(_("Checking the links…"))
    check_links(html, executed, files)
    folder.write_site(out, {".nojekyll": b"", **_versioned(files)})
    report(_("The site is in {folder}.", folder=out))
