"""A whole campaign in one file: versioned JSON. `docs/saves.md` describes the format."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from sarkad.campaign import Campaign, Encounter, formats
from sarkad.core import bounds
from sarkad.core.arguments import check_public
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.core.fields import keyed, listed
from sarkad.core.rulings import SWITCHES
from sarkad.data.codec import Document, Format, require
from sarkad.files.decoding import decode, read_bytes, too_large
from sarkad.files.saves import FIGHT, read_date
from sarkad.games import GAMES

__all__ = ["load_backup", "parse_backup", "write_backup"]

T = TypeVar("T")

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
    return {
        "roster": formats.ROSTER.unless_empty(held.campaign.characters),
        "accounts": formats.ACCOUNTS.unless_empty(held.campaign.accounts),
        "encounters": formats.ENCOUNTERS.unless_empty(held.encounters),
        "trails": formats.TRAILS.unless_empty(held.trails),
        "fights": held.fights,
    }


def _write(backup: Backup) -> Document:
    return {
        "checksum": "",
        "date": backup.date,
        "rulings": dict(backup.rulings),
        "progress": dict(backup.progress),
        "games": {system: _write_holdings(held) for system, held in backup.games.items()},
    }


def _read_holdings(data: Document, system: str, sealed: bool) -> Holdings:
    """A checksum vouches that the fights are as they were kept. If not `sealed`, each is read."""
    data = {"trails": None, **data}  # version 1 has none

    def part(key: str, kind: Format[T], empty: T) -> T:
        with at(key):
            return empty if data[key] is None else kind.load(data[key], system)

    fights = tuple(map(keyed, listed(data["fights"])))
    require(all(each["system"] == system for each in fights))
    require(len({each["id"] for each in fights}) == len(fights))
    for fight in (each for each in fights if not sealed or FIGHT.is_newer(each)):
        with at(bounds.shown(fight.get("title"))):
            FIGHT.load(fight)
    return Holdings(
        Campaign(
            system, part("roster", formats.ROSTER, ()), part("accounts", formats.ACCOUNTS, {})
        ),
        part("encounters", formats.ENCOUNTERS, ()),
        fights,
        part("trails", formats.TRAILS, {}),
    )


def _read(document: Document) -> Backup:
    if (sealed := "checksum" in document) and document["checksum"] != _checksum(document):
        raise MalformedError(Message("it has changed since it was made."))
    require(set(document) <= _KEYS and document["date"])
    games = {}
    for system, data in keyed(document["games"]).items():
        with at(bounds.one_of(system, GAMES)):
            games[system] = _read_holdings(keyed(data), system, sealed)
    with at("rulings"):
        for switch, value in keyed(document["rulings"]).items():
            bounds.one_of(value, SWITCHES[bounds.one_of(switch, SWITCHES)])
    progress = {lesson: keyed(each) for lesson, each in keyed(document["progress"]).items()}
    require(all(map(LESSON.fullmatch, progress)))
    return Backup(read_date(document["date"]), games, document["rulings"], progress)


BACKUP = Format(
    Message("This backup"),
    2,
    _read,
    _write,
    most_bytes=100_000_000,
    name="sarkad-backup",
    mistaken={
        FIGHT.name: Message("This is one saved fight: open it from its table."),
        "": Message("This is not a backup."),
    },
)


def write_backup(backup: Backup) -> bytes:
    document = BACKUP.document(backup)
    document["checksum"] = _checksum(document)
    content = f"{json.dumps(document, separators=(',', ':'))}\n".encode()
    if len(content) > BACKUP.most_bytes:
        raise too_large(BACKUP.most_bytes)
    return content


def parse_backup(data: bytes | str) -> Backup:
    return BACKUP.parse(decode(data, BACKUP.most_bytes))


def load_backup(path: str | Path) -> Backup:
    return parse_backup(read_bytes(path, BACKUP.most_bytes))


check_public(globals())
