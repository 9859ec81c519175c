"""A book's `words.toml`: its own wording of rulings and glossary entries."""

import re
from collections.abc import Mapping
from functools import partial

from sarkad.core.catalogue import LANGUAGES, Message
from sarkad.core.errors import MalformedError, unknown
from sarkad.core.numbers import NUMBER_KEYS
from sarkad.data.fields import Fields
from sarkad.files.decoding import parse_toml
from sarkad.text.numbers import QUOTED
from sarkad.text.rewording import ENTRIES, Words
from sarkad.text.typography import typeset


def _text(value: object, lang: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise MalformedError(Message("expected some text, between double quotes."))
    for key in QUOTED.findall(value):
        if key not in NUMBER_KEYS:
            raise unknown(key, NUMBER_KEYS)
    return typeset(re.sub(r"[\x00-\x20]+", " ", value).strip(), lang)


def _reworded(table: object, sources: Mapping[str, object], lang: str) -> dict[str, str]:
    """`sources` has the shape of `table`, with a catalogue source in each text's place."""
    fields, texts = Fields(table, sources), dict[str, str]()
    for key in fields.values:
        if isinstance(source := sources[key], Mapping):
            texts |= fields.need(key, partial(_reworded, sources=source, lang=lang))
        else:
            texts[str(source)] = fields.need(key, partial(_text, lang=lang))
    return texts


def parse_words(data: bytes | str) -> Words:
    editions = Fields(parse_toml(data), LANGUAGES)
    return {
        lang: texts
        for lang in editions.values
        if (texts := editions.need(lang, partial(_reworded, sources=ENTRIES, lang=lang)))
    }
