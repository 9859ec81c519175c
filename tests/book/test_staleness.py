"""Which notebooks must run again when a book's settings change, and which need not."""

import pickle
from copy import deepcopy
from dataclasses import replace

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_notebook

from loops import awaited
from notebooks import without_pyodide, write_book
from sarkad.samples import AUDE
from sarkad.world import Listing, World
from sarkad_book.commands.cli import main
from sarkad_book.serve.served_book import ServedBook
from sarkad_book.site import build as building
from sarkad_book.source.book import Book
from sarkad_book.source.cells import is_calculator, is_code, source
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.conditions import applied
from sarkad_book.source.dependencies import is_self_contained
from sarkad_book.source.freshness import STAMP, is_stale, stamp
from sarkad_widgets import settings, show
from sarkad_widgets.settings import Settings

LISTING = Listing("sarkad", "creature", "Aude", AUDE)
WORLD = World((LISTING,))
GUARD = "Nom;PV;Attaque\nGarde;{};17\n"


def small(folder, contents=""):
    (folder / "contents.toml").write_text(contents, "utf-8")
    return Book.open(folder)


def stale(book, given=None):
    return {each.slug for each in book.chapters("fr") if is_stale(each, given or book.settings)}


@pytest.mark.parametrize(
    "text",
    [
        "from sarkad_widgets import settings\nsettings.current()",
        "import pandas as pd\npd.read_csv(name)",
        "open(name)",
        "from pathlib import Path",
        "import my_helpers",
        "%run other",
        "show(pd.HDFStore('prix.hdf'))",
    ],
)
def test_code_that_may_reach_a_file_or_the_world(text):
    plain = code("from sarkad_widgets import show\nshow.table('attacks')")
    assert is_self_contained([plain])
    assert not is_self_contained([plain, code(text)])


def test_a_book_of_one_game_with_a_world_shows_its_rules_as_saved(tmp_path):
    book = small(tmp_path, 'games = ["sarkad"]\ntitle = "Nord"\nleave_out = ["odds"]')
    found = stale(book, replace(book.settings, world=WORLD))
    assert found.isdisjoint(["attacks", "defences", "outcome", "balance"])
    assert {"fight", "glossary", "rulings"} <= found  # they speak of both games


def test_an_addition_is_felt_only_where_it_shows(tmp_path):
    ruling = '[fr.rulings.mien]\nrule = "S12"\ntitle = "Le mien"\nstatement = "Ainsi."'
    (tmp_path / "words.toml").write_text(ruling, "utf-8")
    found = stale(small(tmp_path))
    assert "rulings" in found and found.isdisjoint(["fight", "defences", "arena-actions"])


def test_a_large_world_is_packed_alike_whatever_it_shares():
    def crowd(fighter):
        return Settings(world=World(tuple(LISTING._replace(figures=fighter()) for _ in range(99))))

    shared, apart = crowd(lambda: AUDE), crowd(lambda: deepcopy(AUDE))
    assert shared.packed() == apart.packed()
    assert pickle.loads(shared.packed()) == shared


def test_a_cell_that_the_last_run_left_out_is_stale_once_it_is_wanted(tmp_path):
    cells = [code("1", execution_count=1), code("2", execution_count=2)]
    cells[1].metadata.tags = ["if-arena"]
    path = write_book(tmp_path, {}) / "fr/a.ipynb"
    one, both = Settings(games=("sarkad",)), Settings()
    for saved_under, is_stale_under in ((one, [False, True]), (both, [False, False])):
        nbformat.write(new_notebook(cells=cells, metadata={STAMP: stamp(cells, saved_under)}), path)
        assert [is_stale(Chapter(path), each) for each in (one, both)] == is_stale_under


def test_house_numbers_reach_the_inherited_chapters(tmp_path):
    (tmp_path / "numbers.toml").write_text("guard = 17")
    assert "arena-actions" in stale(small(tmp_path))


@pytest.mark.slow
@pytest.mark.parametrize("contents", ['games = ["sarkad"]', ""])
def test_what_is_not_stale_is_what_a_run_would_show(tmp_path, contents):
    ruling = '[fr.rulings.mien]\nrule = "S12"\ntitle = "Le mien"\nstatement = "Ainsi."'
    (tmp_path / "words.toml").write_text(ruling, "utf-8")
    book, compared = small(tmp_path, f'{contents}\nleave_out = ["balance"]'), 0
    for chapter in (each for each in book.chapters("fr") if not is_stale(each, book.settings)):
        names = {}
        for cell in filter(is_code, applied(chapter.written, chapter.features)):
            if is_calculator(cell) or not source(cell):
                continue
            head, found, last = f"\n{source(cell)}".rpartition("\nshow.")
            with settings.using(book.settings):
                exec(f"{head}\n_shown = show.{last}" if found else last, names)
            if isinstance(shown := names.pop("_shown", None), show.Shown):
                assert shown.html == "".join(cell["outputs"][-1]["data"]["text/html"]), chapter.url
                compared += 1
    assert compared > 5


@pytest.mark.slow
def test_a_build_after_a_change_of_world_or_look_runs_only_what_reads_them(tmp_path, monkeypatch):
    reads = code("print(open('../world/gens.csv').read())")
    book = write_book(tmp_path / "book", {"index": [code("print(6 * 7)")], "gens": [reads]})
    (book / "world").mkdir()
    without_pyodide(monkeypatch, tmp_path)
    execute, runs = building.execute, []
    monkeypatch.setattr(building, "execute", lambda c, s: runs.append(c.slug) or execute(c, s))
    for health, colour in ((35, "#7a1f1f"), (36, "#1f1f7a")):
        (book / "world/gens.csv").write_text(GUARD.format(health))
        small(book, f'inherit = false\ncolour = "{colour}"\ntitle = "Nord {health}"')
        assert main(["build", str(book / "site"), "--book", str(book)]) == 0
    assert sorted(runs) == ["gens", "gens", "index"]
    assert "Garde;36" in (book / "site/fr/gens.html").read_text("utf-8")


@pytest.mark.slow
def test_a_server_follows_the_contents_without_running_a_chapter_again(tmp_path):
    cells = [prose("[Là](odds.ipynb)"), code("print(id(object()), hash('du hasard'))")]
    served = ServedBook(small(write_book(tmp_path, {"index": cells}), "inherit = true"), "en")

    async def before_and_after():
        before = await served.article(served.book.chapter("fr", "index"))
        assert served.book is served.follow_settings()
        (tmp_path / "contents.toml").write_text('editions = ["fr"]\nleave_out = ["odds"]')
        return before, await served.article(served.follow_settings().chapter("fr", "index"))

    try:
        before, after = awaited(before_and_after())
    finally:
        served.pool.close()
    assert (bool(before.a), bool(after.a), served.lang) == (True, False, "fr")
    assert before.pre.text == after.pre.text


@pytest.mark.slow
def test_new_and_refresh_in_a_small_folder_touch_only_its_own_notebooks(tmp_path, monkeypatch):
    small(tmp_path, 'games = ["arena"]')
    packaged = write_book(tmp_path / "venv", {"a": [code("1 / 0")]})
    (packaged / "pyvenv.cfg").touch()
    monkeypatch.delenv("SARKAD_BOOK", raising=False)
    monkeypatch.chdir(tmp_path)
    assert (main(["new", "glossary"]), main(["new", "repos"]), main(["refresh", "."])) == (2, 0, 0)
    chapter = Book.open().chapter("fr", "repos")
    assert chapter.outline.rules == ("A10",)
    assert "Ilse" in str(chapter.cells) and "Aude" not in str(chapter.cells)
