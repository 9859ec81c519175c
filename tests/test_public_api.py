"""What the docs show keeps working.

`public_api.json` holds the names that a release has shown or exported, each with its arguments.
"""

import doctest
import inspect
import json
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from sarkad import d100
from sarkad.text import sentences, words

ROOT = Path(__file__).parents[1]
PROMISED = json.loads((ROOT / "tests" / "public_api.json").read_text())
IMPORT = re.compile(r"from (sarkad\w*(?:\.\w+)*) import (\w+(?:, \w+)*)")


def pages(root):
    """The text of each page for users, and the code of each notebook."""
    for path in (root / "README.md", *root.glob("docs/*.md")):
        yield path.read_text(encoding="utf-8")
    for path in root.glob("book/*/*.ipynb"):
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        yield "\n".join("".join(cell["source"]) for cell in cells)


def shown(root):
    """Each module and name that a page imports, or reads from a module that it imports."""
    found = set()
    for page in pages(root):
        for module, names in IMPORT.findall(page):
            for name in names.split(", "):
                if not inspect.ismodule(resolve_name(f"{module}.{name}")):
                    found.add((module, name))
                    continue
                member = rf"(?<![\w./-])(?<!\[\[){name}\.(?!(?:md|py|ipynb|toml)\b)(\w+)"
                members = re.findall(member, page)
                found |= {(f"{module}.{name}", member) for member in members}
    return found


def test_every_name_that_the_docs_show_is_there_and_is_promised():
    names = shown(ROOT)
    assert ("sarkad.odds.balance", "switch_frame") in names
    assert {
        (module, name) for module, name in names if name not in PROMISED.get(module, ())
    } == set()


@pytest.mark.parametrize("module", PROMISED)
def test_a_public_module_keeps_its_names_and_their_arguments(module):
    for name, arguments in PROMISED[module].items():
        member = resolve_name(f"{module}:{name}")
        if arguments:
            kept = inspect.signature(member).parameters
            assert [each for each in kept if each in arguments] == arguments, name


def test_the_examples_in_the_docs_hold():
    result = doctest.testfile(
        str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted and not result.failed


def test_every_attack_has_a_label_and_a_sentence():
    assert set(d100.ATTACKS) <= set(words.ACTIONS) & set(sentences.OPENINGS)
