"""A file that a chapter links to is published with it, and no other."""

import json
import unicodedata
from types import SimpleNamespace
from urllib.parse import quote
from urllib.request import HTTPError, urlopen

import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_output

from browser.servers import Voila
from notebooks import without_pyodide, write_book
from sarkad_book.commands.cli import main
from sarkad_book.site import build as building
from sarkad_book.source import linked
from sarkad_book.source.book import Book

LINKS = """
[a](<règles maison.pdf>) [b](annexes/prix.xlsx#feuille) [c](../cartes/nord.zip?v=2)
<a href="../assets/plan.html">d</a> ![e](../cartes/sud.png)
"""
FILES = {
    "fr/règles maison.pdf": "application/pdf",
    "fr/annexes/prix.xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "cartes/nord.zip": "application/zip",
    "assets/plan.html": "text/html",
    "cartes/sud.png": "image/png",
}
CONTENT = b'<html lang="fr">mine'


def put(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(CONTENT)


def published(folder, contents="", **chapters):
    write_book(folder, chapters)
    (folder / "contents.toml").write_text(f"inherit = false\n{contents}")
    book = Book.open(folder)
    return sorted(linked.files(book, {each: each.cells for each in book.chapters("fr")}))


def showing(html, *tags):
    output = new_output("display_data", {"text/html": html})
    return code("lien", outputs=[output], metadata={"tags": [*tags]})


def test_an_output_may_link_and_a_name_may_be_spelt_as_on_a_mac(tmp_path):
    put(tmp_path, unicodedata.normalize("NFD", "fr/épée.pdf"), "fr/autre.pdf")
    assert published(tmp_path, a=[showing("<a href='épée.pdf'>a</a>")]) == ["fr/épée.pdf"]


@pytest.mark.parametrize("name", ["secret.pdf", "secret.png"])
def test_what_is_not_published_publishes_no_file(tmp_path, name):
    put(tmp_path, f"fr/{name}")
    link = f"[a]({name})"
    cells = [
        prose(link, metadata={"tags": ["remove-cell"]}),
        prose(link, metadata={"tags": ["if-arena"]}),
        prose(f'<!-- {link} --> <span hidden>{link}</span> <span class="if-arena">{link}</span>'),
        showing(f'<a href="{name}">a</a>', "remove-output"),
    ]
    contents = 'games = ["sarkad"]\nleave_out = ["out"]\neditions = ["fr"]'
    write_book(tmp_path, {"a": [prose(f"[a](../fr/{name})")]}, "en")
    assert not published(tmp_path, contents, a=cells, _draft=[prose(link)], out=[prose(link)])


def test_a_link_publishes_no_notebook_no_dot_file_and_nothing_from_outside(tmp_path):
    book = tmp_path / "book"
    put(tmp_path, "out.pdf", "book/.env", "book/.git/config", "book/service-worker.js")
    (book / "short.pdf").symlink_to(tmp_path / "out.pdf")
    (book / "env.txt").symlink_to(book / ".env")
    names = ["../out.pdf", ".env", ".git/config", "short.pdf", "env.txt", "service-worker.js", "fr"]
    urls = [*(f"../{name}" for name in names), "a.ipynb?raw", tmp_path / "out.pdf", "a%00", "//["]
    assert not published(book, a=[prose(f'<a href="{url}">a</a>') for url in urls])


def test_a_built_site_has_them_as_they_are_and_stores_only_pictures_ahead(tmp_path, monkeypatch):
    book, site = tmp_path / "book", tmp_path / "site"
    put(book, *FILES, "fr/search.json", "fr/a.html", "fr/unlinked.pdf")
    write_book(book, {"a": [prose(f"{LINKS} [f](search.json) [g](a.html)")]})
    without_pyodide(monkeypatch, tmp_path)
    monkeypatch.setattr(building, "execute", lambda each, _: SimpleNamespace(cells=each.written))
    assert main(["build", str(site), "--book", str(book)]) == 0
    own = (path for path in site.rglob("*.*") if path.read_bytes() == CONTENT)
    assert {path.relative_to(site).as_posix() for path in own} == {*FILES}
    worker = (site / "service-worker.js").read_text().removeprefix("const SITE = ")
    listed, _end = json.JSONDecoder().raw_decode(worker)
    assert {*listed["onDemand"]} == {*FILES} - {"cartes/sud.png"}


@pytest.mark.slow
def test_a_server_sends_them_with_their_types_and_follows_the_editions(tmp_path):
    put(tmp_path, *FILES, "fr/unlinked.pdf")
    write_book(tmp_path, {"a": [prose(LINKS)]})
    (tmp_path / "contents.toml").write_text("")

    def kind(name):
        try:
            with urlopen(f"{server.url}/{quote(name)}") as response:
                return response.headers["Content-Type"].partition(";")[0]
        except HTTPError as error:
            return error.code

    with Voila("--book", tmp_path) as server:
        assert {name: kind(name) for name in FILES} == FILES
        assert {kind(name) for name in ("fr/unlinked.pdf", "fr/a.ipynb", "contents.toml")} == {404}
        english = ["en/index.html", "en/players.html"]
        assert {*map(kind, english)} == {"text/html"}
        (tmp_path / "contents.toml").write_text('editions = ["fr"]')
        assert {*map(kind, [*english, "en/search.json"])} == {404}
