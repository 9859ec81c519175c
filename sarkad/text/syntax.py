"""Putting clauses together. A name's gender is unknown, so no pronoun ever stands for one."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sarkad.core.catalogue import _, language

# For the one whom a clause is about. A change of tone is said with “but”.
Tone = Literal["good", "bad", ""]
# Stands for the subject while a clause is worded. No name can hold it.
WHO = "\0"
_VOWEL = re.compile(r"[aeiouæœ]|y[^aeiou]", re.I)
_ARTICLE = re.compile(r"les?\s", re.I)


class Clause(NamedTuple):
    """`wording` has `WHO` for the name. `shared` is its predicate, if it does not start with it."""

    who: str
    wording: str
    kind: str = ""
    tone: Tone = ""
    shared: str = ""
    lost: int | None = None

    def __str__(self) -> str:
        return self.wording.replace(WHO, self.who)

    @property
    def predicate(self) -> str:
        return self.shared or self._after(f"{WHO} ")

    @property
    def aside(self) -> str:
        """What has no verb: “health 40 → 12”."""
        return self._after(f"{WHO}, ")

    def _after(self, start: str) -> str:
        return self.wording.removeprefix(start) if self.wording.startswith(start) else ""


def worded(source: str, **values: object) -> str:
    """Translate, with the French “d’” before a vowel."""
    text = _(source)
    for key, value in values.items():
        if language() == "fr" and _VOWEL.match(_unaccented(str(value)[:2])):
            text = re.sub(rf"\bde (?=\{{{key}\}})", "d’", text)
    return text.format(**values)


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def contracts(name: str) -> bool:
    """Whether “de” or “à” would have to merge with it, and so respell it: “Le Borgne”."""
    return language() == "fr" and bool(_ARTICLE.match(name))


def series(parts: Sequence[str]) -> str:
    *others, last = parts
    return _("{one} and {other}", one=", ".join(others), other=last) if others else last


def listed(clauses: Sequence[Clause]) -> str:
    return series([clause.predicate for clause in clauses])


def predicates(clauses: Sequence[Clause]) -> str:
    """“loses 9 health and falls, but holds on”: the last change of tone takes the “but”."""
    for cut in range(len(clauses) - 1, 0, -1):
        if {clauses[cut - 1].tone, clauses[cut].tone} == {"good", "bad"}:
            one, other = listed(clauses[:cut]), listed(clauses[cut:])
            if len(clauses) == 2:
                return _("{one} but {other}", one=one, other=other)
            return _("{one}, but {other}", one=one, other=other)
    return listed(clauses)


def together(clauses: Sequence[Clause]) -> str:
    """Clauses about one fighter, who is named once."""
    if len(clauses) == 1:
        return str(clauses[0])
    who, asides = clauses[0].who, ", ".join(each.aside for each in clauses if each.aside)
    if not (verbs := [each for each in clauses if each.predicate]):
        return f"{who}, {asides}"
    return f"{who} ({asides}) {predicates(verbs)}" if asides else f"{who} {predicates(verbs)}"


def grouped(clauses: Sequence[Clause]) -> list[list[Clause]]:
    """By subject, in order of first mention. A clause that cannot share one stays alone."""
    groups: dict[str | int, list[Clause]] = {}
    for place, clause in enumerate(clauses):
        key = clause.who if clause.predicate or clause.aside else place
        groups.setdefault(key, []).append(clause)
    return list(groups.values())
