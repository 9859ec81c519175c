"""A build runs again whatever may have changed, and nothing else."""

import os
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

from notebooks import without_pyodide, write_book
from sarkad_book.commands.cli import main
from sarkad_book.site import build as building
from sarkad_book.site import cache

pytestmark = pytest.mark.slow
READS = "from pathlib import Path\n\nprice = Path('../data/price.txt').read_text()"
TEXT = "Prix {eval}`price`, garde {eval}`guard`, {eval}`'<a*b*>'`."


class Desk:
    """A book of one chapter, and a count of its runs."""

    def __init__(self, folder, patch):
        self.book, self.site, self.runs = folder / "book", folder / "book/site", 0
        self.package = folder / "package"
        write_book(self.book, {"index": [prose("# Prix"), code(READS), prose(TEXT)]})
        self.write("data/price.txt", "500")
        self.write("../package/rule.py", "")
        execute = building.execute

        def counted(*arguments):
            self.runs += 1
            return execute(*arguments)

        patch.setattr(building, "execute", counted)
        patch.setattr(cache, "SOURCES", (*cache.SOURCES, self.package))
        without_pyodide(patch, folder)

    def write(self, name, text):
        (self.book / name).parent.mkdir(exist_ok=True)
        (self.book / name).write_text(text, "utf-8")

    def edit(self, index, old, new):
        notebook = nbformat.read(self.book / "fr/index.ipynb", as_version=4)
        notebook.cells[index].source = notebook.cells[index].source.replace(old, new)
        nbformat.write(notebook, self.book / "fr/index.ipynb")

    def status(self, *options):
        return main(["build", str(self.site), "--book", str(self.book), *map(str, options)])

    def build(self, *options):
        assert self.status(*options) == 0
        return (self.site / "fr/index.html").read_text("utf-8")


@pytest.fixture
def desk(tmp_path, monkeypatch):
    desk = Desk(tmp_path, monkeypatch)
    assert "Prix 500, garde 10, &lt;a*b*&gt;." in desk.build()
    return desk


def test_an_edit_of_prose_runs_nothing_and_gives_the_page_of_a_full_build(desk):
    desk.edit(2, "Prix", "Tarif")
    page = desk.build()
    assert "Tarif 500, garde 10, &lt;a*b*&gt;." in page
    assert desk.runs == 1
    assert desk.build("--all") == page
    assert desk.runs == 2


def test_a_copy_of_the_book_runs_nothing_until_it_differs(desk, tmp_path):
    desk.book = shutil.copytree(desk.book, tmp_path / "copy")
    assert ("Prix 500" in desk.build(), desk.runs) == (True, 1)
    desk.write("data/price.txt", "600")
    assert "Prix 600" in desk.build()


def test_past_its_size_the_cache_drops_what_was_used_longest_ago(desk, tmp_path, monkeypatch):
    old = tmp_path / "cache/builds/old"
    old.write_bytes(bytes(1_000_000))
    os.utime(old, (0, 0))
    monkeypatch.setattr(cache, "MOST_BYTES", 1_000_000)
    desk.build()
    assert (old.exists(), desk.runs) == (False, 1)


def test_code_expressions_numbers_and_data_are_never_stale(desk, tmp_path):
    desk.edit(1, "read_text()", "read_text() + '0'")
    assert "Prix 5000, garde 10" in desk.build()
    desk.edit(2, "`guard`", "`guard + 1`")
    assert "Prix 5000, garde 11" in desk.build()
    desk.write("data/price.txt", "600")
    assert "Prix 6000, garde 11" in desk.build()
    desk.write("numbers.toml", "guard = 20")
    assert "Prix 6000, garde 21" in desk.build()
    (tmp_path / "other.toml").write_text("guard = 30")
    assert "Prix 6000, garde 31" in desk.build("--numbers", tmp_path / "other.toml")


def test_words_and_the_packages_are_never_stale(desk, monkeypatch):
    desk.edit(1, READS, f"{READS}\nfrom sarkad_widgets import show\nprint(show.glossary().html)")
    monkeypatch.setattr(building, "check_links", lambda *site: None)
    assert "Tortue" not in desk.build()
    desk.write("words.toml", '[fr.glossary.guard]\nmeaning = "Tortue."')
    assert "Tortue" in desk.build()
    desk.write("../package/rule.py", "# changed")
    desk.build()
    assert desk.runs == 4


def test_a_chapter_that_runs_another_follows_it(desk):
    write_book(desk.book, {"index": [code("%run shop.ipynb")], "shop": [code("print('épée')")]})
    assert "épée" in desk.build()
    write_book(desk.book, {"index": [code("%run shop.ipynb")], "shop": [code("print('hache')")]})
    assert "hache" in desk.build()


def test_a_new_rule_is_linked_from_an_unchanged_chapter(desk):
    desk.edit(2, "Prix", "S24")
    assert "#S24" not in desk.build()
    nbformat.write(nbformat.v4.new_notebook(cells=[prose("# R")]), desk.book / "fr/rest.ipynb")
    desk.build()
    rule = nbformat.v4.new_notebook(cells=[prose("## S24 · Le repos")])
    nbformat.write(rule, desk.book / "fr/rest.ipynb")
    assert '<a href="rest.html#S24">S24</a>' in desk.build()


def test_a_failure_is_not_hidden_by_an_earlier_success(desk, tmp_path):
    desk.edit(1, "../data/price.txt", "../../outside.txt")
    (tmp_path / "outside.txt").write_text("700")
    assert "Prix 700" in desk.build()
    (tmp_path / "outside.txt").unlink()
    assert (desk.status("--all"), desk.status()) == (2, 2)


def test_a_damaged_or_unwritable_cache_only_costs_time(desk, tmp_path):
    for path in (tmp_path / "cache").glob("builds/*"):
        path.write_bytes(path.read_bytes().replace(b"500", b"999"))
    assert "Prix 500" in desk.build()
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").write_text("")
    assert "Prix 500" in desk.build()
