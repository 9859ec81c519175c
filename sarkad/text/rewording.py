"""The glossary and the rulings as one book has them: its games, its words and its additions."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sarkad.text.glossary import GLOSSARY, Headword
from sarkad.text.rules import games_of
from sarkad.text.rulings import IN_BOTH_GAMES, RULINGS, Ruling
from sarkad.text.rulings.arena import CRITERIA
from sarkad.text.rulings.house import ON_HOUSE_RULES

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
# What the source of an added entry's text starts with. Only the book's `Words` hold that text.
ADDED = "words.toml:"


class Additions(NamedTuple):
    glossary: Mapping[str, Headword] = {}
    rulings: Mapping[str, Ruling] = {}


def _is_played(of: set[str], games: Collection[str]) -> bool:
    return not of or not of.isdisjoint(games)


def glossary(games: Collection[str], additions: Additions) -> dict[str, Headword]:
    """By anchor, the terms of these games, which cite only their rules."""
    return {
        key: word._replace(rules=tuple(r for r in word.rules if _is_played(games_of([r]), games)))
        for key, word in {**GLOSSARY, **additions.glossary}.items()
        if _is_played(word.games, games)
    }


def rulings(
    games: Collection[str], additions: Additions, has_criteria: bool, has_house: bool
) -> dict[str, Ruling]:
    """By id, the rulings of these games. An added one comes after the others on its rule."""
    entries = RULINGS | ({CRITERIA.id: CRITERIA} if has_criteria else {})
    entries |= ON_HOUSE_RULES if has_house else {}
    if "sarkad" not in games:
        entries |= {key: RULINGS[key]._replace(rule=rule) for key, rule in IN_BOTH_GAMES.items()}
    kept = [
        r for r in (*entries.values(), *additions.rulings.values()) if _is_played(r.games, games)
    ]
    if additions.rulings or has_house or "sarkad" not in games:
        kept.sort(key=lambda each: (each.rule[0] != "S", each.rule[0], int(each.rule[1:])))
    return {ruling.id: ruling for ruling in kept}
