"""What the browser keeps besides fights: each kind of thing, its key and its format."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, Generic, TypeVar

from sarkad import SWITCHES, Rulings
from sarkad.campaign import Campaign, formats
from sarkad.campaign.encounters import Draft, Entrant, joined
from sarkad.core.catalogue import Message
from sarkad.core.sides import Party
from sarkad.data.codec import Document, Format, UnreadableError
from sarkad.files.backups import LESSON
from sarkad.files.saves import read_date
from sarkad.games import Fighter
from sarkad_widgets.kit.events import Changes

T = TypeVar("T")
Store = Mapping[str, str]


class Slot(Generic[T]):
    """One kind of thing. Its key is `prefix`, then its game or its lesson if it has one."""

    def __init__(self, prefix: str, kind: Format[T], empty: T) -> None:
        self.prefix, self.format, self.empty = prefix, kind, empty
        # Kept, so that an action costs the same however large the campaign is.
        self._parsed = lru_cache(maxsize=4)(kind.parse)

    def key(self, *of: str) -> str:
        return ".".join((self.prefix, *of))

    def read(self, store: Store, *of: str) -> T:
        """Refuses what it cannot read, so that nothing is written over it."""
        return self._parsed(text, *of) if (text := store.get(self.key(*of))) else self.empty

    def get(self, store: Store, *of: str) -> T:
        """Empty, if it cannot be read."""
        try:
            return self.read(store, *of)
        except UnreadableError:
            return self.empty

    def write(self, value: T, *of: str) -> Changes:
        document = self.format.unless_empty(value)
        return {self.key(*of): json.dumps(document) if document else None}


def _switches(document: Document) -> dict[str, Any]:
    """Anything unreadable counts as not set."""
    return {key: v for key, v in document["rulings"].items() if v in SWITCHES.get(key, ())}


SETTING = Message("This setting")
RULINGS = Slot("rulings", Format(SETTING, 1, _switches, lambda chosen: {"rulings": chosen}), {})
# A bout of version 1 needs long work to become one of version 2, so its panel migrates it.
PROGRESS = Slot[Document]("learning", Format(SETTING, 2, lambda kept, _lesson: kept, dict), {})
ROSTER = Slot("roster", formats.ROSTER, ())
ACCOUNTS = Slot("campaign", formats.ACCOUNTS, {})
ENCOUNTERS = Slot("encounters", formats.ENCOUNTERS, ())
TRAILS = Slot("trails", formats.TRAILS, {})
DRAFT = Slot("draft", formats.DRAFT, Draft())
# The keys of the last backup's date, and of the changes that can be undone.
BACKUP, UNDO = "backup", "undo"


def with_changes(store: Store, changes: Changes) -> dict[str, str]:
    """The store as it would be once they are written."""
    return {key: text for key, text in {**store, **changes}.items() if text is not None}


def read_rulings(store: Store, defaults: Rulings) -> Rulings:
    return replace(defaults, **chosen) if (chosen := RULINGS.get(store)) else defaults


def last_backup(store: Store) -> str:
    """When it was made, if one was."""
    with suppress(ValueError):
        return read_date(store.get(BACKUP, ""))
    return ""


def read_progress(store: Store) -> dict[str, Document]:
    """By lesson, for those that can be read."""
    start = PROGRESS.key("")
    lessons = filter(LESSON.fullmatch, (k[len(start) :] for k in store if k.startswith(start)))
    return {lesson: kept for lesson in lessons if (kept := PROGRESS.get(store, lesson))}


def write_progress(store: Store, progress: Mapping[str, Document]) -> Changes:
    held, changes = read_progress(store), Changes()
    for lesson in {**held, **progress}:
        if held.get(lesson) != progress.get(lesson):
            changes |= PROGRESS.write(progress.get(lesson, {}), lesson)
    return changes


def campaign_keys(system: str) -> tuple[str, ...]:
    return tuple(slot.key(system) for slot in (ROSTER, ACCOUNTS, ENCOUNTERS, TRAILS))


def read_campaign(store: Store, system: str) -> Campaign:
    return Campaign(system, ROSTER.read(store, system), ACCOUNTS.read(store, system))


def write_campaign(campaign: Campaign) -> Changes:
    system = campaign.system
    return ROSTER.write(campaign.characters, system) | ACCOUNTS.write(campaign.accounts, system)


def read_fighters(store: Store, system: str) -> tuple[Fighter, ...]:
    """Those gathered for a fight, with the roster's characters as they are now."""
    entrants = DRAFT.get(store, system).entrants
    roster = Campaign(system, ROSTER.get(store, system) if entrants else ())
    return tuple(joined((), (each.today(roster) for each in entrants)))


def write_fighters(
    store: Store, system: str, fighters: Sequence[Fighter], party: Party | None
) -> Changes:
    roster = Campaign(system, ROSTER.get(store, system))
    return DRAFT.write(Draft(tuple(Entrant.of(each, roster) for each in fighters), party), system)
