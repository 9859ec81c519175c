"""One entry of the registry of rulings."""

from collections.abc import Mapping
from typing import NamedTuple


class Ruling(NamedTuple):
    """The book's reading where the original rules are silent. Its texts are catalogue sources.

    A switch has its key as `id`, and `options` words each of its values. The statement and the
    reason may name house numbers, as in `{guard}`. Titles and options may not, since fights
    saved under other numbers cite them.
    """

    id: str
    rule: str
    title: str
    statement: str
    reason: str
    options: Mapping[str, str] = {}
