"""The campaign as versioned JSON: a roster, its accounts, and encounters."""

import itertools
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any, get_args

from sarkad.arena.sheet import SAVINGS
from sarkad.campaign.accounts import Account, Campaign, Kind, Line, Mark
from sarkad.campaign.carryover import WEAR, Values
from sarkad.campaign.encounters import Draft, Encounter, Entrant
from sarkad.campaign.trails import digest
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.core.frozen import evolve
from sarkad.core.sides import Party
from sarkad.d100.sheet import DRAWN
from sarkad.data.fields import keyed, listed
from sarkad.data.sheets import read_character, write_character
from sarkad.data.snapshots import require
from sarkad.games import GAMES, Fighter

Trails = Mapping[str, Mapping[str, str]]

ROSTER_VERSION = 2
ACCOUNTS_VERSION = 2
TRAILS_VERSION = 1
ENCOUNTERS_VERSION = 2
DRAFT_VERSION = 3


@contextmanager
def _document(text: str, version: int) -> Iterator[dict[str, Any]]:
    try:
        document = keyed(json.loads(text))
        bounds.whole(document["version"], 1, version)
        yield document
    except (TypeError, LookupError, ValueError, AttributeError, RecursionError):
        raise MalformedError(
            Message("This campaign's data is damaged, or comes from a newer version of the book.")
        ) from None


def _text(version: int, **parts: Any) -> str | None:
    """None if there is nothing to keep."""
    return json.dumps({"version": version, **parts}) if any(parts.values()) else None


def _named(sheets: Sequence[Fighter]) -> Iterator[Fighter]:
    """Version 1 has no ids. They come from the names, as the fights played since carry them."""
    claimed, seen = {each.character for each in sheets}, {""}
    for sheet in sheets:
        if sheet.character in seen:
            ids = (digest(sheet.name, rank) for rank in itertools.count())
            sheet = evolve(sheet, character=next(id_ for id_ in ids if id_ not in claimed))
            claimed.add(sheet.character)
        seen.add(sheet.character)
        yield sheet


def read_roster(text: str, system: str) -> tuple[Fighter, ...]:
    with _document(text, ROSTER_VERSION) as document:
        return tuple(
            _named([read_character(each, system) for each in listed(document["fighters"])])
        )


def write_roster(characters: Iterable[Fighter]) -> str | None:
    return _text(ROSTER_VERSION, fighters=[write_character(each) for each in characters])


def _amount(value: object) -> int:
    return bounds.whole(value, -bounds.MAX_SAVINGS, bounds.MAX_SAVINGS)


def _line(day: str, kind: str, label: str, experience: int, copper: int) -> Line:
    return Line(
        date.fromisoformat(day),
        bounds.one_of(kind, get_args(Kind)),
        bounds.optional_name(label),
        _amount(experience),
        _amount(copper),
    )


def _values(table: object, system: str) -> Values:
    for key, value in keyed(table).items():
        if key == "state":
            bounds.one_of(value, ("", *GAMES[system].lasting))
        elif key in DRAWN:
            require(isinstance(value, str))
        else:
            require(key in ("health", "energy", *SAVINGS) or key.startswith(WEAR))
            _amount(value)
    return keyed(table)


def read_account(data: dict[str, Any], system: str) -> Account:
    def mark(who: str, *values: object) -> Mark:
        """Version 1 does not say what was healed."""
        return Mark(bounds.name(who), *(_values(each, system) for each in values))

    require(isinstance(data["trail"], str))
    lines = tuple(_line(*listed(each)) for each in listed(data["lines"]))
    marks = {fight: mark(*listed(each)) for fight, each in keyed(data["marks"]).items()}
    return Account(bounds.name(data["name"]), data["trail"], lines, marks)


def account_data(account: Account) -> dict[str, Any]:
    return account._asdict() | {
        "lines": [[line.day.isoformat(), *line[1:]] for line in account.lines],
        "marks": {key: [mark.who, *map(dict, mark[1:])] for key, mark in account.marks.items()},
    }


def read_accounts(text: str, system: str) -> dict[str, Account]:
    with _document(text, ACCOUNTS_VERSION) as document:
        return {
            id_: read_account(data, system) for id_, data in keyed(document["accounts"]).items()
        }


def write_accounts(campaign: Campaign) -> str | None:
    accounts = {id_: account_data(account) for id_, account in campaign.accounts.items()}
    return _text(ACCOUNTS_VERSION, accounts=accounts)


def read_trails(text: str, _system: str) -> Trails:
    """Those of encounters and of deleted fights, by kind and then by title or id."""
    with _document(text, TRAILS_VERSION) as document:
        known = {kind: keyed(each) for kind, each in keyed(document["trails"]).items()}
        require(all(isinstance(trail, str) for each in known.values() for trail in each.values()))
        return known


def write_trails(known: Trails) -> str | None:
    return _text(TRAILS_VERSION, trails={kind: dict(each) for kind, each in known.items() if each})


def _entrants(data: dict[str, Any], system: str) -> tuple[Entrant, ...]:
    sheets = [read_character(each, system) for each in listed(data["fighters"])]
    bounds.check_size(fighters=len(sheets))
    typed = keyed(data.get("typed", {}))
    return tuple(
        Entrant(each, tuple(map(bounds.name, listed(typed.get(each.character, [])))))
        for each in sheets
    )


def _entrants_data(entrants: Sequence[Entrant]) -> dict[str, Any]:
    return {
        "fighters": [write_character(each.sheet) for each in entrants],
        "typed": {each.sheet.character: list(each.typed) for each in entrants if each.typed},
    }


def _party(data: dict[str, Any]) -> Party | None:
    """Earlier versions have none, which means that it has yet to be said."""
    party = data.get("party")
    return None if party is None else tuple(map(bounds.name, listed(party)))


def read_draft(text: str, system: str) -> Draft:
    with _document(text, DRAFT_VERSION) as document:
        return Draft(_entrants(document, system), _party(document))


def write_draft(draft: Draft) -> str | None:
    return _text(DRAFT_VERSION, **_entrants_data(draft.entrants), party=draft.party)


def read_encounter(data: dict[str, Any], system: str) -> Encounter:
    title, ambush = bounds.name(data["title"]), bounds.optional_name(data["ambush"])
    return Encounter(title, _entrants(data, system), ambush, _party(data))


def encounter_data(encounter: Encounter) -> dict[str, Any]:
    party = None if encounter.party is None else list(encounter.party)
    head = {"title": encounter.title, "ambush": encounter.ambush, "party": party}
    return head | _entrants_data(encounter.entrants)


def read_encounters(text: str, system: str) -> tuple[Encounter, ...]:
    with _document(text, ENCOUNTERS_VERSION) as document:
        encounters = tuple(read_encounter(each, system) for each in listed(document["encounters"]))
        require(len({each.title for each in encounters}) == len(encounters))
        return encounters


def write_encounters(encounters: Iterable[Encounter]) -> str | None:
    return _text(ENCOUNTERS_VERSION, encounters=[*map(encounter_data, encounters)])
