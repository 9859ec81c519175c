"""Criteria and marks as plain data: in `grade.toml`, in a saved fight and in a link."""

from collections.abc import Sequence
from typing import Any

from sarkad.arena.marks import Criterion, Mark
from sarkad.core import bounds
from sarkad.core.catalogue import LANGUAGES, Message
from sarkad.core.errors import MalformedError, SarkadError, at, excerpt
from sarkad.core.fields import Fields, in_each_language, listed
from sarkad.core.mistakes import noting, refuse

MAX_CRITERIA = 20
MAX_WEIGHT = 1000


def _positive(value: object) -> float:
    if type(value) in (int, float) and not 0 < value <= MAX_WEIGHT:  # type: ignore[operator]
        raise MalformedError(Message("expected more than 0, and at most {high}.", high=MAX_WEIGHT))
    return bounds.decimal(value, MAX_WEIGHT)


def _criterion(table: object, others: Sequence[Criterion]) -> Criterion:
    fields = Fields(table, Criterion._fields)
    name, weight = fields.need("name", in_each_language), fields.need("weight", _positive)
    for lang, text in name.items():
        if any(other.name[lang].casefold() == text.casefold() for other in others):
            raise MalformedError(Message("“{key}” is given twice.", key=excerpt(text)))
    hint = fields.get("hint", lambda text: text != "" and in_each_language(text))
    return Criterion(name, weight, fields.get("out_of", _positive) or weight, hint or {})


def read_criteria(tables: object) -> tuple[Criterion, ...]:
    if len(listed(tables)) > MAX_CRITERIA:
        raise MalformedError(Message("give at most {limit} criteria.", limit=MAX_CRITERIA))
    criteria: list[Criterion] = []
    errors: list[SarkadError] = []
    for number, table in enumerate(listed(tables), 1):
        with noting(errors), at(Message("criterion {number}", number=number)):
            criteria.append(_criterion(table, criteria))
    refuse(errors)  # the others alone would give a wrong grade
    return tuple(criteria)


def write_criterion(criterion: Criterion) -> dict[str, Any]:
    """A hint decides nothing, and stays in the book."""
    name = {lang: criterion.name[lang] for lang in LANGUAGES}
    return {"name": name, "weight": criterion.weight, "out_of": criterion.out_of}


def write_marks(marks: Sequence[Mark]) -> list[Any]:
    return [[write_criterion(criterion), value] for criterion, value in marks]


def read_marks(rows: object) -> tuple[Mark, ...]:
    criteria = read_criteria([criterion for criterion, _value in listed(rows)])
    pairs = zip(criteria, listed(rows), strict=True)
    return tuple(Mark(each, bounds.decimal(row[1], each.out_of)) for each, row in pairs)
