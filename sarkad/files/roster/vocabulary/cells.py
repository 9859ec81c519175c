"""The value of one cell."""

import re
from decimal import Decimal

from sarkad.arena.sheet import MAX_GRADE, SAVINGS
from sarkad.core import fields
from sarkad.core.bounds import MAX_NUMBER, MAX_SAVINGS
from sarkad.core.dice import SIDES
from sarkad.core.errors import MalformedError, unknown
from sarkad.core.spelling import fold
from sarkad.data import numerals
from sarkad.files.roster.grid import Date, Unsaved
from sarkad.files.roster.notes import DIGIT
from sarkad.files.roster.vocabulary.headings import MAX_HEADING, is_filler, meaning
from sarkad.text import words

NO_WEAPON = "none"
_KINDS = {
    "weapon": ("weapon", "arme", "other", "autre", "other weapon", "autre arme"),
    "sword": ("sword", "epee"),
    "object": ("object", "objet"),
    NO_WEAPON: (
        *("none", "no weapon", "no", "nothing", "unarmed", "bare hands", "fists"),
        *("aucune", "aucun", "aucune arme", "sans arme", "non", "rien", "mains nues", "poings"),
        *("a mains nues", "sans", "neant", "faux", "false"),
    ),
}
_KIND_IN_NAME = {
    "sword": r"epees?|\w*swords?|sabre|saber|rapiere?|katana|cimeterre|scimitar|claymore",
    "object": r"objets?|objects?",
}
# A ruled line or a code fence.
RULE = re.compile(r"[-:=+_` ]{3,}|```\w+")
_FIGURE = re.compile(r"['+\-−]?\s?[0-9]")
_PARTS = re.compile(r"(.*?[0-9].*?)(?:/|\bsur\b|\b(?:out )?of\b|\((?=\s*[0-9]))(.+?)\)?", re.I)
_UNIT = re.compile(r"(.*[0-9])\s*([^\W\d][^0-9]*)")
_ASIDE = re.compile(
    r"([^(\[]*?)\s?(\((?!\s?[0-9]+\s?(?i:pv|hp|pe|pts|points)?\))[^()]*\)|\[[^\[\]]*\])"
)
_METRES = re.compile(r"m\.?|metres?|meters?")
_POINTS = re.compile(r"pts?\.?|points?")
_COPPER = re.compile(r"pc|cp")
STANDING = "standing"
_STATES = {
    "bound": r"bound|ligotee?",
    "coma": r"(?:(?:dans le|en|in a) )?coma|comateu(?:x|se)|comatose",
    "unconscious": r"unconscious|inconsciente?|evanouie?|assommee?|sans connaissance",
    "dead": r"dead|killed|deceased|morte?|decedee?|tuee?|†",
    "ko": r"k[. -]{0,2}o|knocked out|hors de combat",
    STANDING: r"ok|debout|vivante?|en vie|en forme|indemne|normale?|actif|active|aucune?|ras|"
    r"alive|standing|fine|healthy|none",
}
_BROKEN = re.compile(r"broken|(?:casse|brise)(?:e|\(e\))?")
_TICKS = {
    True: ("oui", "o", "yes", "y", "x", "1", "vrai", "true", "✓", "✔", "☑", "figurant", "extra"),
    False: ("non", "no", "n", "0", "faux", "false", "☐"),
}
_NOTHING = re.compile(r"[-–—−/]+|n/a", re.IGNORECASE)
_HAND_TO_HAND = re.compile(r"(?:au )?contact|melee|corps.a.corps|cac")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,20})?e[+-]?[0-9]{1,2}", re.IGNORECASE)


def is_blank(column: str, text: str) -> bool:
    """A dash stands for nothing, except as a name."""
    return not text or (column not in ("name", "side") and bool(_NOTHING.fullmatch(text)))


def kind(text: str) -> str | None:
    word = " ".join(fold(text[:40]).split())
    return next((kind for kind, spellings in _KINDS.items() if word in spellings), None)


def kind_by_name(text: str, strict: bool) -> str:
    """The kind of a weapon from what it is called. If `strict`, a slip for a kind is refused."""
    from difflib import get_close_matches  # only such names pay for this import

    said = fold(text[:80])
    for found, pattern in _KIND_IN_NAME.items():
        if re.search(rf"\b(?:{pattern})\b", said):
            return found
    if not strict:
        return "weapon"
    spellings = [each for row in _KINDS.values() for each in row]
    if not re.search(r"[^\W\d]{2}", said) or get_close_matches(said, spellings, cutoff=0.85):
        raise unknown(text, [words.word(each) for each in _KINDS if each != NO_WEAPON])
    return "weapon"


