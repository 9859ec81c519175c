import itertools
import re

import pytest

from sarkad import SWITCHES
from sarkad.text.rules import RULES
from sarkad.text.rulings import RULINGS
from sarkad_book.render import pages
from sarkad_book.source.book import Book
from sarkad_book.source.cells import is_calculator, source

BOOK = Book.open()


def section(lang, rule):
    cells = BOOK.chapter(lang, RULES[rule].chapter).cells
    after = itertools.dropwhile(lambda cell: not source(cell).startswith(f"## {rule} · "), cells)
    heading = next(after)
    return [heading, *itertools.takewhile(lambda cell: not source(cell).startswith("## "), after)]


@pytest.mark.parametrize("lang", BOOK.editions)
@pytest.mark.parametrize("rule", RULES)
def test_every_rule_has_a_checked_example_and_a_calculator(lang, rule):
    cells = section(lang, rule)
    examples = [cell for cell in cells if "example" in cell["metadata"].get("tags", ())]
    code = [cell for cell in examples if cell["cell_type"] == "code"]
    assert code
    assert all("assert " in source(cell) and cell["outputs"] for cell in code)
    assert any(map(is_calculator, cells))


@pytest.mark.parametrize("lang", BOOK.editions)
def test_every_cell_was_run(lang):
    """nbval passes a cell that has never been run, whatever it shows."""
    for chapter in BOOK.chapters(lang):
        code = [cell for cell in chapter.written if cell["cell_type"] == "code"]
        assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))


@pytest.mark.parametrize("lang", BOOK.editions)
def test_the_rulings_page_holds_every_ruling_and_switch(lang):
    chapter = BOOK.chapter(lang, "rulings")
    html = str(pages.article(BOOK, chapter, chapter.cells))
    assert set(re.findall(r'id="ruling-([\w-]+)"', html)) == set(RULINGS)
    assert set(re.findall(r'id="switch-(\w+)"', html)) == set(SWITCHES)


def test_each_switch_words_all_its_values_in_order():
    assert len(SWITCHES) == 14
    assert {key: tuple(RULINGS[key].options) for key in SWITCHES} == SWITCHES
