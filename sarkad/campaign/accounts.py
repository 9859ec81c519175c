"""A roster, with an account for each character: their ledger, and the fights that marked them."""

import hashlib
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from types import MappingProxyType
from typing import Literal, NamedTuple

from sarkad.core.arguments import expect
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, unknown
from sarkad.core.frozen import evolve
from sarkad.data.sheets import write_character
from sarkad.games import Fighter, game_named

Values = Mapping[str, int | str]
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
    number on the sheet, and for a word, the one that it replaced.
    """

    who: str
    left: Values
    written: Values


class Account(NamedTuple):
    """It outlasts its character. `trail` grows with each change, to tell which copy is later."""

    name: str
    trail: str = ""
    lines: tuple[Line, ...] = ()
    marks: Mapping[str, Mark] = MappingProxyType({})


def digest(*parts: object, length: int = 12) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:length]


def savings(character: Fighter) -> tuple[int, int]:
    """Experience and copper, which only the Arena has."""
    return getattr(character, "experience", 0), getattr(character, "copper", 0)


def anonymous(fighter: Fighter) -> Fighter:
    """The same sheet, which is no longer a roster character's."""
    return evolve(fighter, character="")


def identified(
    sheets: Iterable[Fighter], known: Mapping[str, str] = MappingProxyType({})
) -> tuple[Fighter, ...]:
    """Give an id to each sheet that has none of its own. `known` names the ids used so far.

    Ids come from names, so that a roster from before ids reads the same in every tab, and a
    character who is imported again finds their account.
    """
    sheets, taken, characters = tuple(sheets), set[str](), []
    claimed = {sheet.character for sheet in sheets}
    for sheet in sheets:
        if not sheet.character or sheet.character in taken:
            former = (id_ for id_, name in known.items() if name == sheet.name)
            made = (digest(sheet.name, rank) for rank in itertools.count())
            ids = itertools.chain(former, (id_ for id_ in made if id_ not in known))
            sheet = evolve(sheet, character=next(id_ for id_ in ids if id_ not in claimed))
            claimed.add(sheet.character)
        taken.add(sheet.character)
        characters.append(sheet)
    return tuple(characters)


def _stamp(character: Fighter, account: Account) -> str:
    return digest(write_character(character), account.lines, sorted(account.marks), length=6)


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
        return _stamp(self.by_id[id_], self.account(id_)) if id_ in self.by_id else ""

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
        known = {id_: each.name for id_, each in self.by_id.items()}
        known |= {id_: each.name for id_, each in self.accounts.items() if id_ not in known}
        characters, kept = identified(sheets, known), dict(self.accounts)
        for character in characters:
            id_ = character.character
            old = self.accounts.get(id_, Account(character.name))
            new = _balanced(character, accounts.get(id_, old), today)
            new = new._replace(name=character.name, trail=old.trail)
            if (character, new) != (self.by_id.get(id_), old):
                kept[id_] = new._replace(trail=self.trail(id_) + _stamp(character, new))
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

    def back_to(self, earlier: "Campaign", today: date) -> "Campaign":
        """An undo. It counts as a change, so a backup made in between does not bring it back."""
        accounts = {id_: earlier.account(id_) for id_ in earlier.by_id}
        undone = self.with_characters(earlier.characters, today, accounts)
        known = earlier.accounts.keys() | accounts.keys()
        return replace(undone, accounts={k: a for k, a in undone.accounts.items() if k in known})
