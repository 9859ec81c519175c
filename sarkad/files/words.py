"""A book's `words.toml`: its own wording of rulings and glossary entries, and those it adds."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import partial
from typing import Any, NamedTuple

from sarkad.core.catalogue import LANGUAGES, Message
from sarkad.core.errors import MalformedError, SarkadError, at, excerpt, unknown
from sarkad.core.fields import Fields, keyed, keyword, listed
from sarkad.core.mistakes import noting, refuse
from sarkad.core.numbers import NUMBER_KEYS
from sarkad.files.decoding import parse_toml
from sarkad.games import GAMES
from sarkad.text.glossary import Headword
from sarkad.text.numbers import QUOTED
from sarkad.text.rewording import ADDED, ENTRIES, Additions, Words
from sarkad.text.rules import RULE_ID
from sarkad.text.rulings import Ruling
from sarkad.text.typography import typeset

MAX_ADDED = 500


class Wording(NamedTuple):
    words: Words
    additions: Additions


def _text(value: object, lang: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise MalformedError(Message("expected some text, between double quotes."))
    for key in QUOTED.findall(value):
        if key not in NUMBER_KEYS:
            raise unknown(key, NUMBER_KEYS)
    return typeset(re.sub(r"[\x00-\x20]+", " ", value).strip(), lang)


def _rule(value: object) -> str:
    if not (isinstance(value, str) and re.fullmatch(RULE_ID, rule := value.strip().upper())):
        raise MalformedError(Message('expected the number of a rule, such as "S7".'))
    return rule


def _rules(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_rule, [value] if isinstance(value, str) else listed(value))))


class _Kind(NamedTuple):
    """What an added entry has. Its `facts` hold for both languages, so one of them may say it."""

    texts: tuple[str, ...]
    facts: Mapping[str, Callable[[object], object]]
    needed: tuple[str, ...]


_game = partial(keyword, choices=GAMES)
_KINDS = {
    "glossary": _Kind(("word", "meaning"), {"rules": _rules, "game": _game}, ("word", "meaning")),
    "rulings": _Kind(
        ("title", "statement", "reason"),
        {"rule": _rule, "game": _game},
        ("rule", "title", "statement"),
    ),
}


def _folded(key: str) -> str:
    return re.sub(r"[\s_-]+", "-", key.strip().lower())


# An entry's table in each language that it is written in.
_Written = dict[str, object]
_Texts = dict[str, dict[str, str]]


def _entries(data: bytes | str) -> dict[tuple[str, str], _Written]:
    """By kind and key."""
    found: dict[tuple[str, str], _Written] = {}
    # Each key as it was first spelt, since keys ignore case.
    keys = {kind: {_folded(key): key for key in known} for kind, known in ENTRIES.items()}
    editions = Fields(parse_toml(data), LANGUAGES)
    for lang in editions.values:
        kinds = editions.need(lang, partial(Fields, known=ENTRIES))
        for kind, table in kinds.values.items():
            with at(lang), at(kind):
                known = [keys[kind].setdefault(_folded(key), key) for key in keyed(table)]
                if len(keys[kind]) > len(ENTRIES[kind]) + MAX_ADDED:
                    raise MalformedError(Message("add at most {limit} entries.", limit=MAX_ADDED))
                for key, entry in Fields(table, known).values.items():
                    found.setdefault((kind, key), {})[lang] = entry
    return found


def _texts(fields: Fields, sources: Mapping[str, str], lang: str) -> dict[str, str]:
    read = fields.read(dict.fromkeys(sources, partial(_text, lang=lang)))
    return {sources[name]: text for name, text in read.items()}


def _check_complete(kind: str, key: str, table: object, written: _Written) -> None:
    """An unknown key with only some of the fields is more likely a slip than a new entry."""
    _names, facts, needed = _KINDS[kind]
    given = {*map(_folded, table)} if isinstance(table, dict) else set()
    for other in written.values():
        given |= {*map(_folded, other)} & {*facts} if isinstance(other, dict) else set()
    if missing := [name for name in needed if name not in given]:
        slip = unknown(key, ENTRIES[kind]).cause
        if not get_close_matches(key.lower(), ENTRIES[kind]):  # the list of keys would not help
            slip = Message("“{word}” is unknown.", word=excerpt(key))
        raise MalformedError(
            Message(
                "{unknown} To add it as a new entry, also give: {missing}.",
                unknown=slip,
                missing=", ".join(missing),
            )
        )
    if not re.fullmatch(r"[\w-]{1,60}", key, re.ASCII):
        with at(excerpt(key)):
            raise MalformedError(
                Message("a key is at most 60 unaccented letters, digits and dashes.")
            )


def _added(kind: str, key: str, written: _Written, words: _Texts, **unsaid: Any) -> dict[str, Any]:
    """A new entry's fields. Its texts go into `words`, under sources of their own."""
    names, facts, _needed = _KINDS[kind]
    sources = {name: f"{ADDED}{kind}.{key}.{name}" for name in names}
    entry: dict[str, Any] = {"lang": "" if len(written) > 1 else next(iter(written))}
    for lang, table in written.items():
        with at(lang), at(kind):
            _check_complete(kind, key, table, written)
            with at(key):
                fields = Fields(table, [*names, *facts])
                texts = _texts(fields, sources, lang)
                for name, value in fields.read(facts).items():
                    if entry.setdefault(name, value) != value:
                        raise MalformedError(
                            Message("“{key}” differs in the other language.", key=name)
                        )
        for each in words.values():
            for source, text in texts.items():
                each.setdefault(source, text)
        words[lang] |= texts
        entry |= {name: source for name, source in sources.items() if source in texts}
    return unsaid | entry


def parse_words(data: bytes | str) -> Wording:
    words: _Texts = {lang: {} for lang in LANGUAGES}
    terms, rulings = {}, {}
    errors: list[SarkadError] = []
    for (kind, key), written in _entries(data).items():
        with noting(errors):
            if sources := ENTRIES[kind].get(key):
                for lang, table in written.items():
                    with at(lang), at(kind), at(key):
                        words[lang] |= _texts(Fields(table, sources), sources, lang)
            elif kind == "glossary":
                # Its key is its anchor, which must not be one of the page's.
                terms[f"term-{key}"] = Headword(**_added(kind, key, written, words, rules=()))
            else:
                rulings[key] = Ruling(key, **_added(kind, key, written, words, reason=""))
    wording = Wording(
        {lang: each for lang, each in words.items() if each}, Additions(terms, rulings)
    )
    refuse(errors, wording)
    return wording
