"""The whole book, built with every house number changed, shows no old one in either language.

A 10 may as well be a die or a stat, so an old number is told by its company. See `stale`.
"""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

from notebooks import without_pyodide
from sarkad import LANGUAGES
from sarkad.core.numbers import NUMBER_KEYS
from sarkad.files.numbers import parse_numbers
from sarkad_book.commands.cli import main
from sarkad_book.render import pages
from sarkad_book.source.book import HOUSE_RULES, Book

pytestmark = pytest.mark.slow
FILE = Path(__file__).with_name("every-number.toml")
CHANGES = parse_numbers(FILE.read_bytes()).differences()
NUMBER = re.compile(r"(?<![\w,.])\d+(?:[,.]\d+)?(?!\w)")
TELLING = re.compile(
    r"""(?ix)
    \b(?:10|25|50)\ ?%\ (?:of|de|des|or|ou)\b
    | \+30\b | ×\ ?6\b | \bsix\ (?:times|fois) | \bsextupl
    | \b(?:half|quarter|tenth|moitié|quart|dixième)\ (?:of|de|des|the|your|his|her|base)\b(?!\ time)
        (?=[^.]{0,25}(?:attack|attaque|health|PV|vie))
    | \b(?:50|75)\ (?:needed|requis|or\ more|ou\ plus)
    | (?:threshold\ of|reach(?:es)?|passes\ on|at\ least|seuil\ de|partir\ de|au\ moins|atteindre
        |atteignez|total\ of|total\ de)\ (?:50|75)\b
    | \b(?:500|350|200|100|50)\ (?:copper|pièces)
    | \b16,\ 11\b
    """
)
# What only looks like a house number: the forced wound, a distance, an initiative die.
INNOCENT = re.compile(
    r"\b1 (?:PV|health) (?=:|anyway)|\b\d+ m\b|(?:first with|Commence à partir de) \d+"
)
EXAMPLE = {"metadata": {"tags": ["example"]}}
PLANTED = [
    prose("# Oublis\n\nLe quart de l'attaque, or six times the damage."),
    prose("## S18 · Un bloc\n\nRetirez 15 avec un objet."),
    prose("## Un coup"),
    prose("Aude fait 17 dégâts.", **EXAMPLE),
    code(
        "from sarkad import d100\nfrom sarkad.samples import AUDE, BRAN\n"
        "from sarkad_widgets import house, show\n"
        "show.working(d100.damage(AUDE, BRAN, d100.Action('armed'), house.rulings()))",
        **EXAMPLE,
    ),
]


def words(element):
    return INNOCENT.sub("", " ".join(element.get_text(" ").split()))


def numbers(elements):
    return {found for each in elements for found in NUMBER.findall(words(each))}


def under_its_rule(article):
    """An old number of a rule, in the prose, tables and rulings below that rule's heading."""
    old = set()
    for block in article.find_all(recursive=False):
        if block.name == "h2":
            old = {str(each.before) for each in CHANGES if each.rule == block.get("id")}
            old -= {str(each.after) for each in CHANGES if each.rule == block.get("id")}
        elif not block.css.match("form, details.try, .example"):
            yield from old & numbers([block])


def in_examples(article, original):
    """A figure that an example's prose shared with its working, and that has left the working."""
    for now, before in zip(article.select(".example"), original.select(".example"), strict=True):
        said, worked = (
            [numbers(each.select(part)) for each in (now, before)]
            for part in (":scope > p", ".sk-working")
        )
        yield from (said[0] & said[1] & worked[1]) - worked[0]


def stale(article, original):
    """Those two kinds, and anywhere at all, calculators included, a turn of phrase that tells."""
    for quoted in article.select("code, pre"):
        quoted.extract()
    return {
        *TELLING.findall(words(article)),
        *under_its_rule(article),
        *in_examples(article, original),
    }


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the book with one more chapter, in which numbers are written by hand."""
    folder = tmp_path_factory.mktemp("every-number")
    shutil.copytree(Book.open().root, folder / "book", ignore=shutil.ignore_patterns("sarkad_book"))
    planted = folder / "book/fr/planted.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=PLANTED), planted)
    assert main(["refresh", str(planted)]) == 0
    with pytest.MonkeyPatch.context() as patch:
        without_pyodide(patch, folder)
        options = ["--book", folder / "book", "--numbers", FILE]
        assert main(["build", *map(str, [folder / "site", *options])]) == 0
    return folder


def page(folder, url):
    return BeautifulSoup((folder / "site" / url).read_bytes(), "html.parser")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_old_number_is_left_but_those_that_were_planted(folder, lang):
    book, found = Book.open(folder / "book"), {}
    for chapter in (each for each in book.chapters(lang) if each.slug != HOUSE_RULES):
        original = pages.article(book, book.at_home(chapter), chapter.cells)
        if left := stale(page(folder, chapter.url).article, original):
            found[chapter.slug] = left
    assert found == {"planted": {"quart de", "six times", "15", "17"}}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_home_page_leads_to_every_difference(folder, lang):
    link = page(folder, f"{lang}/index.html").select_one(".house-rules a")["href"]
    rows = page(folder, f"{lang}/{link}").select("article tbody tr")
    assert len(rows) == len(NUMBER_KEYS)
    assert ["500", "613", "A9"] in [[*row.stripped_strings][1:] for row in rows]


def test_a_book_with_the_original_numbers_says_nothing_of_them_at_home():
    book = Book.open()
    home = book.chapter("fr", "index")
    html = pages.page(book, home, pages.article(book, home, home.cells), pages.Publication())
    assert not BeautifulSoup(html, "html.parser").select("main .house-rules")
