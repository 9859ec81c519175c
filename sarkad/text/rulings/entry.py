"""One entry of the registry of rulings."""

from collections.abc import Mapping
from typing import NamedTuple

from sarkad.text.rules import games_of


class Ruling(NamedTuple):
    """The book's reading where the original rules are silent. Its texts are catalogue sources.

    A switch has its key as `id`, and `options` words each of its values. The statement and the
    reason may name house numbers, as in `{guard}`. Titles and options may not, since fights
    saved under other numbers cite them.

    One that a book adds may name its `game`, and has a `lang` if it is written in only one.
    """

    id: str
    rule: str
    title: str
    statement: str
    reason: str
    options: Mapping[str, str] = {}
    game: str = ""
    lang: str = ""

    @property
    def games(self) -> set[str]:
        """Empty if it is no game's in particular."""
        return games_of([self.rule], self.game)
