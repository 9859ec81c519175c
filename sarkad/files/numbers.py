"""A file of house numbers, such as a book's `numbers.toml`."""

from pathlib import Path

from sarkad.core.errors import at
from sarkad.core.numbers import ORIGINAL_NUMBERS, Numbers
from sarkad.data.sheets import read_numbers
from sarkad.files.decoding import parse_toml, read_bytes

FILE = "numbers.toml"


def parse_numbers(data: bytes | str, defaults: Numbers = ORIGINAL_NUMBERS) -> Numbers:
    """Keys left out keep their value. They may stand under `[numbers]`, as in a scenario."""
    table = parse_toml(data)
    headed = [key.lower() for key in table] == ["numbers"]
    return read_numbers(next(iter(table.values())) if headed else table, defaults)


def book_numbers(folder: Path) -> Numbers:
    """Those of the book in `folder`: the originals if it has no file of them."""
    path = folder / FILE
    with at(path):
        return parse_numbers(read_bytes(path)) if path.exists() else ORIGINAL_NUMBERS
