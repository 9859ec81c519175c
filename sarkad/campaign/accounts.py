"""A roster, with an account for each character: their ledger, and the fights that marked them."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from types import MappingProxyType
from typing import Literal, NamedTuple

from sarkad.campaign import trails
from sarkad.campaign.carryover import Values, made_good
from sarkad.core.arguments import expect
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, unknown
from sarkad.core.frozen import evolve
from sarkad.data.sheets import write_character
from sarkad.games import Fighter, game_named

Kind = Literal["opening", "adjustment", "reward", "correction", "gain", "spending"]


class Line(NamedTuple):
    """One line of a ledger. What goes out is negative."""

    day: date
    kind: Kind
    label: str
    experience: int
    copper: int


class Mark(NamedTuple):
    """What one fight has written on the character who fought in it as `who`.

    `left` is what the fight had changed by then. `written` holds what that added to each
    number on the sheet, and for a word, the one that it replaced. `healed` holds what rest or
    repair has made good since, as it then stood: the fight has no more hold on those values.
    """

    who: str
    left: Values
    written: Values
    healed: Values = MappingProxyType({})

    @property
    def stands(self) -> bool:
        """One that was taken back is kept only for what it knows to be `healed`."""
        return bool(self.left or self.written)

    def healing(self, healed: Values) -> "Mark":
        written = {key: value for key, value in self.written.items() if key not in healed}
        return self._replace(written=written, healed={**healed, **self.healed})


class Account(NamedTuple):
    """It outlasts its character. `trail` grows with each change, to tell which copy is later."""

    name: str
    trail: str = ""
    lines: tuple[Line, ...] = ()
    marks: Mapping[str, Mark] = MappingProxyType({})


def savings(character: Fighter) -> tuple[int, int]:
    """Experience and copper, which only the Arena has."""
    return getattr(character, "experience", 0), getattr(character, "copper", 0)


def anonymous(fighter: Fighter) -> Fighter:
    """The same sheet, which is no longer a roster character's."""
    return evolve(fighter, character="")


def new_character() -> str:
    """An id that owes nothing to the name, so that a namesake is someone else."""
    return secrets.token_hex(6)


def _identified(sheets: Iterable[Fighter]) -> tuple[Fighter, ...]:
    """Give an id to each sheet that has none of its own."""
    characters: dict[str, Fighter] = {}
    for sheet in sheets:
        if not sheet.character or sheet.character in characters:
            sheet = evolve(sheet, character=new_character())
        characters[sheet.character] = sheet
    return tuple(characters.values())


def state_stamp(character: Fighter, account: Account) -> str:
    """Without days or labels: one fight written back on two devices is the same change."""
    amounts = tuple(line[3:] for line in account.lines)
    fights = sorted(fight for fight, mark in account.marks.items() if mark.stands)
    return trails.stamp(write_character(character), amounts, fights)


def _healed(before: Fighter, after: Fighter, account: Account) -> Account:
    healed = made_good(before, after)
    return account._replace(
        marks={key: mark.healing(healed) for key, mark in account.marks.items()}
    )


def _balanced(character: Fighter, account: Account, today: date) -> Account:
    """With a line for whatever the sheet holds and the ledger does not explain."""
    experience, copper = savings(character)
    experience -= sum(line.experience for line in account.lines)
    copper -= sum(line.copper for line in account.lines)
    if not (experience or copper):
        return account
    line = Line(today, "adjustment" if account.lines else "opening", "", experience, copper)
    return account._replace(lines=(*account.lines, line))


@dataclass(frozen=True)
class Campaign:
    """One game's characters. `accounts` is by their id, which is their `character`."""

    system: str
    characters: tuple[Fighter, ...] = ()
    accounts: Mapping[str, Account] = field(default_factory=dict, hash=False)

    @classmethod
    def of(cls, characters: Iterable[Fighter], system: str, today: date) -> "Campaign":
        return cls(game_named(system).key).with_characters(characters, today)

    @cached_property
    def by_id(self) -> dict[str, Fighter]:
        return {each.character: each for each in self.characters}

    def __getitem__(self, name: str) -> Fighter:
        for each in self.characters:
            if each.name == name:
                return each
        raise unknown(name, [each.name for each in self.characters])

    def character(self, id_: str) -> Fighter:
        if id_ not in self.by_id:
            raise MalformedError(Message("This character has just been changed or deleted."))
        return self.by_id[id_]

    def account(self, id_: str) -> Account:
        return self.accounts.get(id_) or Account(self.character(id_).name)

    def trail(self, id_: str) -> str:
        if trail := id_ in self.accounts and self.accounts[id_].trail:
            return trail
        return state_stamp(self.by_id[id_], self.account(id_)) if id_ in self.by_id else ""

    def with_characters(
        self,
        sheets: Iterable[Fighter],
        today: date,
        accounts: Mapping[str, Account] = MappingProxyType({}),
    ) -> "Campaign":
        """The campaign with this roster, and these accounts in the place of its own.

        Every change comes through here, which is why a ledger always adds up to its sheet.
        """
        for sheet in (sheets := tuple(sheets)):
            expect(sheet, game_named(self.system).fighter)
        characters, kept = _identified(sheets), dict(self.accounts)
        for character in characters:
            id_ = character.character
            before, old = self.by_id.get(id_), self.accounts.get(id_, Account(character.name))
            new = _balanced(character, accounts.get(id_, old), today)
            if before and before != character and id_ not in accounts:
                new = _healed(before, character, new)
            new = new._replace(name=character.name, trail=old.trail)
            if (character, new) != (before, old):
                trail = trails.extended(self.trail(id_), state_stamp(character, new))
                kept[id_] = new._replace(trail=trail)
        for id_ in self.by_id.keys() - {each.character for each in characters}:
            kept[id_] = self.account(id_)._replace(trail=trails.extended(self.trail(id_), ""))
        return replace(self, characters=characters, accounts=kept)

    def changing(
        self,
        changed: Iterable[Fighter],
        today: date,
        accounts: Mapping[str, Account] = MappingProxyType({}),
    ) -> "Campaign":
        """With these sheets in the place of the characters that they are."""
        sheets = {self.character(each.character).character: each for each in changed}
        return self.with_characters((self.by_id | sheets).values(), today, accounts)