def has_figure(text: str) -> bool:
    return bool(re.search(DIGIT, text))


def is_figure(text: str) -> bool:
    """Whether it starts as a number does."""
    return bool(_FIGURE.match(text)) and not isinstance(text, Date)


def is_number(text: str) -> bool:
    """A figure with no word in it, unlike “2 daggers”."""
    return is_figure(text) and not re.search(r"[^\W\d]{2}", text)


def _says_nothing(text: str) -> bool:
    text = text.lstrip("'")
    return bool(_NOTHING.fullmatch(text)) or kind(text) == NO_WEAPON or is_number(text)


def escape(text: str) -> str:
    """An apostrophe in front of a name that would be read as none: a dash, “nothing”, “12”."""
    return f"'{text}" if _says_nothing(text) else text


def unescape(text: str) -> str:
    return text[1:] if text.startswith("'") and _says_nothing(text) else str(text)


def optional_name(text: str) -> str:
    return "" if kind(text) == NO_WEAPON else name(unescape(text))


def name(text: str) -> str:
    # A line break is layout, unless stray quotes have made one cell of several rows.
    swallowed = "\n" in text and re.search(r"[\t;,|] ?[0-9]", text)
    return fields.name(text if swallowed else re.sub(r"[\t\r\n]+", " ", text))


def states(text: str) -> list[tuple[str, str | None]]:
    """Each thing that a cell says, and the state that it means."""

    def state(said: str) -> str | None:
        word = " ".join(fold(said[:40]).replace("(e)", "").rstrip(".!").split())
        return next((key for key, form in _STATES.items() if re.fullmatch(form, word)), None)

    said = filter(None, map(str.strip, re.split(r"[,;/+\n]", text, maxsplit=len(_STATES))))
    return [(each, state(each)) for each in said]


def tick(text: str) -> bool | None:
    return next((ticked for ticked, forms in _TICKS.items() if fold(text[:40]) in forms), None)


def is_broken(text: str) -> bool:
    return bool(_BROKEN.fullmatch(fold(text[:40])))


def is_hand_to_hand(text: str) -> bool:
    return bool(_HAND_TO_HAND.fullmatch(fold(text[:40])))


def parts(text: str) -> tuple[str, str | None]:
    """The two numbers of “45/60”, “45 of 60” or “45 (60)”. Any other text has no second."""
    found = _PARTS.fullmatch(text) if len(text) < 40 else None
    return (found[1].strip(), found[2].strip()) if found else (text, None)


def is_unit(column: str, text: str) -> bool:
    """Whether it is the column's own: feet are not metres."""
    unit = _METRES if column.endswith("_range") else _COPPER if column == "copper" else _POINTS
    own = meaning(text), None if is_filler(text) else meaning(f"{column.split('_')[0]} {text}")
    return bool(unit.fullmatch(fold(text))) or column.removeprefix("max_") in own


def bare(column: str, text: str) -> str:
    """Without its unit."""
    found = _UNIT.fullmatch(text) if len(text) < 40 else None
    return found[1] if found and is_unit(column, found[2]) else text


def without_aside(text: str) -> tuple[str, str]:
    """The figure of “48 (+2)”, and the rest. “45 (60)” is a gauge, and stays whole."""
    found = _ASIDE.fullmatch(text) if len(text) < MAX_HEADING and is_figure(text) else None
    return (found[1], found[2]) if found else (text, "")


def whole(column: str, text: str) -> int:
    high = MAX_SAVINGS if column in SAVINGS else MAX_NUMBER
    return numerals.whole(_figure(bare(column, text)), 0, high)


def _figure(text: str) -> str:
    if text.startswith("="):
        raise MalformedError(Unsaved(text).cause)
    text = text.removeprefix("'").replace("+ ", "+", 1)
    return f"{Decimal(text.replace(',', '.')):f}" if _SCIENTIFIC.fullmatch(text) else text


def number(column: str, text: str) -> float:
    if column == "grade":
        return numerals.decimal(re.sub(rf"/\s?{MAX_GRADE}\Z", "", _figure(text)).strip(), MAX_GRADE)
    if column == "initiative":
        return numerals.whole(_figure(text), 1, SIDES[column])
    return whole(column, text)
