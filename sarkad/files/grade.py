"""A book's `grade.toml`: the criteria that make up the Arena's grade."""

from sarkad.arena.marks import Criterion
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.core.fields import Fields
from sarkad.data.marks import read_criteria
from sarkad.files.decoding import parse_toml

FILE = "grade.toml"


def parse_criteria(data: bytes | str) -> tuple[Criterion, ...]:
    tables = Fields(parse_toml(data), ["criteria"]).values.get("criteria", [])
    if not isinstance(tables, list):
        raise MalformedError(Message("start each criterion with [[criteria]], in double brackets."))
    return read_criteria(tables)
