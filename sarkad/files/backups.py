"""A whole campaign in one file: versioned JSON. `docs/backup.md` describes the format."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from sarkad.campaign import Campaign, Encounter, formats
from sarkad.core import bounds
from sarkad.core.arguments import check_public
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, SarkadError, at
from sarkad.core.rulings import SWITCHES
from sarkad.data.fields import keyed, listed
from sarkad.data.snapshots import require
from sarkad.files import saves
from sarkad.files.decoding import decode, read_bytes, too_large
from sarkad.games import GAMES, Fighter

__all__ = ["load_backup", "parse_backup", "write_backup"]

T = TypeVar("T")
Document = dict[str, Any]

FORMAT = saves.BACKUP_FORMAT
VERSION = 2
MAX_BYTES = 100_000_000
LESSON = re.compile(r"[\w.-]{1,200}")
_KEYS = {"format", "version", "checksum", "date", "rulings", "progress", "games"}


class Holdings(NamedTuple):
    """One game's share. `fights` are saved fights' JSON, for `saves.read_record`.

    `trails` are those of its encounters and its deleted fights, by kind and then by id.
    """

    campaign: Campaign
    encounters: tuple[Encounter, ...] = ()
    fights: tuple[Document, ...] = ()
    trails: formats.Trails = MappingProxyType({})


class Backup(NamedTuple):
    """`rulings` are the switches that the table has set, and `progress` is by lesson."""

    date: str
    games: Mapping[str, Holdings]
    rulings: Mapping[str, str]
    progress: Mapping[str, Document]


def _checksum(document: Document) -> str:
    """Of the content, so that neither indentation nor the order of keys matters."""
    content = {key: value for key, value in document.items() if key != "checksum"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def _write_holdings(held: Holdings) -> Document:
    texts = {
        "roster": formats.write_roster(held.campaign.characters),
        "accounts": formats.write_accounts(held.campaign),
        "encounters": formats.write_encounters(held.encounters),
        "trails": formats.write_trails(held.trails),
    }
    parts = {key: text and json.loads(text) for key, text in texts.items()}
    return parts | {"fights": held.fights}


def write_backup(backup: Backup) -> bytes:
    head = {"format": FORMAT, "version": VERSION}
    body = {
        "date": backup.date,
        "rulings": dict(backup.rulings),
        "progress": dict(backup.progress),
        "games": {system: _write_holdings(held) for system, held in backup.games.items()},
    }
    document = head | {"checksum": _checksum(head | body)} | body
    content = f"{json.dumps(document, separators=(',', ':'))}\n".encode()
    if len(content) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    return content


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except SarkadError as error:
        raise MalformedError(Message("This backup is damaged ({why})", why=error)) from None
    except (TypeError, LookupError, ValueError, AttributeError, RecursionError):
        raise MalformedError(Message("This backup is damaged or cut short.")) from None


def _read_holdings(data: Document, system: str) -> Holdings:
    data = {"trails": None, **data}  # version 1 has none

    def part(key: str, read: Callable[[str, str], T], empty: T) -> T:
        with at(key):
            return empty if data[key] is None else read(json.dumps(data[key]), system)

    characters: tuple[Fighter, ...] = part("roster", formats.read_roster, ())
    campaign = Campaign(system, characters, part("accounts", formats.read_accounts, {}))
    fights = tuple(map(keyed, listed(data["fights"])))
    require(all(each["system"] == system for each in fights))
    require(len({each["id"] for each in fights}) == len(fights))
    encounters: tuple[Encounter, ...] = part("encounters", formats.read_encounters, ())
    return Holdings(campaign, encounters, fights, part("trails", formats.read_trails, {}))


def _read(document: Document) -> Backup:
    require(set(document) <= _KEYS and document["date"])
    with at("version"):
        bounds.whole(document["version"], 1, VERSION)
    games = {}
    for system, data in keyed(document["games"]).items():
        with at(bounds.one_of(system, GAMES)):
            games[system] = _read_holdings(keyed(data), system)
    with at("rulings"):
        for switch, value in keyed(document["rulings"]).items():
            bounds.one_of(value, SWITCHES[bounds.one_of(switch, SWITCHES)])
    progress = {lesson: keyed(each) for lesson, each in keyed(document["progress"]).items()}
    require(all(map(LESSON.fullmatch, progress)))
    return Backup(saves.read_date(document["date"]), games, document["rulings"], progress)


def _is_newer(document: Document, version: int) -> bool:
    return isinstance(document.get("version"), int) and document["version"] > version


def parse_backup(data: bytes | str) -> Backup:
    """The checksum vouches that the fights are as they were kept. Without one, each is read."""
    text = decode(data, MAX_BYTES)
    if FORMAT not in text and saves.FORMAT in text:
        raise MalformedError(Message("This is one saved fight: open it from its table."))
    if FORMAT not in text or not text.lstrip().startswith("{"):
        raise MalformedError(Message("This is not a backup."))
    newer = Message("This backup was made by a newer version of the book. Update it, then retry.")
    with _damage_refused():
        document = json.loads(text)
        require(document["format"] == FORMAT)
    if _is_newer(document, VERSION):
        raise MalformedError(newer)
    with _damage_refused():
        if "checksum" in document and document["checksum"] != _checksum(document):
            raise MalformedError(Message("it has changed since it was made."))
        backup = _read(document)
    fights = [each for held in backup.games.values() for each in held.fights]
    if any(_is_newer(each, saves.VERSION) for each in fights):
        raise MalformedError(newer)
    with _damage_refused():
        for fight in () if "checksum" in document else fights:
            with at(bounds.shown(fight.get("title"))):
                saves.read_record(fight)
    return backup


def load_backup(path: str | Path) -> Backup:
    return parse_backup(read_bytes(path, MAX_BYTES))


check_public(globals())
