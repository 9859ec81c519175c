"""What a heading means over things. There, “Attack” is the thing's own."""

import re
from functools import lru_cache

from sarkad.core.catalogue import N_
from sarkad.core.spelling import fold
from sarkad.d100.sheet import PIECES
from sarkad.files.roster.grid import Row
from sarkad.files.roster.layout import HEALTH
from sarkad.files.roster.tables.tiers import is_wordy
from sarkad.files.roster.vocabulary import effects
from sarkad.files.roster.vocabulary.headings import MAX_HEADING, WORDS, column_of, meaning, words_of
from sarkad.world import Kind

NOUNS: dict[Kind, str] = {
    "weapon": N_("weapon"),
    "projectile": N_("projectile"),
    "shield": N_("shield"),
    "armour": N_("armour"),
    "spell": N_("spell"),
}
# Besides the roster's.
_SYNONYMS = {
    "projectile": "munition munitions ammunition ammo",
    "shield": "boucliers shields",
    "armour": "armures armours armors",
    "name": "objet objets item items equipement equipment article designation",
    "defence": "protection parade",
    "slot": "slot emplacement emplacements slots localisation location zone zones partie covers",
    # These are only text, but “Spell” beside one of them is a heading.
    "notes": "prix price cout cost poids weight effet effect niveau level rang rank",
}
_WORDS = {word: key for key, words in _SYNONYMS.items() for word in words.split()}
ITEM = ("defence", "durability", "max_durability")
FIGURES = {"attack", "damage", "range", "strength", "stat", "amount", *ITEM}
FIGURES |= {f"{piece}_{part}" for piece in PIECES for part in ITEM}
_PARTS: dict[frozenset[str], str] = {
    **{frozenset(part.split("_")): part for part in (*FIGURES, "kind", "slot")},
    **{frozenset([piece]): f"{piece}_defence" for piece in PIECES},
    **{frozenset(["amount", part]): part for part in ("attack", "damage", "defence", "strength")},
    frozenset(["amount", "stat"]): "stat",
    frozenset(["slot", "body"]): "slot",
}
LIST = re.compile(r"\s*(?:[,;/+&]|\s(?:et|and)\s)\s*(?=\w)")
_PLURAL = re.compile(r"\b(?:arme|armure|bouclier|sort|weapon|shield|spell)s\b", re.IGNORECASE)
_WHOLE_BODY = re.compile(r"tout|toutes?|partout|complete?|entier|all|whole|full|everywhere")


@lru_cache(maxsize=1024)
def words(text: str) -> frozenset[str]:
    found = words_of(text) if len(text) <= MAX_HEADING else ()
    return frozenset(_WORDS.get(word, word) for word in found)


def kind_headed(heading: str) -> Kind | None:
    """That of the names under “Weapon”, “Piece of armour” or “Ranged weapons”."""
    own = words(heading) - {"name", "copper"}
    if 1 < len(own) < 4 and _PLURAL.search(heading):
        own &= {*WORDS.values(), *_SYNONYMS}
    return next((kind for kind in NOUNS if own == {kind}), None)


def kind_titled(title: str) -> Kind | None:
    """That of “02-armes” or “List of spells”, unless it names several."""
    kinds = [kind for kind in NOUNS if kind in words(title)]
    return kinds[0] if len(kinds) == 1 else None


def is_name(heading: str) -> bool:
    return words(heading) == {"name"}


def is_who(heading: str) -> bool:
    """Whether a creature's name may be under it."""
    return is_name(heading) or (column_of(heading) == "who" and not part_of(heading))


def is_subject(heading: str) -> bool:
    return is_who(heading) or bool(kind_headed(heading))


def part_of(heading: str, kind: Kind | None = None) -> str | None:
    """With no `kind`, only a heading that names none has a part."""
    return _PARTS.get(words(heading) - {kind})


def spellings(part: str) -> list[str]:
    """The words that a heading may be a slip for. Short ones are too near to too many."""
    word = part.removesuffix("_defence")
    return [each for each, key in (WORDS | _WORDS).items() if key == word and len(each) > 3]


def is_stat(heading: str) -> bool:
    """Whether it heads a health, or a figure of any thing."""
    return meaning(heading) in HEALTH or any(part_of(heading, kind) in FIGURES for kind in NOUNS)


def is_text(heading: str) -> bool:
    return bool(words(heading)) and words(heading) - {"fr"} == {"notes"}


def has_headings(row: Row) -> bool:
    texts = row.cells.values()
    if len(texts) < 2 or not is_wordy(row):
        return False
    is_described = kind_headed(next(iter(texts))) and any(map(is_text, texts))
    first, *others = texts
    has_effects = is_subject(first) and any(
        said.sure for said in map(effects.heading, others) if said
    )
    has_stats = any(map(is_subject, texts)) and any(map(is_stat, texts))
    return bool(is_described) or has_effects or has_stats


def pieces_in(text: str) -> list[str]:
    if any(map(_WHOLE_BODY.fullmatch, fold(text[:MAX_HEADING]).split())):
        return [*PIECES]
    return [piece for piece in PIECES if piece in words(text)]
