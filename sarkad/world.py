"""A book's world: its creatures, arms and spells. `files/world` reads it from spreadsheets."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from sarkad import arena, d100
from sarkad.core.spelling import spelling
from sarkad.games import Fighter

Kind = Literal["creature", "weapon", "projectile", "shield", "armour", "spell"]
KINDS: tuple[Kind, ...] = get_args(Kind)
# A shield is an `Item`. An armour has one piece or several.
Thing = (
    d100.Weapon
    | d100.Projectile
    | d100.Item
    | d100.Armour
    | d100.Spell
    | arena.Weapon
    | arena.Spell
)


class Detail(NamedTuple):
    """A column that the rules do not use. With a `lang`, only that edition shows it."""

    heading: str
    text: str
    lang: str = ""


class Listing(NamedTuple):
    """One row of the world. `carries` has the things that a creature names, each with its kind."""

    game: str
    kind: Kind
    name: str
    figures: Fighter | Thing
    details: tuple[Detail, ...] = ()
    carries: tuple[tuple[Kind, str], ...] = ()


@dataclass(frozen=True)
class World:
    listings: tuple[Listing, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.listings)

    def __hash__(self) -> int:
        """At once, however large it is: what is made from a world is cached by it."""
        return len(self.listings)

    def __reduce__(self) -> tuple[object, ...]:
        """Without its index, so that equal worlds are equal bytes."""
        return World, (self.listings,)

    @cached_property
    def _index(self) -> dict[tuple[str, Kind], dict[str, Listing]]:
        index: dict[tuple[str, Kind], dict[str, Listing]] = {}
        for each in self.listings:
            index.setdefault((each.game, each.kind), {})[spelling(each.name)] = each
        return index

    def of(self, game: str, kind: Kind) -> Mapping[str, Listing]:
        """In the author's order, by the `spelling` of their names."""
        return self._index.get((game, kind), {})

    def find(self, game: str, kind: Kind, name: str) -> Listing | None:
        return self.of(game, kind).get(spelling(name))

    @cached_property
    def _loose_index(self) -> dict[tuple[str, Kind, str], Listing | None]:
        index: dict[tuple[str, Kind, str], Listing | None] = {}
        for each in self.listings:
            key = each.game, each.kind, _loosely(each.name)
            index[key] = None if key in index else each
        return index

    def meant(self, game: str, kind: Kind, text: str) -> Listing | None:
        """As `find`, or else the only one that differs by an article, a plural or a hyphen."""
        return self.find(game, kind, text) or self._loose_index.get((game, kind, _loosely(text)))


def _loosely(name: str) -> str:
    text = re.sub(r"\A(?:(?:une?|des|les?|la|an?|the) |l')|\.\Z", "", spelling(name))
    return re.sub(r"(?<=\w{3})[sx]\b", "", re.sub(r"-(?=[a-z])", " ", text).replace("œ", "oe"))


NO_WORLD = World()
