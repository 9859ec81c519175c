"""The words for what a thing inflicts, and for a spell's healing and cost (H4, H5).

Sheets also use them for a price, a story or a character's own energy. So they are no part of
`headings.meaning`: where a column stands and what it holds have to bear its heading out.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sarkad.core.catalogue import LANGUAGES, speaking
from sarkad.core.errors import MalformedError, unknown
from sarkad.core.house import House
from sarkad.core.rows import INFLICTABLE
from sarkad.core.spelling import fold
from sarkad.files.roster import layout
from sarkad.files.roster.grid import Spoilt
from sarkad.files.roster.vocabulary import cells
from sarkad.files.roster.vocabulary.headings import MAX_HEADING, column_for, words_of
from sarkad.text import things

# A larger “cost” that names no unit is a price.
MOST_BARE_COST = 30

# As `words_of` gives them.
_INFLICTS = {"inflige", "infligee", "infliges", "infliger", "inflict", "inflicts", "inflicted"}
_INFLICTS |= {"applique", "applies", "provoque"}
_EFFECT = {"effet", "effets", "effect", "effects", "state", "conditions", "alteration"}
_HEALS = {"soin", "soins", "soigne", "soignes", "guerison", "guerit", "gueris", "rend", "rendus"}
_HEALS |= {"heal", "heals", "healing", "healed", "restores", "restored"}
_ENERGY = {"energy", "mana"}
_COST = {"cout", "couts", "coute", "cost", "costs"}
# A part, whether it can be nothing else, the words that tell it, and those that may go with them.
_READINGS: tuple[tuple[str, bool, set[str], set[str]], ...] = (
    ("inflicts", True, _INFLICTS, _EFFECT),
    ("inflicts", False, _EFFECT, set()),
    ("heal", True, _HEALS, {"health", "amount"}),
    ("energy", True, _ENERGY, _COST),
    ("energy", False, _COST, set()),
)
_UNITS = {"heal": {"health", *_HEALS}, "energy": _ENERGY}
_ALSO = {"grounded": ("au sol", "prone", "knocked down")}
_AMOUNT = re.compile(r"([^0-9]*?)(\+?\s?[0-9][0-9., ]*)([^0-9]*)")
_GAP = r"[;/|]|,(?![0-9])|\s[-–—]\s|\s(?:et|and)\s"
_PHRASES = re.compile(rf"({_GAP}|[()\[\]])")


class Heading(NamedTuple):
    """One that is not `sure` may head a price or free text. It may name its `thing`."""

    part: str
    sure: bool
    thing: tuple[str, int] | None = None

    def fits(self, texts: Sequence[str], house: House) -> bool:
        """Whether a column's cells bear it out."""
        filled = [text for text in texts if cells.has_figure(text) or not says_none(text)]
        if self.part == "inflicts":
            return self.sure or bool(house and any(_is_near(text, house) for text in filled))
        amounts = [amount(self.part, text) for text in filled]
        if self.sure or any(map(names_energy, filled)):
            return not filled or any(each is not None for each in amounts)
        figures = [n for n, text in zip(amounts, filled, strict=True) if cells.has_figure(text)]
        return bool(figures) and all(n is not None and n <= MOST_BARE_COST for n in figures)


def heading(text: str) -> Heading | None:
    said = words_of(text) if len(text) <= MAX_HEADING else frozenset()
    for part, sure, telling, others in _READINGS:
        if said & telling:
            rest = said - telling - others
            column = column_for(rest) or ""
            if not rest or column.partition(" ")[0].endswith("_any"):
                return Heading(part, sure, layout.thing_of(column))
    return None


def says_none(text: str) -> bool:
    return text == "0" or cells.is_blank("", text) or cells.kind(text) == cells.NO_WEAPON


def names_energy(text: str) -> bool:
    return bool(words_of(text) & _ENERGY)


def amount(part: str, text: str) -> int | None:
    """The figure of “3” or “3 PE”, but not of “3 gold”, even if only its format says so."""
    shown = getattr(text, "shown", "") or text
    found = _AMOUNT.fullmatch(shown) if len(shown) < MAX_HEADING else None
    if found and not isinstance(text, Spoilt) and not re.search(r"[-−–€$£%]", shown):
        with suppress(MalformedError):
            if words_of(f"{found[1]} {found[3]}") <= _UNITS[part]:
                return cells.whole(part, found[2].strip() if shown is text else text)
    return None


