"""Cells that an author hides. tests/browser/test_any_notebook.py searches a whole site for them."""

import ipywidgets
import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_output

from loops import awaited
from notebooks import write_book
from sarkad_book.commands.cli import REFUSED, main
from sarkad_book.render import pages, search
from sarkad_book.serve.served_book import ServedBook
from sarkad_book.site.kernel.running import Notebook
from sarkad_book.source.book import Book
from sarkad_book.source.cells import SAVED
from sarkad_book.source.widget_cells import CATCHES

RESULT_TAGS = ["remove-cell", "remove_cell", "Remove Cell", "remove-output", "remove_output"]
RESULT_TAGS += ["hide-cell", "hide_output", "remove-stdout"]


def tagged(cell, *tags):
    cell.metadata.tags = list(tags)
    return cell


def printing(text):
    return code("print('SECRET')", outputs=[new_output("stream", name="stdout", text=text)])


def given(folder, *cells):
    """All that a reader gets of this chapter."""
    book = Book.open(write_book(folder, {"page": list(cells)}))
    chapter = book.chapter("fr", "page")
    article = pages.article(book, chapter, chapter.cells)
    page = pages.page(book, chapter, article, pages.Publication())
    return page + search.index(book, {chapter: article}).decode()


@pytest.mark.parametrize("tag", RESULT_TAGS)
def test_a_hidden_cell_gives_no_text_title_rule_or_result(tmp_path, tag):
    hidden = [prose("# SECRET\n\n## S24 · SECRET"), printing("SECRET")]
    text = given(tmp_path, *(tagged(cell, tag) for cell in hidden), prose("# Public\n\nS24"))
    assert "<title>Public" in text
    assert "SECRET" not in text
    assert "#S24" not in text


@pytest.mark.parametrize("tag", ["remove-input", "remove_input"])
def test_hiding_the_input_keeps_a_result_and_hides_a_text(tmp_path, tag):
    text = given(tmp_path, tagged(prose("SECRET"), tag), tagged(printing("résultat"), tag))
    assert "<pre>résultat</pre>" in text
    assert "SECRET" not in text


def test_a_picture_that_only_a_hidden_cell_names_is_hidden(tmp_path):
    hidden = tagged(prose("![](le%20repaire.png) ![](carte.png)"), "remove-cell")
    write_book(tmp_path, {"a": [hidden], "b": [prose("![](carte.png)")]})
    for name in ("le repaire.png", "carte.png", "autre.png"):
        (tmp_path / "fr" / name).touch()
    assert list(Book.open(tmp_path).pictures("fr")) == ["autre.png", "carte.png"]


@pytest.mark.parametrize(
    "hiding",
    ["<!--{}-->", "<div hidden>{}</div>", '<div style="color: red; display: none">{}</div>'],
)
def test_what_a_text_hides_in_jupyter_is_not_published(tmp_path, hiding):
    secret = hiding.format("\n\n# SECRET\n\n## S24 · SECRET\n\n![](repaire.png)\n\n")
    text = given(tmp_path, prose(f"{secret}\n\n# Public\n\nS24 `<!-- cité -->`"))
    (tmp_path / "fr/repaire.png").touch()
    assert "<title>Public" in text and "&lt;!-- cité --&gt;" in text
    assert "SECRET" not in text and "#S24" not in text
    assert not Book.open(tmp_path).pictures("fr")


def test_the_pictures_of_a_notebook_left_out_are_left_out(tmp_path):
    write_book(tmp_path, {"_a": [prose("![](plan.png) ![](b.png)")], "b": [prose("![](b.png)")]})
    for name in ("plan.png", "b.png"):
        (tmp_path / "fr" / name).touch()
    assert list(Book.open(tmp_path).pictures("fr")) == ["b.png"]


def test_a_hidden_note_does_not_put_a_translation_behind(tmp_path):
    write_book(tmp_path, {"a": [prose("# Un"), tagged(prose("À revoir."), "remove-cell")]})
    write_book(tmp_path, {"a": [prose("# One")]}, "en")
    (tmp_path / "contents.toml").write_text('original = "fr"\nparts = []')
    assert Book.open(tmp_path).chapter("en", "a").title == "One"


@pytest.mark.slow
def test_a_served_page_runs_hidden_cells_and_does_not_quote_their_mistakes(tmp_path):
    hidden = [tagged(code(text), "remove-cell") for text in ("vie = 12", "SECRET + 1")]
    book = Book.open(write_book(tmp_path, {"index": [*hidden, code("print(vie)")]}))
    served = ServedBook(book, "fr")
    try:
        page = awaited(served.article(book.chapter("fr", "index")))
    finally:
        served.pool.close()
    assert "cellule 2" in page.select_one(".sk-mistake").text.replace("\xa0", " ")
    assert page.pre.text == "12\n"
    assert "SECRET" not in page.decode()


