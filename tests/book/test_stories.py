"""The examples' stories outlast an author's modest changes, and stop a book that belies them."""

import json

import pytest

from sarkad import Numbers
from sarkad.core.numbers import NUMBER_KEYS, ORIGINAL_NUMBERS
from sarkad_book.source.book import Book
from sarkad_book.source.cells import is_calculator, source
from sarkad_book.source.freshness import STAMP
from sarkad_widgets import house

# Those that say what holds under other numbers. An author's own need only fit their book.
CHAPTERS = [
    chapter
    for chapter in Book.open().chapters("fr")
    if any("house.is_original()" in source(cell) for cell in chapter.cells)
    and chapter.slug != "balance"  # thousands of duels: test_every_number.py plays them
]
pytestmark = pytest.mark.skipif(
    any(
        json.loads(each.path.read_bytes())["metadata"].get(STAMP, {}).get("numbers")
        for each in CHAPTERS
    ),
    reason="these examples were fitted to their author's numbers, and nbval checks them so",
)


def broken(**changes):
    """The chapters that have an example which does not hold."""
    slugs = []
    for chapter in CHAPTERS:
        code = (cell for cell in chapter.cells if cell["cell_type"] == "code")
        text = "\n".join(source(cell) for cell in code if not is_calculator(cell))
        try:
            with house.using(Numbers(**changes)):
                exec(text.replace("show.table(", "str("), {})
        except AssertionError:
            slugs.append(chapter.slug)
    return slugs


def test_the_values_worked_out_by_hand_hold_under_the_original_numbers():
    assert len(CHAPTERS) >= 10
    assert broken() == []


@pytest.mark.slow
@pytest.mark.parametrize("key", NUMBER_KEYS)
def test_a_modest_change_of_any_number_breaks_no_story(key):
    original = ORIGINAL_NUMBERS[key]
    step = 10 if key == "unarmoured" else 5 if original >= 20 else 2 if original >= 5 else 1
    less = max(1, original - step)
    assert (broken(**{key: less}), broken(**{key: original + step})) == ([], [])


@pytest.mark.parametrize(
    ("changes", "slug"),
    [
        ({"guard": 0}, "arena-actions"),
        ({"throw_per_metre": 0}, "attacks"),
        ({"block_weapon": 0}, "defences"),
        ({"arm_floor_share": 0}, "locations"),
        ({"outnumbering": 0}, "starting"),
    ],
)
def test_a_change_that_belies_a_story_is_caught(changes, slug):
    assert broken(**changes) == [slug]
