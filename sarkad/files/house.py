"""A book's `house.toml`."""

from sarkad.core.house import House, as_house
from sarkad.files.decoding import parse_toml

FILE = "house.toml"


def parse_house(data: bytes | str) -> House:
    """Its rows stand under `house`, as in a scenario, or else at the top."""
    table = parse_toml(data)
    if [key.lower() for key in table] == ["house"]:
        (table,) = table.values()
    return as_house(table)
