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
