"""What all stored formats share, on a small one of the test's own."""

import json
from collections.abc import Mapping
from datetime import date
from types import MappingProxyType
from typing import Literal, NamedTuple

import pytest

from sarkad import MalformedError
from sarkad.core.catalogue import Message
from sarkad.data import shapes
from sarkad.data.codec import Format, UnreadableError, pack


class Debt(NamedTuple):
    day: date
    coin: Literal["copper", "gold"] = "copper"


class Purse(NamedTuple):
    coins: int
    owner: str | None = None
    debts: Mapping[str, tuple[Debt, ...]] = MappingProxyType({})


read_purse = shapes.table(Purse)
PURSE = Format(
    Message("This link"),
    4,
    lambda document: read_purse(document["purse"]),
    lambda purse: {"purse": shapes.as_json(purse._asdict())},
    migrations={
        3: lambda document: {"purse": {"coins": document["copper"]}},
        1: lambda document: {"copper": document["gold"] * 100},
    },
    most_bytes=200,
)


def complaint(read, data):
    with pytest.raises(MalformedError) as caught:
        read(data)
    return caught.value.explain("en")


def test_a_value_comes_back_equal_as_text_and_as_a_word():
    purse = Purse(7, "Aude", {"Bran": (Debt(date(2031, 3, 6), "gold"),)})
    document = PURSE.document(purse)
    debts = {"Bran": [["2031-03-06", "gold"]]}
    assert document == {"version": 4, "purse": {"coins": 7, "owner": "Aude", "debts": debts}}
    assert PURSE.parse(json.dumps(document)) == PURSE.unpacked(pack(document)) == purse


@pytest.mark.parametrize(
    "document",
    [
        {"version": 1, "gold": 2},
        {"version": 2, "copper": 200},
        {"version": 3, "copper": 200},
        {"version": 4, "purse": {"coins": 200}},
    ],
)
def test_each_version_takes_the_migrations_that_follow_it_in_order(document):
    assert PURSE.load(document) == Purse(200)


@pytest.mark.parametrize(
    "text", ["", "[]", '{"version": 4', '{"gold": 2}', '{"a":' * 99_999], ids=len
)
def test_damage_is_one_error(text):
    with pytest.raises(UnreadableError) as caught:
        PURSE.parse(text)
    assert "damaged" in caught.value.explain("en") and not caught.value.newer


def test_a_word_that_unpacks_past_the_limit_is_refused():
    assert "damaged" in complaint(PURSE.unpacked, pack(PURSE.document(Purse(1, "a" * 200))))


def test_a_newer_part_makes_the_whole_newer():
    chest = Format(Message("This backup"), 1, lambda document: PURSE.load(document["in"]), dict)
    assert "This backup comes from a newer" in complaint(chest.load, {"in": {"version": 5}})


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ({}, "“coins” is missing"),
        ({"coins": True}, "coins: expected a whole number"),
        ({"coins": 1, "onwer": "Aude"}, "Did you mean “owner”"),
        ({"coins": 1, "owner": 2}, "owner: expected text"),
        ({"coins": 1, "debts": {"Bran": [["2031-03-06", "tin"]]}}, "debts, entry 1, coin: “tin”"),
        ({"coins": 1, "debts": {"Bran": [["2031-03-06", "gold", 3]]}}, "damaged"),
    ],
)
def test_a_field_is_held_to_its_annotation(data, expected):
    assert expected in complaint(PURSE.load, {"version": 4, "purse": data})
