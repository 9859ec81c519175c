"""The view's size, its words and its link."""

import base64
import json
import random
import re
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.casts import DUEL, MAELLE, begun, moments, passed
from rules.strategies import seeded
from sarkad import LANGUAGES, disclosure, players, speaking
from sarkad.files.saves import parse_save, write_save
from sarkad.samples import BRIGAND
from sarkad.text.sentences import told


def unpacked(fragment):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(fragment[:-1] + "==")))


@seeded(40)
@given(st.sampled_from(["sarkad", "arena"]).flatmap(moments))
def test_a_view_is_json_and_each_of_its_keys_has_a_word(record):
    view = players.view(record)
    assert json.loads(players.view_json(view)) == view
    keys = {view["game"], *disclosure.STATES}
    for each in view["fighters"]:
        keys |= {*each["conditions"], *(choice["kind"] for choice in each["choices"])}
        keys |= {gauge["key"] for gauge in each["gauges"]}
    for field in view["fields"]:
        keys |= {option for option in field.get("options", ()) if isinstance(option, str)}
    for lang in LANGUAGES:
        with speaking(lang):
            known = players.vocabulary()
        assert keys <= set(known["words"])
        assert {field["key"] for field in view["fields"]} <= set(known["fields"])


def test_it_tells_the_last_turns_that_stand_in_both_languages():
    record = passed(begun(), 10)
    record = record.narrated(9, "Il pleut.").undo()
    view = players.view(record)
    assert (view["round"], view["turn"], view["active"]) == (3, 10, 1)
    assert [each["round"] for each in view["turns"]] == [1, 2, 2, 2, 2, 3]
    assert view["turns"][-1]["narration"] == "Il pleut."
    for lang in LANGUAGES:
        with speaking(lang):
            assert view["turns"][-1]["text"][lang] == told(record.last)


def test_a_saved_fight_gives_the_same_view():
    record = replace(passed(begun(hidden={"Bandits": "rough"}), 3), id="0123456789abcdef")
    assert players.view(parse_save(write_save(record))) == players.view(record)


def test_its_size_does_not_grow_with_the_fight():
    short, long = (players.view_json(players.view(passed(begun(), n))) for n in (12, 600))
    assert len(long) < 1.05 * len(short)


def test_a_crowd_shares_its_list_of_targets():
    caster = replace(MAELLE, spells=[replace(MAELLE.spells[0], name=f"S{n}") for n in range(100)])
    crowd = [replace(BRIGAND, name=f"Brigand {n}", side="Bandits") for n in range(199)]
    view = players.view(begun([caster, *crowd]))
    assert sum(field["key"] == "target" for field in view["fields"]) == 1
    assert len(players.view_json(view)) < 100_000
    assert len(players.link_fragment(view)) < 8_000


@pytest.mark.parametrize("turns", range(8))
def test_a_link_holds_the_view_and_ends_safely(turns):
    view = players.view(passed(begun(DUEL), turns))
    fragment = players.link_fragment(view)
    assert re.fullmatch(r"[\w-]+0", fragment, re.ASCII)
    assert unpacked(fragment) == view


def test_a_long_link_sheds_the_narration_and_keeps_the_board():
    story = "".join(random.Random(1).choices("abcdefghijklmnopqrstuvwxyz", k=3_000))
    record = passed(begun(), 3)
    fragment = players.link_fragment(players.view(record.narrated(3, story)))
    assert len(fragment) <= 1_500
    assert unpacked(fragment) == players.view(record)
