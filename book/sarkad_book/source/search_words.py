"""A book's `search.toml`: the words that players use, which are not always the book's."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from sarkad import LANGUAGES, MalformedError
from sarkad.core.catalogue import Message
from sarkad.core.errors import at
from sarkad.core.fields import Fields, keyed, listed
from sarkad.files.decoding import parse_toml, read_bytes

FILE = "search.toml"


def _phrases(value: object) -> list[str]:
    """Text with commas or line breaks between its phrases, or a list of such texts."""
    if isinstance(value, list):
        return [phrase for each in value for phrase in _phrases(each)]
    if not isinstance(value, str):
        raise MalformedError(Message("expected some text, between double quotes."))
    parts = unicodedata.normalize("NFC", value.lower()).replace("\n", ",").split(",")
    return [part.strip() for part in parts if part.strip()]


def _places(table: object) -> dict[str, list[str]]:
    fields = Fields(table, keyed(table))
    return {place: fields.need(place, _phrases) for place in fields.values}


@dataclass
class Everyday:
    """One language's. `words` is by rule (`s12`), chapter (`roster`) or section (`odds#range`)."""

    ignored: list[str] = field(default_factory=list)
    same: list[list[str]] = field(default_factory=list)
    words: dict[str, list[str]] = field(default_factory=dict)

    def add(self, table: object) -> None:
        fields = Fields(table, ["ignored", "same", "words"])
        self.ignored += " ".join(fields.get("ignored", _phrases) or ()).split()
        self.same += fields.get("same", lambda groups: list(map(_phrases, listed(groups)))) or ()
        for place, phrases in (fields.get("words", _places) or {}).items():
            self.words.setdefault(place.lower().replace(".html", ""), []).extend(phrases)


def read(folders: Iterable[Path]) -> dict[str, Everyday]:
    """By language. Each folder's file, if it has one, adds to those before it."""
    found = {lang: Everyday() for lang in LANGUAGES}
    for path in dict.fromkeys((folder / FILE).resolve() for folder in folders):
        with at(path):
            editions = Fields(parse_toml(read_bytes(path)) if path.exists() else {}, LANGUAGES)
            for lang in editions.values:
                editions.need(lang, found[lang].add)
    return found
