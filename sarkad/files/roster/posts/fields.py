"""Sorting a post's lines into labelled values, titles that may be names, and story."""

import re
from bisect import bisect
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from sarkad.core.spelling import fold
from sarkad.files.roster import layout
from sarkad.files.roster.posts import pairs, stat_blocks
from sarkad.files.roster.posts.lines import BOLD, Line, plain_lines
from sarkad.files.roster.posts.pairs import Pair
from sarkad.files.roster.vocabulary import cells, effects, headings
from sarkad.files.roster.vocabulary.cells import has_figure
from sarkad.files.roster.vocabulary.headings import MAX_HEADING, is_item, meaning

# Whether a text names a thing of the book's world, and so is no prose.
IsThing = Callable[[str], bool]

MAX_LINE = 3_000
_SECTION = re.compile(
    r"(?:(?:m[ae]s?|mon|s[ae]s?|son|les?|la|my|the) )?(?:l['’])?"
    r"(?:fiches?|feuille|sheets?|character sheet|presentation|introduction|statisti\w+|stats|"
    r"attribut\w*|equip[e]?ment|gear|inventaire|inventory|histoire|history|(?:back)?story|"
    r"background|bio\w*|identite|identity|apparence|appearance|caractere|personn?alit\w+|"
    r"competences|skills|abilities|pouvoirs|powers|combat|spoiler|signature|citation|quote|code|"
    r"bonjour|bonsoir|salut|coucou|merci|voici|voila|hello|hi|thanks|edit|hrp|ooc)\b"
)
_SHEET_OF = re.compile(
    r"(?:fiche|feuille|présentation|stats|sheet)(?: de personnage| technique)?"
    r"(?: de | d['’]| of | for | ?[:–—-] )(?!perso)(.+)|(.+)['’]s (?:character )?(?:sheet|stats)",
    re.I,
)
_PARTICLE = re.compile(r"de|du|des|l[ae]|of|the|von|van|[dl]['’].+|[0-9]+|\W+")
_GIVEN = r"pr[eé]nom(?:s|\(s\))?|(?:first|given) ?names?|forenames?"
_FAMILY = r"nom de famille|patronyme|(?:last|family|sur) ?name"
_LAST = rf"{_FAMILY}|nom(?:s|\(s\))?|name"
_AND = r" ?(?:et|and|[&/,+-])? ?"
_WHOLE_NAME = re.compile(
    rf"\A(?:(?:{_GIVEN}|first){_AND}(?:{_LAST})|(?:{_LAST}){_AND}(?:{_GIVEN})"
    r"|nom complet|full name)(?= ?(?:[^\w ]|\Z))",
    re.I,
)


class Field(NamedTuple):
    """`written` is the label as typed. `after_text` counts the titles and story before it."""

    line: Line
    pair: Pair
    written: str
    after_text: int = 0

    @property
    def is_stat(self) -> bool:
        return bool(self.pair.column) and not self.pair.is_text


class Title(NamedTuple):
    line: Line
    name: str


