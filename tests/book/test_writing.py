"""`sarkad new`, and the diffs that `sarkad refresh` leaves."""

import difflib
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

import reference
from notebooks import write_book
from sarkad_book.commands.cli import main
from sarkad_book.source.book import Book
from sarkad_book.source.cells import source
from sarkad_widgets.settings import Settings

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
NOISY = [
    prose("# Titre\n\nUne fote."),
    code("import warnings\n\nimport pandas as pd\n\nwarnings.warn('hum')\nprint('un', flush=True)"),
    code("frame = pd.DataFrame({'a': [1, 2]})\nframe.style.highlight_max()"),
    code("frame.plot()"),
]


def new(book, name, *options):
    return main(["new", name, "--book", str(book), *options])


@pytest.mark.parametrize(("lang", "said"), [("fr", "12 PV"), ("en", "12 health")])
def test_a_new_chapter_has_been_run_and_takes_the_next_rule(tmp_path, lang, said):
    write_book(tmp_path, {"a": [prose("## S24 · Prise")]}, lang)
    assert new(tmp_path, "L'épée à $1", "--lang", lang) == 0
    chapter = Book.open(tmp_path).chapter(lang, "l-epee-a-1")
    assert (chapter.title, chapter.outline.rules) == ("L’épée à $1", ("S25",))
    (example,) = (cell for cell in chapter.cells if "assert " in source(cell))
    assert example["metadata"]["tags"] == ["example"]
    assert said in example["outputs"][0]["text"][0]
    assert said in str(chapter.cells[-1]["outputs"])


@pytest.mark.parametrize("name", ["mine", "MINE", "mine.ipynb", "../up", "", "…", "a" * 81])
def test_a_name_that_is_taken_or_unfit_writes_nothing(tmp_path, name):
    (write_book(tmp_path, {}) / "fr/mine.ipynb").write_text("mine")
    assert new(tmp_path, name) == 2
    assert sorted(path.name for path in tmp_path.rglob("*.*")) == ["index.ipynb", "mine.ipynb"]
    assert (tmp_path / "fr/mine.ipynb").read_text() == "mine"


def test_a_one_letter_fix_in_jupyterlab_is_a_one_line_diff(tmp_path):
    path = write_book(tmp_path, {"a": NOISY}) / "fr/a.ipynb"
    assert main(["refresh", str(path)]) == 0
    before = path.read_text("utf-8").splitlines()

    saved = nbformat.read(path, 4)
    saved.cells[0].source = saved.cells[0].source.replace("fote", "faute")
    saved.cells[1].metadata |= {"editable": True, "slideshow": {"slide_type": ""}, "tags": []}
    saved.cells[2].metadata |= {"scrolled": True, "trusted": True}
    saved.cells[1:1] = [code(""), prose(" \n")]
    saved.metadata.kernelspec.display_name = "Python 3 (ipykernel)"
    saved.metadata.language_info |= {"version": "3.13.1", "pygments_lexer": "ipython3"}
    saved.metadata.widgets = {"application/vnd.jupyter.widget-state+json": {"state": {}}}
    nbformat.write(saved, path)
    assert main(["refresh", str(path)]) == 0

    diff = difflib.ndiff(before, path.read_text("utf-8").splitlines())
    assert [line for line in diff if line[0] in "+-"] == ['-     "Une fote."', '+     "Une faute."']


def test_the_books_tests_take_any_output_and_pass_over_a_stale_translation(tmp_path):
    write_book(tmp_path, {"a": NOISY})
    write_book(tmp_path, {"a": [prose("# Title"), code("assert False")]}, "en")
    (tmp_path / "contents.toml").write_text('original = "fr"\nparts = []')
    assert main(["refresh", str(tmp_path / "fr/a.ipynb")]) == 0
    (tmp_path / "conftest.py").write_bytes((ROOT / "book/conftest.py").read_bytes())
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-rs"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert "3 passed, 1 skipped" in run.stdout, run.stdout


def test_the_tests_read_the_original_rules_in_an_author_s_book(tmp_path, monkeypatch):
    own = write_book(tmp_path / "own", {"magie": [prose("# Magie"), code("1 / 0")]})
    write_book(own, {}, "en")
    (own / "contents.toml").write_text('original = "fr"\nparts = []')
    (own / "numbers.toml").write_text("guard = 15")
    (own / "words.toml").write_text('[fr.glossary.guard]\nmeaning = "Tortue."')
    assert reference.is_own(Book.open(own))
    monkeypatch.setenv("SARKAD_BOOK", str(reference.copy(Book.open(own), tmp_path / "copy")))
    book = Book.open()
    assert book.settings == Settings()
    assert [cell["source"] for cell in book.chapter("en", "magie").cells] == ["# Magie"]


def test_nbval_checks_a_chapter_under_the_numbers_that_it_was_saved_with(tmp_path):
    story = "from sarkad_widgets import house\n\nassert print(house.numbers().guard) is None"
    write_book(tmp_path, {"index": [code(story)]})
    (tmp_path / "conftest.py").write_bytes((ROOT / "book/conftest.py").read_bytes())
    (tmp_path / "numbers.toml").write_text("guard = 15")
    assert main(["refresh", str(tmp_path)]) == 0
    (tmp_path / "numbers.toml").write_text("guard = 16")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "fr"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in run.stdout, run.stdout


def test_nbval_allows_a_rewording_and_a_hidden_result(tmp_path):
    shown = code("from sarkad_widgets import show\n\nshow.glossary()")
    write_book(tmp_path, {"index": [shown], "quiet": [code("6 * 7;")]})
    (tmp_path / "conftest.py").write_bytes((ROOT / "book/conftest.py").read_bytes())
    assert main(["refresh", str(tmp_path)]) == 0
    (tmp_path / "words.toml").write_text('[fr.glossary.guard]\nmeaning = "Tortue."')
    assert main(["refresh", str(tmp_path / "fr/quiet.ipynb")]) == 0
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "fr"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "2 passed" in run.stdout, run.stdout
