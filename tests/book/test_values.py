"""Values in prose, examples that must hold, and mistakes in cells, as an author meets them."""

from dataclasses import replace

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

from loops import awaited
from notebooks import write_book
from sarkad import Numbers
from sarkad_book.commands.cli import REFUSED, main
from sarkad_book.serve.served_book import ServedBook
from sarkad_book.source import values
from sarkad_book.source.book import Book
from sarkad_book.source.freshness import is_stale
from sarkad_widgets.settings import Settings

EXAMPLE = {"metadata": {"tags": ["example"]}}
MISTAKES = [
    prose("# Fautes"),
    code("vie = 12\nassert vie + 1 == 14"),
    code("print(viee)"),
    prose("## Garde\n\nGagnez {eval}`gard`."),
    code("if vie"),
    code("print('la suite', vie)"),
]


def served(book, slug="index"):
    served = ServedBook(book, "fr")
    try:
        return awaited(served.article(book.chapter("fr", slug)))
    finally:
        served.pool.close()


@pytest.mark.parametrize(
    "text", ["``{eval}`guard` ``", "```\n{eval}`guard`\n```", "<!-- {eval}`guard` -->"]
)
def test_a_role_that_is_only_quoted_is_left_alone(text):
    assert values.expressions(f"{text}\n\n{{eval}}`a_copper`") == ["a_copper"]


@pytest.mark.parametrize("expression", ["a | b", """f("l'or")""", "a < b & c", "'&amp;$'"])
def test_an_expression_survives_being_saved(expression):
    saved = values.filled(values.filled(f"{{eval}}`{expression}`", ["1"]), ["2"])
    assert (values.expressions(saved), values.plain(saved)) == ([expression], "2")


def test_values_are_saved_and_follow_the_numbers_in_force(tmp_path):
    cells = [
        prose("# Prix\n\n{eval}`a_copper` pièces, {eval}`share(armed_share)`, {eval}`'<b>*x*'`"),
        prose('Soit {eval}`count(bourse, "pièce")`.', **EXAMPLE),
        code("from sarkad_widgets import house\nbourse = 3 * house.numbers().a_copper", **EXAMPLE),
    ]
    path = write_book(tmp_path, {"index": cells}) / "fr/index.ipynb"
    assert main(["refresh", str(path)]) == 0
    assert '<span data-eval="a_copper">500</span> pièces' in nbformat.read(path, 4).cells[0].source
    book = Book.open(tmp_path)
    assert not is_stale(book.chapter("fr", "index"), book.settings)
    assert [p.text for p in served(book).select("p")] == [
        "500 pièces, le quart, <b>*x*",
        "Soit 1\u00a0500 pièces.",
    ]

    other = replace(book, settings=Settings(Numbers(a_copper=7, armed_share=40)))
    assert served(other).text.split()[1:5] == ["7", "pièces,", "40", "%,"]

    (tmp_path / "numbers.toml").write_text("a_copper = 600")
    assert "600 pièces" in served(Book.open(tmp_path)).text
    assert main(["refresh", str(path)]) == 0
    assert '<span data-eval="a_copper">600</span> pièces' in nbformat.read(path, 4).cells[0].source


@pytest.mark.parametrize("command", ["refresh", "build"])
def test_one_run_lists_every_mistake_and_changes_nothing(command, tmp_path, capsys):
    book = write_book(tmp_path / "book", {"a": MISTAKES, "b": [code("assert 3 < 2")]})
    before = (book / "fr/a.ipynb").read_bytes()
    where = [str(book)] if command == "refresh" else [str(tmp_path / "site"), "--book", str(book)]
    assert main([command, *where]) == REFUSED
    said = capsys.readouterr().err.replace("\u00a0", " ").replace("\u202f", " ").splitlines()
    assert [line.split(" : ")[0] for line in said[::2]] == [
        *(f"fr/a.ipynb, cellule {number}" for number in (2, 3, 4, 5)),
        "fr/b.ipynb, cellule 1",
    ]
    assert said[0].endswith("on attendait 14, on obtient 13.")
    assert said[1] == "    assert vie + 1 == 14"
    assert "« vie »" in said[2]
    assert "« guard »" in said[4]
    assert said[8].endswith("on attendait < 2, on obtient 3.")
    assert (book / "fr/a.ipynb").read_bytes() == before
    assert not (tmp_path / "site").exists()


def test_a_served_page_shows_each_mistake_in_its_place_and_all_the_rest(tmp_path):
    page = served(Book.open(write_book(tmp_path, {"index": MISTAKES})))
    assert [box.p.text.split()[2] for box in page.select(".sk-mistake")] == ["2", "3", "4", "5"]
    assert page.select("h2#garde")
    assert page.select("pre")[-1].text == "la suite 12\n"


def test_a_mistake_inside_an_interact_names_its_cell(tmp_path, capsys):
    cell = "from ipywidgets import interact\n\n@interact(vie=(0, 9))\ndef f(vie):\n    print(viee)"
    path = write_book(tmp_path, {"index": [prose("# Faute"), code(cell)]}) / "fr/index.ipynb"
    assert main(["refresh", "--lang", "en", str(path)]) == REFUSED
    said = capsys.readouterr().err
    assert "cell 2" in said
    assert "“viee” is unknown" in said
