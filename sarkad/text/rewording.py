"""The texts that a book may word in its own way."""

import re
from collections.abc import Mapping

from sarkad.core.catalogue import number
from sarkad.core.numbers import Numbers
from sarkad.text.glossary import GLOSSARY
from sarkad.text.rulings import RULINGS

# By language, the text that stands in for each catalogue source.
Words = Mapping[str, Mapping[str, str]]

QUOTED = re.compile(r"\{\s*(\w+)\s*\}")
ENTRIES: dict[str, dict[str, dict[str, str]]] = {
    "rulings": {
        key: {"title": r.title, "statement": r.statement, "reason": r.reason, **r.options}
        for key, r in RULINGS.items()
    },
    "glossary": {key: {"word": w.word, "meaning": w.meaning} for key, w in GLOSSARY.items()},
}
SOURCES = {text for kind in ENTRIES.values() for entry in kind.values() for text in entry.values()}


def quoting(text: str, numbers: Numbers) -> str:
    """With each `{guard}` replaced by that house number. Any other brace is text."""
    return QUOTED.sub(lambda found: number(getattr(numbers, found[1])), text)
