"""Sorting a post's lines into labelled values, titles that may be names, and story."""

import re
from bisect import bisect
from typing import NamedTuple

from sarkad.files.roster import cells, layout, lining_up, pairs, tidying
from sarkad.files.roster.headings import MAX_HEADING, fold, is_item, is_known, meaning
from sarkad.files.roster.pairs import Pair
from sarkad.files.roster.tables import HEALTH
from sarkad.files.roster.tidying import BOLD, Line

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
_CALLED = re.compile(r"prenom|first name|pseudo|nom (?:et|&) prenom|nom complet|full name")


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


class Scan:
    def __init__(self, text: str) -> None:
        self.fields: list[Field] = []
        self.titles: list[Title] = []
        self.skipped: list[Line] = []
        self._texts = 0
        # The label that awaits its value, and the item over a list.
        self._awaited = ""
        self._item: tuple[str, int] | None = None
        lines = [*tidying.lines(text)]
        self.struck = [line for line in lines if re.search(r"[0-9]", line.struck)]
        for line, row in lining_up.tabled(line for line in lines if line.text):
            self._read(line, row)

    @property
    def has_colons(self) -> bool:
        """Whether a health is given as no spreadsheet would give it."""
        lines = (each.line.text for each in self.fields if each.pair.column in HEALTH)
        return any(re.search(r"[:=] ?[0-9]", text) for text in lines)

    def titles_within(self, after: int, until: int) -> list[Title]:
        ends = (bisect(self.titles, n, key=lambda each: each.line.place) for n in (after, until))
        return self.titles[slice(*ends)]

    def _read(self, line: Line, row: list[Pair]) -> None:
        awaited, self._awaited = self._awaited, ""
        if self._item and line.depth <= self._item[1]:
            self._item = None
        if len(line.text) > MAX_LINE:
            return self._skip(line)
        said = pairs.Said(row) if row else pairs.read(line.text)
        is_labelled = any(pair.column for pair in said.pairs)
        if self._item and self._under_item(line, self._item[0], said):
            return None
        if awaited and not said.pairs and not Pair(awaited, line.text).is_prose:
            return self._add(line, Pair(awaited, line.text))
        if not said.pairs or (not is_labelled and not said.pairs[0].value):
            return self._unlabelled(line, line.text.rstrip(": "))
        if said.lead and not self._name(line._replace(stress=BOLD), said.lead):
            self.skipped.append(line._replace(text=said.lead))
        if said.rest:
            self.skipped.append(line._replace(text=said.rest))
        for pair in said.pairs:
            self._labelled(line, pair)
        return None

    def _under_item(self, line: Line, item: str, said: pairs.Said) -> bool:
        """A bullet under “Weapon” is one of its figures, and under “Spells” one of them."""
        joined = [Pair(f"{item} {pair.label}", pair.value) for pair in said.pairs]
        own = not (said.lead or said.rest) and not any(is_item(pair.label) for pair in said.pairs)
        if joined and all(pair.column for pair in joined) and (own or not meaning(item)):
            for pair, typed in zip(joined, said.pairs, strict=True):
                self._add(line, pair, typed.label)
        elif layout.thing_of(meaning(item) or "") and (
            said.lead or not any(pair.column for pair in said.pairs)
        ):
            self._add(line, Pair(item, line.text))
        else:
            return False
        return True

    def _labelled(self, line: Line, pair: Pair) -> None:
        column = pair.column
        if is_item(pair.label) and not self._item:
            self._item = pair.label, line.depth
        if column == "who" or _CALLED.fullmatch(fold(pair.label)):
            if not (pair.value and self._name(line._replace(stress=BOLD), pair.value)):
                self.skipped.append(line)
        elif not pair.value:
            self._awaited = pair.label if column and not is_item(pair.label) else ""
        elif column == "note" and not cells.is_figure(pair.value):
            self._add(line, Pair("notes", pair.value), "notes")
        elif _SHEET_OF.fullmatch(line.text[:MAX_HEADING]) and not column:
            self._unlabelled(line, line.text)
        elif pair.is_prose and (column or len(pair.value.split()) > pairs.MAX_WORDS):
            self._skip(line)
        else:
            self._add(line, pair)

    def _unlabelled(self, line: Line, text: str) -> None:
        if is_item(text) and is_known(text):
            self._item = text, line.depth
        elif pairs.is_label(text) and meaning(text) != "who":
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


def _is_section(text: str) -> bool:
    return bool(_SECTION.match(fold(text)) or meaning(text))
