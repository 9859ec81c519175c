"""The texts that a book may word in its own way."""

from collections.abc import Mapping

from sarkad.text.glossary import GLOSSARY
from sarkad.text.rulings import RULINGS

# By language, the text that stands in for each catalogue source.
Words = Mapping[str, Mapping[str, str]]

ENTRIES: dict[str, dict[str, dict[str, str]]] = {
    "rulings": {
        key: {"title": r.title, "statement": r.statement, "reason": r.reason, **r.options}
        for key, r in RULINGS.items()
    },
    "glossary": {key: {"word": w.word, "meaning": w.meaning} for key, w in GLOSSARY.items()},
}
SOURCES = {text for kind in ENTRIES.values() for entry in kind.values() for text in entry.values()}