class Post:
    """`skipped` has the lines, or the parts of lines, that are neither fields nor titles."""

    def __init__(self, text: str, is_thing: IsThing = lambda _text: False) -> None:
        self._is_thing = is_thing
        self.fields: list[Field] = []
        self.titles: list[Title] = []
        self.skipped: list[Line] = []
        self._texts = self._last = 0
        # The label that awaits its value, the item that awaits its description, and the item over
        # a list with bullets.
        self._awaited = self._listing = ""
        self._item: tuple[str, int] | None = None
        lines = [*plain_lines(text)]
        self.struck = [line for line in lines if has_figure(line.struck)]
        for line, row in stat_blocks.with_pairs(line for line in lines if line.text):
            self._read(line, row)
            self._last = line.place
            if line.struck:
                self._awaited = ""  # its value was there

    @property
    def has_colons(self) -> bool:
        """Whether a health is given as no spreadsheet would give it."""
        lines = (each.line.text for each in self.fields if each.pair.column in layout.HEALTH)
        return any(re.search(r"[:=] ?[0-9]", text) for text in lines)

    def titles_within(self, after: int, until: int) -> list[Title]:
        ends = (bisect(self.titles, n, key=lambda each: each.line.place) for n in (after, until))
        return self.titles[slice(*ends)]

    def _read(self, line: Line, row: list[Pair]) -> None:
        awaited, self._awaited = self._awaited, ""
        listing, self._listing = self._listing, ""
        if self._item and line.depth <= self._item[1]:
            self._item = None
        if len(line.text) > MAX_LINE:
            return self._skip(line)
        line = line._replace(text=_with_colon(_WHOLE_NAME.sub("name", line.text)))
        said = pairs.Said(row) if row else pairs.read(line.text)
        is_labelled = any(pair.column for pair in said.pairs)
        if said.pairs and _name_part(said.pairs[0].label) is not None and self._has_named_item():
            self._item = None
        if self._item and self._under_item(line, self._item[0], said):
            return None
        if listing and not is_labelled and _describes(listing, line.text):
            self._listing = listing if headings.is_plural(listing) else ""
            return self._add(line, Pair(listing, line.text))
        if listing and not (is_labelled or line.stress) and self._is_listed(line, said):
            self._listing = listing
            return self._list(line, listing)
        if awaited and not said.pairs and _is_value(Pair(awaited, line.text)):
            return self._labelled(line, Pair(awaited, line.text))
        if not is_labelled and not any(pair.value for pair in said.pairs):
            return self._unlabelled(line, line.text.rstrip(": "))
        if said.lead and not self._name(line._replace(stress=BOLD), said.lead):
            self.skipped.append(line._replace(text=said.lead))
        if said.rest:
            self.skipped.append(line._replace(text=said.rest))
        for pair in said.pairs:
            self._labelled(line, pair, is_shared=len(said.pairs) > 1)
        return None

    def _has_named_item(self) -> bool:
        """If so, a name in the list that follows is not the item's."""
        last = self.fields[-1].pair if self.fields else Pair("", "")
        return bool(self._item and last.label == self._item[0])

    def _under_item(self, line: Line, item: str, said: pairs.Said) -> bool:
        """A bullet under “Weapon” is one of its figures, and under “Spells” one of them."""
        joined = [Pair(f"{item} {pair.label}", pair.value) for pair in said.pairs]
        own = not (said.lead or said.rest) and not any(is_item(pair.label) for pair in said.pairs)
        if joined and all(pair.column for pair in joined) and (own or not meaning(item)):
            for pair, typed in zip(joined, said.pairs, strict=True):
                self._add(line, pair, typed.label)
        elif own and said.pairs and all(_is_effect(item, each) for each in said.pairs):
            for pair in said.pairs:
                self._add(line, pair)
        elif layout.thing_of(meaning(item) or "") and (
            said.lead or not any(pair.column for pair in said.pairs)
        ):
            self._add(line, Pair(item, line.text))
        elif not said.pairs and self._is_thing(line.text):
            self._list(line, item)
        else:
            return False
        return True

    def _is_listed(self, line: Line, said: pairs.Said) -> bool:
        """With no bullet, a name is in a list until the first gap."""
        return not said.pairs and line.place - self._last == 1 and self._is_thing(line.text)

    def _list(self, line: Line, item: str) -> None:
        """Pieces of armour are one value, where weapons are numbered."""
        last = self.fields[-1] if self.fields else None
        if last and last.pair.label == item and headings.is_only(item, "armour"):
            self.fields[-1] = last._replace(pair=Pair(item, f"{last.pair.value}, {line.text}"))
        else:
            self._add(line, Pair(item, line.text))

    def _labelled(self, line: Line, pair: Pair, is_shared: bool = False) -> None:
        column = pair.column
        if is_item(pair.label) and not self._item:
            self._item = pair.label, line.depth
        if not pair.value and _name_part(pair.label) is not None:
            self._awaited = pair.label
        elif _name_part(pair.label) is not None:
            self._called(line, pair)
        elif column == "who" or fold(pair.label) == "pseudo":
            if not (pair.value and self._name(line._replace(stress=BOLD), pair.value)):
                self.skipped.append(line)
        elif not pair.value:
            self._awaited = pair.label if column and not is_item(pair.label) else ""
            self._listing = pair.label if is_item(pair.label) else ""
            if not column and has_figure(pair.label):
                self.skipped.append(line._replace(text=pair.label))
        elif column == "note" and not cells.is_figure(pair.value):
            self._add(line, Pair("notes", pair.value), "notes")
        elif _SHEET_OF.fullmatch(line.text[:MAX_HEADING]) and not column:
            self._unlabelled(line, line.text)
        elif is_item(pair.label) and pair.is_prose and self._is_thing(pair.bare):
            self._add(line, pair)
        elif pair.is_prose and (column or len(pair.value.split()) > pairs.MAX_WORDS):
            self._skip(line._replace(text=f"{pair.label}: {pair.value}") if is_shared else line)
        elif is_item(pair.label) and cells.kind(pair.value) == cells.NO_WEAPON and not column:
            return
        else:
            self._add(line, pair)

    def _called(self, line: Line, pair: Pair) -> None:
        """A first name and a family name with no stat between them are one name."""
        since = takewhile(lambda each: not each.is_stat, reversed(self.fields))
        other = next((each for each in since if each.pair.column == "name"), None)
        parts = {_name_part(pair.label) or 0: pair.value}
        if other and other.after_text == self._texts:
            parts = {_name_part(other.written) or 0: other.pair.value} | parts
        if not other or len(parts) == 1:
            return self._add(line, pair if 0 in parts else Pair("name", pair.value), pair.label)
        first, last = (parts[each] for each in sorted(parts))
        holding = (a for a, b in ((first, last), (last, first)) if f" {b} " in f" {a} ")
        name = Pair("name", next(holding, f"{first} {last}"))
        self.fields[-1 - self.fields[::-1].index(other)] = other._replace(pair=name, written="name")
        return None

    def _unlabelled(self, line: Line, text: str) -> None:
        if is_item(text) and headings.is_known(text):
            self._item, self._listing = (text, line.depth), text
        elif _name_part(text) is not None or (pairs.is_label(text) and meaning(text) != "who"):
            self._awaited = text
        elif not self._name(line, text):
            is_section = len(text.split()) <= pairs.MAX_WORDS and _is_section(text)
            self._skip(line, is_story=not is_section)

    def _name(self, line: Line, text: str) -> bool:
        """Keep it as a title, if it could be someone's name."""
        if len(text) > MAX_HEADING:
            return False
        if found := _SHEET_OF.fullmatch(text):
            text, line = found[1] or found[2], line._replace(stress=max(BOLD, line.stress))
        text = re.sub(r"[^\w.!?…)»”\"]+\Z", "", text)
        words = text.split()
        if not text[:1].isalpha() or len(words) > 6 or text[-1] in ".!?…" or _is_section(text):
            return False
        if not line.stress and not all(w[0].isupper() or _PARTICLE.fullmatch(w) for w in words):
            return False
        self.titles.append(Title(line, text))
        self._texts += 1
        return True

    def _add(self, line: Line, pair: Pair, written: str = "") -> None:
        self.fields.append(Field(line, pair, written or pair.label, self._texts))

    def _skip(self, line: Line, is_story: bool = True) -> None:
        self.skipped.append(line)
        self._texts += is_story


