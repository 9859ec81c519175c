"""Saved fights: versioned JSON. `docs/saves.md` describes the format."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import MAXYEAR, datetime
from pathlib import Path
from typing import Any

from sarkad.core import bounds
from sarkad.core.arguments import check_public
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, SarkadError, at
from sarkad.data.fields import flag, keyed, listed
from sarkad.data.snapshots import read_entry, require
from sarkad.disclosure import Disclosure
from sarkad.files.crowds import read_extras, write_extras
from sarkad.files.decoding import decode, read_bytes
from sarkad.files.older_saves import from_version_2
from sarkad.games import game_named
from sarkad.log import Entry
from sarkad.record import MOST_POSTS, Record, Reporting, entry_line
from sarkad.reports import SCOPES
from sarkad.text.markup import MARKUPS

__all__ = ["load_save", "parse_save", "write_save"]

FORMAT = "sarkad-fight"
BACKUP_FORMAT = "sarkad-backup"
VERSION = 3


def header(record: Record) -> dict[str, Any]:
    """Everything but the entries."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "id": record.id,
        "title": record.title,
        "system": record.fight.SYSTEM,
        "seed": record.seed,
        "played": record.played,
        "party": record.party,
        "report": record.reporting._asdict(),
        **_write_disclosure(record.disclosure),
        **({"posts": record.posts} if record.posts else {}),
        **write_extras(record),
    } | ({"date": record.date} if record.date else {})


def _write_disclosure(disclosure: Disclosure) -> dict[str, Any]:
    chosen = {"sides": dict(disclosure.sides), "others": disclosure.others}
    return {"disclosure": chosen} if disclosure.hides else {}


def _read_disclosure(head: dict[str, Any]) -> Disclosure:
    """A report's side to `hide` is one of which nothing is shown."""
    with at("disclosure"):
        given = Disclosure(**keyed(head.get("disclosure", {})))
        sides = {bounds.name(side): level for side, level in given.sides.items()}
        if (hide := head.get("report", {}).get("hide")) is not None:
            sides[bounds.name(hide)] = "nothing"
        return Disclosure(sides, given.others)


def read_date(text: Any) -> str:
    """A time with its offset, or "" for none. Anything else raises ValueError or TypeError."""
    if text == "":
        return ""
    moment = datetime.fromisoformat(text)
    require(moment.tzinfo is not None and 1 < moment.year < MAXYEAR)
    return moment.isoformat(timespec="milliseconds")


def write_save(record: Record) -> bytes:
    """One line for each entry, so that the file can be read and compared."""
    entries = ",\n".join(record.lines)
    return f'{json.dumps(header(record))[:-1]}, "entries": [\n{entries}\n]}}\n'.encode()


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except SarkadError as error:
        raise MalformedError(Message("This saved fight is damaged ({why})", why=error)) from None
    except (TypeError, LookupError, ValueError, AttributeError, RecursionError):
        raise MalformedError(Message("This saved fight is damaged or cut short.")) from None


def _reporting(data: object) -> Reporting:
    """A fight saved with no scope was reported a turn at a time."""
    chosen = {key: value for key, value in keyed(data).items() if key != "hide"}
    given = Reporting(**{"scope": "turn", **chosen})
    return Reporting(
        bounds.one_of(given.scope, ("post", *SCOPES)),
        bounds.one_of(given.format, MARKUPS),
        flag(given.working),
        flag(given.link),
    )


def _party(data: object) -> tuple[str, ...]:
    with at("party"):
        return tuple(dict.fromkeys(map(bounds.name, listed(data))))


def _posts(data: object, count: int) -> tuple[int, ...]:
    with at("posts"):
        ends = [bounds.whole(end, 1, count) for end in listed(data)]
        require(len(ends) <= MOST_POSTS and ends == sorted(set(ends)))
    return tuple(ends)


def read_record(document: Any) -> Record:
    if isinstance(document, dict) and document.get("format") == BACKUP_FORMAT:
        raise MalformedError(Message("This is a backup: choose “Restore a backup”."))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise MalformedError(Message("This is not a saved fight."))
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise MalformedError(
            Message("This fight was saved by a newer version of the book. Update it, then retry.")
        )
    with _damage_refused():
        with at("version"):
            bounds.whole(version, 1, VERSION)
        game = game_named(document["system"])
        require(re.fullmatch(r"[0-9a-z]{1,40}", document["id"]))
        require(0 < len(listed(document["entries"])) <= bounds.MAX_TURNS + 1)
        entries: list[Entry] = []
        lines = []
        for number, data in enumerate(document["entries"]):
            before = entries[-1].fight if entries else None
            with at(Message("entry {number}", number=number + 1)):
                entries.append(read_entry(data, before, game))
            lines.append(entry_line(entries[-1], before))
        title, seed = bounds.name(document["title"]), bounds.name(document["seed"])
        played = bounds.whole(document["played"], 1, len(entries))
        reporting = _reporting(document.get("report", {}))
        posts = _posts(document.get("posts", []), len(entries))
        id_, date = document["id"], read_date(document.get("date", ""))
        record = Record(
            id_, title, seed, tuple(entries), tuple(lines), played, reporting, date=date
        )
        record = replace(
            read_extras(document, record), disclosure=_read_disclosure(document), posts=posts
        )
        if document["version"] < 3:
            record = from_version_2(record)
        else:
            record = replace(record, party=_party(document["party"]))
        require(len(write_save(record)) <= bounds.MAX_SAVE_BYTES)
        return record


def parse_save(data: bytes | str) -> Record:
    text = decode(data, bounds.MAX_SAVE_BYTES)
    if not text.lstrip().startswith("{"):
        raise MalformedError(Message("This is not a saved fight."))
    with _damage_refused():
        document = json.loads(text)
    return read_record(document)


def load_save(path: str | Path) -> Record:
    return parse_save(read_bytes(path, bounds.MAX_SAVE_BYTES))


check_public(globals())
