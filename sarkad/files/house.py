"""A book's `house.toml`."""

import re

from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.core.house import KINDS, House, as_house
from sarkad.files.decoding import decode, parse_toml

FILE = "house.toml"
# A row's heading in single brackets can mean nothing else.
_SINGLE = re.compile(rf"^[ \t]*(\[ *(?:house\.)?(?:{'|'.join(KINDS)}) *\])", re.I | re.M)


def parse_house(data: bytes | str) -> House:
    """Its rows stand under `house`, as in a scenario, or else at the top."""
    table = parse_toml(_SINGLE.sub(r"[\1]", decode(data)))
    if "key" in table:
        raise MalformedError(
            Message("the first rule lacks its heading, such as [[house.faces]], with no # before.")
        )
    if [key.lower() for key in table] == ["house"]:
        (table,) = table.values()
    return as_house(table)
