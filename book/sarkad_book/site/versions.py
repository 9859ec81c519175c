"""Naming a site's files after their content, and listing them for its service worker."""

import base64
import hashlib
import json
from collections.abc import Mapping

from sarkad import speaking
from sarkad.core.catalogue import _
from sarkad_book.render import booklets, pages
from sarkad_book.site import runtime
from sarkad_book.source.book import HOME, Book

Files = dict[str, bytes]
WORKER = "service-worker.js"
# Past this, a booklet is mostly a large world, which the reader has on its pages already.
HEAVY_BOOKLET_BYTES = 400_000


def _fingerprint(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return digest.hexdigest()[:12]


def stamped(name: str, files: Files) -> tuple[str, Files]:
    """A folder named after its content, so that no cache can mix two versions."""
    path = f"{name}/{_fingerprint(files)}"
    return path, {f"{path}/{file}": data for file, data in files.items()}


def _missing_page(book: Book, lang: str) -> str:
    """What the service worker shows for a page that it has not stored, with no network."""
    with speaking(lang):
        message = _("This page is not stored on this device. Open it when the network is back.")
    return pages.error_page(book, lang, message, f"{lang}/{HOME}.html")


def _service_worker(book: Book, files: Files, version: str, on_demand: list[str]) -> bytes:
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for name, data in files.items()
    }
    missing = {lang: _missing_page(book, lang) for lang in book.editions}
    about = {"version": version, "files": hashes, "missing": missing, "onDemand": on_demand}
    site = json.dumps(about, indent=0)
    return f"const SITE = {site};\n".encode() + (runtime.HERE / WORKER).read_bytes()


def versioned(book: Book, files: Files, on_demand: list[str]) -> Files:
    """Each page names the version, so that a browser never mixes two. Adds the service worker.

    The author's files that are `on_demand` stay as they are, and are stored only once opened.
    """
    version = _fingerprint(files | {WORKER: (runtime.HERE / WORKER).read_bytes()})
    mark = f'<html data-version="{version}" '.encode()
    files = {
        name: data.replace(b"<html ", mark, 1)
        if name.endswith(".html") and name not in on_demand
        else data
        for name, data in files.items()
    }
    printed = (name for name in files if name.startswith(f"{booklets.FOLDER}/"))
    heavy = [name for name in printed if len(files[name]) > HEAVY_BOOKLET_BYTES]
    # It is written last: a reader who sees it can fetch all that it lists.
    return files | {WORKER: _service_worker(book, files, version, on_demand + heavy)}
