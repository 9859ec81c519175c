"""A cell that describes a thing: “Épée (attaque 12, défense 6)”, “Foudre - 15 dégâts”.

It is cut into phrases. Each is read whole or not at all, so no figure takes another's label.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from sarkad.core.bounds import MAX_NAME
from sarkad.core.spelling import fold
from sarkad.files.roster import layout
from sarkad.files.roster.vocabulary import cells
from sarkad.files.roster.vocabulary.cells import has_figure
from sarkad.files.roster.vocabulary.headings import is_filler, meaning

# The part that a label stands for, if the thing has it. The empty label is its main figure.
Labels = Callable[[str], str | None]
# In front of a stat, it makes the part that boosts it.
BOOST = "+"
_MOST_PIECES = 1_000

_AND = r"(?<=[0-9)])\s(?:et|and|&)\s"
_BETWEEN_THINGS = re.compile(
    rf"((?:[;\n]|,(?![0-9])|(?<![0-9]),|{_AND}|\s(?:et|and|&)\s(?=[A-ZÀ-Ý])"
    r"|(?<=[0-9)])\s[/+]\s(?=[^\W\d]))(?![^()]{0,200}\)|[^][]{0,200}\]))"
)
# Not a decimal comma, the bracket of “18 (20)”, or a dash that may be a sign.
_BETWEEN_PHRASES = re.compile(
    r"[)\[\];|•·—\n]|,(?![0-9])|(?<![0-9]),|(?<![0-9])(?<![0-9]\s)\(|\((?![0-9]+\))"
    rf"|\s[-–]\s(?![0-9])|/(?=\s?[^\s0-9])|(?<![0-9])(?<![0-9]\s)/|{_AND}|\s(?:et|and)\s(?=\+?[0-9])"
)
_FIGURE = re.compile(
    r"((?:[+\-−–]\s?)?[0-9]+(?:[.,][0-9]+)?(?:(?:\s?[/(]\s?|\s(?:sur|(?:out )?of)\s)[0-9]+)?)"
)
_HANDS = re.compile(r"\b[12](?:[ -](?i:mains?|hands?|handed)|[MH])\b")
# A figure after one of these is not the thing's own.
_OTHER = re.compile(
    r"niv(?:eau)?|level|lvl?|rang|rank|tier|cout|cost|mana|poids|weight|prix|price|duree|"
    r"duration|charges?|quantite|qte|qty|x|n|no|malus|penalty|moins|minus"
)
_LINK = re.compile(r"d[eu]?|des|l[ae]?|les|of|the|a|en")


class Described(NamedTuple):
    """`figures` are as typed, by part. `rest` has the phrases that were not read."""

    name: str
    figures: dict[str, str]
    rest: list[str]


def hides_figure(name: str) -> bool:
    """“Hache à 2 mains” does not."""
    return has_figure(_HANDS.sub("", name))


def things_in(text: str, labels: Labels, is_plural: bool) -> list[str]:
    """The things that a cell lists. In “Épée, attaque 12” there is only one."""
    first, *others = _BETWEEN_THINGS.split(text, _MOST_PIECES)
    if not is_plural and not has_figure(first):
        return [text]
    things = [[first]]
    for gap, piece in zip(others[::2], others[1::2], strict=True):
        name = read(piece, labels).name
        is_aside = name[:1].islower() and not first[:1].islower() and not piece.endswith(")")
        is_one_name = gap.strip() in ("et", "and", "&") and not has_figure(things[-1][-1])
        if name[:1].isalpha() and not is_one_name and (is_plural or not is_aside):
            things.append([piece])
        else:
            things[-1] += gap, piece
    return [thing for pieces in things if (thing := "".join(pieces).strip(" ,;\n"))] or [text]


def read(text: str, labels: Labels) -> Described:
    """If no figure is read, the whole text is the name."""
    nothing = Described(text.strip(), {}, [])
    if len(text) > MAX_NAME or not (phrases := _phrases(text, labels)):
        return nothing
    opening = phrases[0]
    name, phrases[0] = _named(opening, labels)
    found = [_labelled(phrase, labels) for phrase in phrases]
    # “Réduit la force de 10” is no boost: only a sign tells a boost from the end of a name.
    if name and any(part.startswith(BOOST) and figure[0].isdigit() for part, figure in found[0]):
        found[0] = []
    counts = Counter(part for pairs in found for part, _figure in pairs)
    is_twice = any(counts[part] > 1 for part, _figure in found[0])
    if (is_twice and name) or (not found[0] and re.search(r"[^\W\d]", opening)):
        counts.subtract(part for part, _figure in found[0])
        name, phrases[0], found[0] = opening, "", []
    figures, rest = dict[str, str](), []
    for phrase, pairs in zip(phrases, found, strict=True):
        if pairs and all(counts[part] == 1 for part, _figure in pairs):
            figures |= dict(pairs)
        elif phrase:
            rest.append(phrase)
    return Described(name, figures, rest) if figures else nothing


def _phrases(text: str, labels: Labels) -> list[str]:
    """A figure alone belongs to the words before it, unless they are the name."""
    phrases: list[str] = []
    for phrase in filter(None, (each.strip(" .") for each in _BETWEEN_PHRASES.split(text))):
        phrase = " ".join(phrase.split())
        last = phrases[-1] if phrases else ""
        awaits = last and not has_figure(last) and not cells.is_broken(last)
        if awaits and _FIGURE.fullmatch(phrase) and (len(phrases) > 1 or labels(last)):
            phrases[-1] += f" {phrase}"
        elif phrase:
            phrases.append(phrase)
    return phrases


def _named(phrase: str, labels: Labels) -> tuple[str, str]:
    """The name that opens the first phrase, and what follows it."""
    masked = _HANDS.sub(lambda hands: "_" * len(hands[0]), phrase)
    if not (figure := _FIGURE.search(masked)):
        return phrase, ""
    before, tail = phrase[: figure.start()], phrase[figure.start() :]
    words = before.replace(":", " : ").split()
    for cut in range(len(words)):
        label = " ".join(words[cut:])
        is_linked = any(_LINK.fullmatch(fold(each)) for each in words[max(0, cut - 1) : cut + 1])
        if _bare(label) and labels(_bare(label)) and not is_linked:
            return _bare(" ".join(words[:cut])), f"{label} {tail}"
    if not (name := _bare(before)):
        return "", phrase
    last = re.split(r"[\s'’]", name)[-1]
    column = meaning(last)
    is_other = _OTHER.fullmatch(fold(last).strip(".°")) or (column and not layout.thing_of(column))
    is_other = is_other or _LINK.fullmatch(fold(last))
    if (is_other and " " in name) or _OTHER.fullmatch(fold(name)) or before[-1] not in " :=":
        return phrase, ""
    return name, tail if ":" in before else re.sub(r"\A[-–]\s", "", tail)


def _bare(label: str) -> str:
    return label.strip(" :=")


def _labelled(phrase: str, labels: Labels) -> list[tuple[str, str]]:
    """Each part and its figure. The labels all come before their figures, or all after."""
    if cells.is_broken(phrase):
        return [(part, phrase)] if (part := labels("durability")) else []
    pieces = _FIGURE.split(phrase)
    words, figures = [_bare(each) for each in pieces[::2]], pieces[1::2]
    if not figures:
        return []
    if words[0]:
        units = [re.split(r"\s+", each, maxsplit=1) for each in words[1:]]
        parts, label = [], words[0]
        for after, (unit, *more) in zip(words[1:], units, strict=True):
            parts.append(part := labels(label))
            label = "".join(more) if part and cells.is_unit(f"_{part}", unit) else after
            if not label and len(parts) < len(figures):
                return []
        if label:
            return []
    else:
        if len(figures) > 1 and not all(words[1:]):
            return []
        parts = [_after(each, labels) for each in words[1:]]
    pairs = [(part, figure) for part, figure in zip(parts, figures, strict=True) if part]
    fits = all(part.endswith("durability") or not cells.parts(figure)[1] for part, figure in pairs)
    return pairs if fits and len(pairs) == len(figures) else []


def _after(words: str, labels: Labels) -> str | None:
    """What follows a figure may be its unit. Seconds are not damage."""
    if cells.is_unit("_range", words):
        return labels("range")
    if not words or cells.is_unit("", words):
        return labels("")
    return None if is_filler(words) else labels(words)