@pytest.mark.slow
def test_refresh_keeps_hidden_cells_and_an_error_that_an_output_catches(tmp_path):
    caught = code("import ipywidgets\nlog = ipywidgets.Output()\nwith log:\n    1 / 0\nlog")
    path = write_book(tmp_path, {"a": [tagged(code("6 * 7"), "remove-cell"), caught]})
    assert main(["refresh", str(path / "fr/a.ipynb")]) == 0
    hidden, caught = nbformat.read(path / "fr/a.ipynb", 4).cells
    assert (hidden.source, hidden.outputs[0].data["text/plain"]) == ("6 * 7", "42")
    assert caught.outputs[0].metadata[SAVED] == [
        {"ename": "ZeroDivisionError", "evalue": "division by zero"}
    ]
    assert CATCHES in caught.metadata.tags


@pytest.mark.slow
def test_an_output_does_not_excuse_a_false_example(tmp_path):
    story = code("import ipywidgets\nwith ipywidgets.Output():\n    assert 1 == 2")
    path = write_book(tmp_path, {"a": [tagged(story, "example")]})
    assert main(["refresh", str(path / "fr/a.ipynb")]) == REFUSED


SLIDER = "a = w.IntSlider()\na"
BUTTON = "b = w.Button()\n@b.on_click\ndef press(_):\n    {}\n"


@pytest.mark.parametrize(
    ("cells", "frozen"),
    [
        (["-n = 3", "w.IntSlider(n)", SLIDER], {1: "hidden"}),
        (["n = 1", "-n = 3", "w.IntSlider(n)"], {2: "hidden"}),
        ([SLIDER, "-a.value = 3"], {0: "hidden"}),
        (["a = w.IntText()", "box = w.HBox([a])", "-w.jslink((a, 'value'), (c, 'value'))", "box"],
         {0: "hidden", 1: "hidden", 3: "hidden"}),
        (["def f(_):\n    return n", "b = w.Button()\nb.on_click(f)\nb", "-n = 3"],
         {0: "hidden", 1: "hidden"}),
        ([SLIDER, "def move():\n    a.value = 3", "-move()"], {0: "hidden", 1: "hidden"}),
        ([SLIDER, "-%time 1\nnotes = 'x'\nprint(a.value)\na"], {}),
        (["import math, threading", BUTTON.format("threading.Thread()"), "b", "math.pi"],
         {1: "threading", 2: "threading"}),
        ([BUTTON.format("from zoneinfo import ZoneInfo")], {0: "zoneinfo"}),
        (["from urllib import request", BUTTON.format("request.urlopen")], {1: "urllib.request"}),
        (["import os", BUTTON.format("os.system")], {1: "os.system"}),
        ([BUTTON.format("open('notes.txt')")], {0: "open"}),
        (["import pathlib", BUTTON.format("pathlib.Path('a').read_text()")], {1: "open"}),
        (["n = 1", "%%capture\nn = 2", "w.IntSlider(n)"], {1: "%%capture", 2: "%%capture"}),
        (["n = 0\n%time n = 1", "%%time\nm = 1 / n", "!ls\n%config A\nw.IntSlider(m)"], {}),
        (["import math\nn = await f()", "w.IntSlider(n)", "math.pi"], {0: "await", 1: "await"}),
        (["%run outils.py", BUTTON.format("outil()"), SLIDER], {1: "%run"}),
        (["-from math import *", BUTTON.format("sqrt(4)"), "def f():\n    len"], {1: "hidden"}),
        (["from absent import *", BUTTON.format("outil()"), SLIDER], {1: "absent"}),
        (["import os, urllib.parse", "socket = w.Label()", BUTTON.format("socket.value")], {}),
    ],
)  # fmt: skip
def test_the_build_finds_the_cells_that_a_browser_cannot_run(cells, frozen):
    """A cell that starts with a dash is hidden."""
    notebook = Notebook({"w": ipywidgets}, repr, ipywidgets.Widget, [])
    for rank, text in enumerate(cells):
        if text.startswith("-"):
            notebook.leave_out(rank, text[1:], "hidden")
        else:
            notebook.run(rank, text)
    assert {k: v for k, v in notebook.frozen().items() if cells[k][0] != "-"} == frozen
