"""Saved fights: versioned JSON. `docs/saves.md` describes the format."""

import json
from dataclasses import replace
from datetime import MAXYEAR, datetime
from pathlib import Path
from typing import Any

from sarkad.core import bounds
from sarkad.core.arguments import check_public
from sarkad.core.catalogue import Message
from sarkad.core.errors import at
from sarkad.core.fields import listed
from sarkad.creatures import attack_tactics
from sarkad.data import shapes
from sarkad.data.codec import Document, Format, require
from sarkad.disclosure import Disclosure
from sarkad.files import older_saves
from sarkad.files.decoding import decode, read_bytes
from sarkad.files.saved_log import read_log, write_fork
from sarkad.odds.tactics import GUARDS, is_house_plan
from sarkad.record import MOST_POSTS, Crowd, Record, Reporting
from sarkad.reports import SCOPES
from sarkad.text.markup import MARKUPS

__all__ = ["load_save", "parse_save", "write_save"]

_names = shapes.several(bounds.name)
_crowd = shapes.table(Crowd, defence=shapes.word(GUARDS), creatures=_names, heroes=_names)
_disclosure = shapes.table(Disclosure)
_reporting = shapes.table(
    Reporting, scope=shapes.word(("post", *SCOPES)), format=shapes.word(MARKUPS)
)


def _header(record: Record) -> Document:
    """Everything but the entries."""
    shown = record.disclosure
    optional = {
        "disclosure": shown.hides and {"sides": dict(shown.sides), "others": shown.others},
        "posts": record.posts,
        "crowd": record.crowd != Crowd() and record.crowd._asdict(),
        "corrections": [*map(write_fork, record.corrections)],
        "taken_back": [*map(write_fork, record.taken_back)],
        "date": record.date,
    }
    return {
        "id": record.id,
        "title": record.title,
        "system": record.fight.SYSTEM,
        "seed": record.seed,
        "played": record.played,
        "party": record.party,
        "report": record.reporting._asdict(),
    } | {key: part for key, part in optional.items() if part}


def read_date(text: Any) -> str:
    """A time with its offset, or "" for none. Anything else raises ValueError or TypeError."""
    if text == "":
        return ""
    moment = datetime.fromisoformat(text)
    require(moment.tzinfo is not None and 1 < moment.year < MAXYEAR)
    return moment.isoformat(timespec="milliseconds")


def _read(document: Document) -> Record:
    record = read_log(document)
    with at("crowd"):
        crowd = _crowd(document.get("crowd", {}))
        # The fight's rules may have lost a house attack since it was chosen.
        if not (is_house_plan(crowd.attack) and record.fight.SYSTEM == "sarkad"):
            bounds.one_of(crowd.attack, ("", *attack_tactics(record.fight)))
        require(max(len(crowd.creatures), len(crowd.heroes)) <= bounds.MAX_FIGHTERS)
    with at("disclosure"):
        shown = _disclosure(document.get("disclosure", {}))
        _names(list(shown.sides))
    with at("posts"):
        posts = [bounds.whole(e, 1, len(record.entries)) for e in listed(document.get("posts", []))]
        require(len(posts) <= MOST_POSTS and posts == sorted(set(posts)))
    with at("party"):
        party = tuple(dict.fromkeys(_names(document["party"])))
    record = replace(
        record,
        reporting=_reporting(document.get("report", {})),
        date=read_date(document.get("date", "")),
        crowd=crowd,
        disclosure=shown,
        posts=tuple(posts),
        party=party,
    )
    if document["version"] < 3:
        record = older_saves.with_party(record)
    require(len(write_save(record)) <= FIGHT.most_bytes)
    return record


FIGHT: Format[Record] = Format(
    Message("This saved fight"),
    3,
    _read,
    _header,
    migrations={2: older_saves.from_version_2},
    name="sarkad-fight",
    mistaken={
        "sarkad-backup": Message("This is a backup: choose “Restore a backup”."),
        "": Message("This is not a saved fight."),
    },
)


def write_save(record: Record) -> bytes:
    """One line for each entry, so that the file can be read and compared."""
    entries = ",\n".join(record.lines)
    return f'{json.dumps(FIGHT.document(record))[:-1]}, "entries": [\n{entries}\n]}}\n'.encode()


def read_record(document: Any) -> Record:
    return FIGHT.load(document)


def parse_save(data: bytes | str) -> Record:
    return FIGHT.parse(decode(data, FIGHT.most_bytes))


def load_save(path: str | Path) -> Record:
    return parse_save(read_bytes(path, FIGHT.most_bytes))


check_public(globals())
