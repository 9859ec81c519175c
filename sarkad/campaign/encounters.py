"""Fights that are prepared ahead, and take their roster characters as they stand on the day."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sarkad.campaign.accounts import Campaign, anonymous
from sarkad.core.errors import MalformedError
from sarkad.core.fight import unique_name
from sarkad.core.frozen import evolve
from sarkad.core.sides import Party, allied, sides_of
from sarkad.data import columns
from sarkad.data.sheets import read_character, write_character
from sarkad.games import Fighter


def _row(fighter: Fighter) -> dict[str, Any]:
    return columns.flatten(write_character(fighter)) | {"max_health": fighter.max_health}


class Entrant(NamedTuple):
    """`typed` names the columns that the arbiter set for this fight. The rest follow the roster."""

    sheet: Fighter
    typed: tuple[str, ...] = ()

    @classmethod
    def of(cls, fighter: Fighter, campaign: Campaign) -> "Entrant":
        if (character := campaign.by_id.get(fighter.character)) is None:
            return cls(fighter)
        ours, theirs = _row(fighter), _row(character)
        typed = (key for key in ours | theirs if ours.get(key) != theirs.get(key))
        return cls(fighter, tuple(key for key in typed if key != "name"))

    def today(self, campaign: Campaign) -> Fighter:
        if (character := campaign.by_id.get(self.sheet.character)) is None:
            return self.sheet
        # Numbers typed for the fight do not get anyone back on their feet.
        if character.health and self.typed:
            row, ours = _row(character), _row(self.sheet)
            with suppress(MalformedError):  # they no longer fit the sheet
                row |= {key: ours.get(key) for key in self.typed}
                return read_character(columns.nest(row), campaign.system)
        return evolve(character, side=self.sheet.side) if "side" in self.typed else character


def joined(present: Iterable[Fighter], newcomers: Iterable[Fighter]) -> list[Fighter]:
    """A roster character is there once, a side has one spelling, and no two share a name."""
    fighters = list(present)
    for fighter in allied(newcomers, sides_of(fighters)):
        if not fighter.character or all(fighter.character != each.character for each in fighters):
            name = unique_name(fighter.name, {each.name for each in fighters})
            fighters.append(evolve(fighter, name=name))
    return fighters


class Draft(NamedTuple):
    """The fight that is being set up. `party` holds the players' sides, once they are said."""

    entrants: tuple[Entrant, ...] = ()
    party: Party | None = None


class Encounter(NamedTuple):
    """`ambush` is the side that lies in wait, and `party` the players' sides if they were said."""

    title: str
    entrants: tuple[Entrant, ...]
    ambush: str = ""
    party: Party | None = None

    @classmethod
    def of(
        cls,
        title: str,
        fighters: Sequence[Fighter],
        campaign: Campaign,
        ambush: str = "",
        party: Party | None = None,
    ) -> "Encounter":
        return cls(title, tuple(Entrant.of(each, campaign) for each in fighters), ambush, party)

    def missing(self, campaign: Campaign) -> list[Fighter]:
        """Its roster characters who have since been deleted."""
        sheets = (each.sheet for each in self.entrants if each.sheet.character)
        return [anonymous(each) for each in sheets if each.character not in campaign.by_id]

    def fighters(self, campaign: Campaign) -> list[Fighter]:
        """Its creatures as they were prepared, and its roster characters as they are now."""
        ids = {"", *campaign.by_id}
        return joined((), (e.today(campaign) for e in self.entrants if e.sheet.character in ids))