# ---- Conditions


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(text[:200]).replace("(e)", ""))) or text


def _stem(text: str) -> str:
    """A French adjective agrees."""
    return re.sub(r"(?<=\w{3})e?s?\b", "", re.sub(r"ee(s?)\b", r"e\1", _plain(text)))


@lru_cache(maxsize=8)
def _spellings(house: House) -> dict[str, str]:
    """Each way to name a condition, with its key."""
    known = {word: key for key, more in _ALSO.items() for word in more}
    for lang in LANGUAGES:
        with speaking(lang):
            known |= {things.condition(key, house): key[:] for key in house.inflictable}
    return known | {key[:]: key[:] for key in house.inflictable}


def condition(text: str, house: House) -> str | None:
    """The key of the only one that it can be."""
    known = _spellings(house) | {things.condition(key): key for key in INFLICTABLE}
    if text in house.inflictable:
        return str(text)
    for form in (str, _plain, _stem):
        if keys := {key for name, key in known.items() if form(name) == form(text)}:
            return keys.pop() if len(keys) == 1 else None
    return None


def _is_near(text: str, house: House) -> bool:
    from difflib import get_close_matches  # only such columns pay for this import

    names = map(_plain, _spellings(house))
    return bool(condition(text, house) or get_close_matches(_plain(text), names, 1, 0.8))


def no_condition(text: str, house: House) -> str:
    """The nearest, as typed in either language, or else all of them in this one."""
    own = [things.condition(key, house) for key in house.inflictable]
    return str(unknown(text, [*_spellings(house)] if _is_near(text, house) else own))


def is_prose(text: str) -> bool:
    return len(text.split()) > 3 or text.endswith((".", "!", "…"))


# ---- Beside a name


def phrase(text: str, house: House) -> tuple[str, str] | None:
    """The part that “costs 2”, “+12 HP” or “inflicts poisoned” gives, and its value as typed."""
    if found := _AMOUNT.fullmatch(text) if len(text) < MAX_HEADING else None:
        label, figure = heading(f"{found[1]} {found[3]}"), found[2].strip()
        if figure.startswith("+") and words_of(f"{found[1]} {found[3]}") == {"health"}:
            return "heal", figure
        is_gain = label and label.part == "energy" and figure.startswith("+")
        if label and label.part != "inflicts" and not (is_gain or re.search(r"[-−–€$£%]", text)):
            return (label.part, figure) if label.fits([figure], house) else None
    if house and condition(text, house):
        return "inflicts", text
    for gap in reversed([*re.finditer(r"\s?:\s?|\s", text[:MAX_HEADING])]):
        label, value = heading(text[: gap.start()]), text[gap.end() :]
        if label and label.part == "inflicts" and label.fits([value], house):
            is_slip = house and not (cells.has_figure(value) or is_prose(value))
            return ("inflicts", value) if condition(value, house) or is_slip else None
    return None


def split(text: str, parts: Sequence[str], house: House) -> tuple[str, dict[str, str]]:
    """“Venom (9, costs 2)” is “Venom (9)” and a cost. What opens the text is always a name."""
    first, *others = _PHRASES.split(text)
    name, *after = re.split("(:)", first, maxsplit=1)
    pieces, found = [name, *after, *others], dict[str, str]()
    places = range(2, len(pieces), 2)
    for place in places:
        said = phrase(pieces[place].strip(" ."), house)
        if said and said[0] in parts and said[0] not in found:
            found[said[0]], pieces[place] = said[1], "\0"
    # Without another sign of these rules, “Heal (12)” has the damage that it always had.
    if "heal" in parts and words_of(name) & _HEALS and (found or house):
        for place in places:
            if "heal" not in found and amount("heal", pieces[place].strip()) is not None:
                found["heal"], pieces[place] = pieces[place].strip(), "\0"
    rest = re.sub(rf"(?:{_GAP}|:)\0", "", "".join(pieces))
    rest = re.sub(r"\s?(?:\(\)|\[\])", "", re.sub(rf"\0(?:{_GAP})?\s?", "", rest))
    return (rest.strip(), found) if found else (text, {})
