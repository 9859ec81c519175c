"""A book that inherits its chapters, and the files that its own link to."""

from types import SimpleNamespace

from nbformat.v4 import new_markdown_cell as prose
from playwright.sync_api import expect

from browser.offline import unplug, wait_until_kept
from browser.reading import calculator, fill, headline, visit
from browser.servers import Static, Voila
from notebooks import without_pyodide, write_book
from sarkad_book.commands.cli import main
from sarkad_book.site import build as building

STORED = "async (url) => Boolean(await caches.match(url))"


def test_an_inherited_chapter_is_live_under_the_books_numbers(tmp_path, page):
    (tmp_path / "contents.toml").write_text('editions = ["en"]\nleave_out = ["rulings"]')
    (tmp_path / "numbers.toml").write_text("a_copper = 640")
    with Voila("--book", tmp_path) as server:
        panel = calculator(visit(page, server, "arena-rewards", "en"), "Rewards")
        fill(panel, grade=20)
        expect(headline(panel)).to_contain_text("640 copper")
        expect(page.locator("a[href^='rulings'], #language")).to_have_count(0)
    assert {path.name for path in tmp_path.iterdir()} == {"contents.toml", "numbers.toml"}


def test_a_linked_file_is_stored_once_it_has_been_opened(tmp_path, monkeypatch, new_reader):
    links = prose("[Plan](<le plan été.html>) [Prix](../prix.json)")
    book = write_book(tmp_path / "book", {"index": [links]})
    (book / "fr/le plan été.html").write_text("<html lang='fr'><h1>Le nord</h1>")
    (book / "prix.json").write_text("[]")
    without_pyodide(monkeypatch, tmp_path)
    monkeypatch.setattr(building, "execute", lambda each, _: SimpleNamespace(cells=each.written))
    assert main(["build", str(tmp_path / "site"), "--book", str(book)]) == 0
    page = new_reader()
    with Static(tmp_path / "site") as host:
        page.goto(f"{host.url}/fr/index.html")
        wait_until_kept(page)
        assert not page.evaluate(STORED, f"{host.url}/prix.json")
        for _online_then_offline in range(2):
            page.get_by_role("link", name="Plan").click()
            expect(page.locator("h1")).to_have_text("Le nord")
            page.go_back()
            unplug(host, page)
        page.get_by_role("link", name="Prix").click()
        expect(page.locator("body")).to_contain_text("appareil")
