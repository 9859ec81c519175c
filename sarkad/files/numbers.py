"""A file of house numbers, such as a book's `numbers.toml`."""

from dataclasses import fields, replace
from functools import partial

from sarkad.core import bounds
from sarkad.core.errors import SarkadError
from sarkad.core.fields import sound_values
from sarkad.core.mistakes import refuse
from sarkad.core.numbers import ORIGINAL_NUMBERS, Numbers
from sarkad.files.decoding import parse_toml

_READERS = {
    each.name: partial(bounds.whole, low=low, high=high)
    for each in fields(Numbers)
    for low, high in [each.metadata["bounds"]]
}


def parse_numbers(data: bytes | str, defaults: Numbers = ORIGINAL_NUMBERS) -> Numbers:
    """Keys left out keep their value. They may stand under `[numbers]`, as in a scenario."""
    table = parse_toml(data)
    if [key.lower() for key in table] == ["numbers"]:
        (table,) = table.values()
    errors: list[SarkadError] = []
    values = sound_values(table, _READERS, errors)
    refuse(errors)
    return replace(defaults, **values)
