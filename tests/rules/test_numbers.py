"""The house numbers as a value, and as a file."""

import pickle
import re
import tomllib
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from sarkad import SWITCHES, MalformedError, Numbers, Rulings
from sarkad.files.numbers import parse_numbers

BOOK = Path(__file__).parents[2] / "book"
HOUSE = Rulings(rounding="up", numbers=Numbers(guard=12))


def test_rulings_with_other_numbers_are_another_value():
    assert len({HOUSE, Rulings(rounding="up"), Rulings("up", numbers=Numbers(guard=12))}) == 2
    assert replace(HOUSE, rounding="down").numbers.guard == 12
    assert "numbers" not in SWITCHES


@pytest.mark.parametrize("rulings", [HOUSE, Rulings()])
def test_rulings_come_back_whole(rulings):
    assert Rulings(**asdict(rulings)) == rulings
    assert Rulings(**rulings.as_table()) == rulings
    assert pickle.loads(pickle.dumps(rulings)) == rulings
    assert eval(repr(rulings)) == rulings


def test_the_originals_leave_no_trace():
    assert "numbers" not in repr(Rulings())
    assert set(Rulings().as_table()) == set(SWITCHES)


def test_numbers_say_where_they_differ():
    assert Numbers(guard=12, unarmoured=20, leg_floor=1).differences() == [
        ("unarmoured", "S7", 30, 20),
        ("guard", "A7", 10, 12),
    ]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("gaurd = 3", "“gaurd” is unknown. Did you mean “guard”?"),
        ("shot_at_limb = -20", "shot_at_limb: expected a whole number from 0"),
        ("arm_floor_share = 101", "arm_floor_share: expected a whole number from 0 to 100"),
        ("sudden_death_factor = 0", "sudden_death_factor: expected a whole number from 1"),
        ("natural_share = 0.5", "natural_share: expected a whole number"),
        ("guard = true", "guard: expected a whole number"),
        ('guard = "12"', "guard: write the number 12 without quotes"),
        ("a_from = 21", "a_from: expected a whole number from 1 to 20"),
        ("b_from = 16", "a_from (16) must be above b_from (16)"),
        ("d_from = 8", "c_from (7) must be above d_from (8)"),
    ],
)
def test_a_bad_number_is_refused_by_name(text, named):
    with pytest.raises(MalformedError) as refusal:
        parse_numbers(text)
    assert named in refusal.value.explain("en")


def test_python_refuses_an_unknown_key_by_name():
    with pytest.raises(MalformedError, match="gaurd"):
        Numbers(gaurd=3)
    with pytest.raises(MalformedError, match="numbers"):
        Rulings(numbers=3)


@pytest.mark.parametrize("head", ["", "[numbers]\n"])
def test_keys_left_out_keep_their_value(head):
    assert parse_numbers(f"{head}b_from = 17", Numbers(a_from=18)) == Numbers(a_from=18, b_from=17)


def test_the_book_s_file_explains_every_key_twice():
    text = (BOOK / "numbers.toml").read_text(encoding="utf-8")
    if parse_numbers(text).changes():
        pytest.skip("its author has made the file their own")
    assert asdict(parse_numbers(text)) == tomllib.loads(text)
    assert re.findall(r"# .+\n# .+\n(\w+) =", text) == list(asdict(Numbers()))
