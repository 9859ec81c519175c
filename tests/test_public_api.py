"""Programs written against a release keep working: add to `public_api.json`, never take away."""

import doctest
import importlib
import inspect
import json
from pathlib import Path

import pytest

from sarkad import d100
from sarkad.text import sentences, words

ROOT = Path(__file__).parents[1]
PROMISED = json.loads((ROOT / "tests" / "public_api.json").read_text())


@pytest.mark.parametrize("name", PROMISED)
def test_a_public_module_keeps_its_names_and_their_arguments(name):
    module = importlib.import_module(name)
    assert set(module.__all__) == set(PROMISED[name])
    for member, arguments in PROMISED[name].items():
        if arguments:
            kept = list(inspect.signature(getattr(module, member)).parameters)
            assert [each for each in kept if each in arguments] == arguments, member


def test_the_examples_in_the_docs_hold():
    result = doctest.testfile(
        str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted and not result.failed


def test_every_attack_has_a_label_and_a_sentence():
    assert set(d100.ATTACKS) <= set(words.ACTIONS) & set(sentences.OPENINGS)


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("sarkad.dice", "SIDES"),
        ("sarkad.exports", "log_csv"),
        ("sarkad.files.sheets", "read_fighter"),
        ("sarkad.odds.balance", "Probe"),
        ("sarkad.odds.scenarios", "match_up"),
        ("sarkad_widgets.form", "Form"),
        ("sarkad_widgets.html", "tag"),
        ("sarkad_widgets.roster_store", "RosterStore"),
    ],
)
def test_a_module_that_has_moved_imports_under_its_released_name(module, name):
    old = importlib.import_module(module)
    assert old is importlib.import_module(old.__spec__.name)
    assert name in vars(old)