def _is_effect(item: str, pair: Pair) -> bool:
    """Under “Spells”, “Heal: 12” is one of them. “Energy” is not theirs to take."""
    said = not pair.column and layout.thing_of(meaning(item) or "") and effects.heading(pair.label)
    may_be_name = said and (said.part == "heal" or headings.is_only(pair.label, "mana"))
    return bool(said) and not (may_be_name and headings.is_plural(item))


def _name_part(label: str) -> int | None:
    """Where it goes in a name: “Nom” comes after a first name, “Name” before a surname."""
    if meaning(label) == "name":
        return 0
    text = fold(label[:MAX_HEADING]).strip()
    return -1 if re.fullmatch(_GIVEN, text) else 1 if re.fullmatch(_FAMILY, text) else None


def _with_colon(text: str) -> str:
    """After a label, a dash or a tilde is a colon, unless the label goes on: “Arme - force : 9”."""
    label, *rest = re.split(r" [-–—~] ", text, maxsplit=1)
    is_label = pairs.is_label(label) or headings.is_only(label, "armour") or _name_part(label)
    goes_on = ":" in text and meaning(text.partition(":")[0])
    return (
        f"{label} : {rest[0]}" if rest and is_label and ":" not in label and not goes_on else text
    )


def _describes(item: str, text: str) -> bool:
    """With no bullet to go by, only “Épée (attaque 12)” is surely the item above it."""
    return text.endswith(")") and has_figure(text) and not Pair(item, text).is_prose


def _is_value(pair: Pair) -> bool:
    """Whether a line can be the value of the label above it. “12 messages” is not."""
    if pair.is_text or _name_part(pair.label) is not None:
        return True
    figure = cells.bare(pair.column or "", cells.without_aside(pair.value)[0])
    return not pair.is_prose and (cells.is_number(figure) or not cells.is_figure(figure))


def _is_section(text: str) -> bool:
    return bool(_SECTION.match(fold(text)) or meaning(text))
