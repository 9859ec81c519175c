"""The table's rulings and its roster, as the browser keeps them."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sarkad import SWITCHES, MalformedError, Rulings
from sarkad.campaign import Campaign, Encounter, formats, rested
from sarkad.campaign.accounts import anonymous
from sarkad.campaign.encounters import Draft, Entrant, joined
from sarkad.core.sides import Party
from sarkad.files.backups import LESSON, Document
from sarkad.files.saves import read_date
from sarkad.games import GAMES
from sarkad.log import Fighter
from sarkad_widgets.kit.events import Changes

RULINGS = "rulings"
ROSTER = "roster"
BACKUP = "backup"
PROGRESS = "learning."
ACCOUNTS = "campaign"
TRAILS = "trails"
UNDO = "undo"


def chosen_rulings(store: Mapping[str, str]) -> dict[str, Any]:
    """The switches that the table has set. Anything unreadable counts as not set."""
    try:
        chosen = json.loads(store[RULINGS])["rulings"]
        return {key: value for key, value in chosen.items() if value in SWITCHES.get(key, ())}
    except (LookupError, ValueError, TypeError, AttributeError, RecursionError):
        return {}


def read_rulings(store: Mapping[str, str], defaults: Rulings) -> Rulings:
    chosen = chosen_rulings(store)
    return replace(defaults, **chosen) if chosen else defaults


def write_rulings(chosen: Mapping[str, str]) -> dict[str, str | None]:
    return {RULINGS: json.dumps({"version": 1, "rulings": chosen}) if chosen else None}


def last_backup(store: Mapping[str, str]) -> str:
    """When it was made, if one was."""
    try:
        return read_date(store.get(BACKUP, ""))
    except ValueError:
        return ""


def read_progress(store: Mapping[str, str]) -> dict[str, Document]:
    """By lesson, for those that can be read."""
    progress = {}
    for key, text in store.items():
        if (lesson := key.removeprefix(PROGRESS)) != key and LESSON.fullmatch(lesson):
            with suppress(ValueError, TypeError, RecursionError):
                progress[lesson] = dict(json.loads(text))
    return progress


def write_progress(store: Mapping[str, str], progress: Mapping[str, Document]) -> Changes:
    held = read_progress(store)
    return {
        PROGRESS + lesson: json.dumps(progress[lesson]) if lesson in progress else None
        for lesson in {**held, **progress}
        if held.get(lesson) != progress.get(lesson)
    }


def roster_key(system: str) -> str:
    return f"{ROSTER}.{system}"


def accounts_key(system: str) -> str:
    return f"{ACCOUNTS}.{system}"


def encounters_key(system: str) -> str:
    return f"encounters.{system}"


def trails_key(system: str) -> str:
    return f"{TRAILS}.{system}"


def campaign_keys(system: str) -> tuple[str, ...]:
    return roster_key(system), accounts_key(system), encounters_key(system), trails_key(system)


@lru_cache(maxsize=16)
def _parsed(read: Callable[[str, str], Any], text: str, system: str) -> Any:
    """Kept, so that an action costs the same however large the campaign is."""
    return read(text, system) if text else ()


def read_roster(store: Mapping[str, str], system: str) -> tuple[Fighter, ...]:
    """Nobody, if it cannot be read."""
    try:
        return tuple(_parsed(formats.read_roster, store.get(roster_key(system), ""), system))
    except MalformedError:
        return ()


def write_roster(fighters: Sequence[Fighter], system: str) -> Changes:
    return {roster_key(system): formats.write_roster(fighters)}


def read_campaign(store: Mapping[str, str], system: str) -> Campaign:
    """Refuses what it cannot read, so that nothing is written over it."""
    characters = _parsed(formats.read_roster, store.get(roster_key(system), ""), system)
    accounts = _parsed(formats.read_accounts, store.get(accounts_key(system), ""), system)
    return Campaign(system, characters, accounts or {})


def write_campaign(campaign: Campaign) -> Changes:
    accounts = {accounts_key(campaign.system): formats.write_accounts(campaign)}
    return write_roster(campaign.characters, campaign.system) | accounts


def read_encounters(store: Mapping[str, str], system: str) -> tuple[Encounter, ...]:
    return tuple(_parsed(formats.read_encounters, store.get(encounters_key(system), ""), system))


def write_encounters(encounters: Sequence[Encounter], system: str) -> Changes:
    return {encounters_key(system): formats.write_encounters(encounters)}


def read_trails(store: Mapping[str, str], system: str) -> formats.Trails:
    """None, if they cannot be read: a restore then only has more to ask."""
    try:
        return _parsed(formats.read_trails, store.get(trails_key(system), ""), system) or {}
    except MalformedError:
        return {}


def write_trails(known: formats.Trails, system: str) -> Changes:
    return {trails_key(system): formats.write_trails(known)}


def read_draft(store: Mapping[str, str], key: str, system: str) -> Draft:
    """An empty one, if it cannot be read."""
    try:
        return _parsed(formats.read_draft, store.get(key, ""), system) or Draft()
    except MalformedError:
        return Draft()


def read_fighters(store: Mapping[str, str], key: str, system: str) -> tuple[Fighter, ...]:
    """Those gathered for a fight, with the roster's characters as they are now."""
    entrants = read_draft(store, key, system).entrants
    roster = Campaign(system, read_roster(store, system) if entrants else ())
    return tuple(joined((), (each.today(roster) for each in entrants)))


def write_fighters(
    fighters: Sequence[Fighter],
    key: str,
    roster: Sequence[Fighter] = (),
    party: Party | None = None,
) -> Changes:
    campaign = Campaign("", tuple(roster))
    entrants = tuple(Entrant.of(each, campaign) for each in fighters)
    return {key: formats.write_draft(Draft(entrants, party))}


def cast(store: Mapping[str, str], system: str) -> tuple[Fighter, ...]:
    """The sheets that a calculator can load: the roster's, then the book's examples.

    One who is down is offered as they would be once healed.
    """
    own = (
        each if each.health else rested(each, revive=True) for each in read_roster(store, system)
    )
    return (*map(anonymous, own), *GAMES[system].samples)
