"""One entry of the registry of rulings."""

from collections.abc import Mapping
from typing import NamedTuple


class Ruling(NamedTuple):
    """The book's reading where the original rules are silent. Its texts are catalogue sources.

    A switch has its key as `id`, and `options` words each of its values.
    """

    id: str
    rule: str
    title: str
    statement: str
    reason: str
    options: Mapping[str, str] = {}
