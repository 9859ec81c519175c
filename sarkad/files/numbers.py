"""A file of house numbers, such as a book's `numbers.toml`."""

from sarkad.core.numbers import ORIGINAL_NUMBERS, Numbers
from sarkad.data.sheets import read_numbers
from sarkad.files.decoding import parse_toml


def parse_numbers(data: bytes | str, defaults: Numbers = ORIGINAL_NUMBERS) -> Numbers:
    """Keys left out keep their value. They may stand under `[numbers]`, as in a scenario."""
    table = parse_toml(data)
    headed = [key.lower() for key in table] == ["numbers"]
    return read_numbers(next(iter(table.values())) if headed else table, defaults)
