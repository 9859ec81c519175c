"""The campaign as versioned JSON: a roster, its accounts, and encounters."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial

from sarkad.arena.sheet import SAVINGS
from sarkad.campaign.accounts import Account, Line, Mark
from sarkad.campaign.carryover import WEAR, Values
from sarkad.campaign.encounters import Draft, Encounter, Entrant
from sarkad.campaign.trails import digest
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.fields import keyed, listed
from sarkad.core.frozen import evolve
from sarkad.d100.sheet import DRAWN
from sarkad.data import shapes
from sarkad.data.codec import Document, Format, require
from sarkad.data.sheets import read_character, write_character
from sarkad.games import GAMES, Fighter

# Those of encounters and of deleted fights, by kind and then by title or id.
Trails = Mapping[str, Mapping[str, str]]

_CAMPAIGN = Message("This campaign")
_amount = partial(bounds.whole, low=-bounds.MAX_SAVINGS, high=bounds.MAX_SAVINGS)
_names = shapes.several(bounds.name)


def _sheets(data: Document, system: str) -> list[Fighter]:
    return [read_character(each, system) for each in listed(data["fighters"])]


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


def _values(table: object, system: str) -> Values:
    for key, value in keyed(table).items():
        if key == "state":
            bounds.one_of(value, ("", *GAMES[system].lasting))
        elif key in DRAWN:
            shapes.text(value)
        else:
            require(key in ("health", "energy", *SAVINGS) or key.startswith(WEAR))
            _amount(value)
    return keyed(table)


@cache
def account_reader(system: str) -> shapes.Reader[Account]:
    values = partial(_values, system=system)
    line = shapes.row(Line, label=bounds.optional_name, experience=_amount, copper=_amount)
    mark = shapes.row(Mark, who=bounds.name, left=values, written=values, healed=values)
    lines, marks = shapes.several(line), shapes.by_key(mark)
    return shapes.table(Account, defaults=False, name=bounds.name, lines=lines, marks=marks)


def account_data(account: Account) -> Document:
    return dict(shapes.as_json(account._asdict()))


def _read_draft(data: Document, system: str) -> Draft:
    """Earlier versions have no party, which means that it has yet to be said."""
    sheets, typed = _sheets(data, system), shapes.by_key(_names)(data.get("typed", {}))
    bounds.check_size(fighters=len(sheets))
    entrants = tuple(Entrant(each, typed.get(each.character, ())) for each in sheets)
    return Draft(entrants, shapes.optional(_names)(data.get("party")))


def _draft_data(draft: Draft | Encounter) -> Document:
    return {
        "fighters": [write_character(each.sheet) for each in draft.entrants],
        "typed": {each.sheet.character: list(each.typed) for each in draft.entrants if each.typed},
        "party": shapes.as_json(draft.party),
    }


def read_encounter(data: Document, system: str) -> Encounter:
    entrants, party = _read_draft(data, system)
    title, ambush = bounds.name(data["title"]), bounds.optional_name(data["ambush"])
    return Encounter(title, entrants, ambush, party)


def encounter_data(encounter: Encounter) -> Document:
    return {"title": encounter.title, "ambush": encounter.ambush} | _draft_data(encounter)


def _read_encounters(document: Document, system: str) -> tuple[Encounter, ...]:
    encounters = tuple(read_encounter(each, system) for each in listed(document["encounters"]))
    require(len({each.title for each in encounters}) == len(encounters))
    return encounters


ROSTER: Format[tuple[Fighter, ...]] = Format(
    _CAMPAIGN,
    2,
    lambda document, system: tuple(_named(_sheets(document, system))),
    lambda characters: {"fighters": [*map(write_character, characters)]},
)
ACCOUNTS: Format[Mapping[str, Account]] = Format(
    _CAMPAIGN,
    2,
    lambda document, system: shapes.by_key(account_reader(system))(document["accounts"]),
    lambda accounts: {"accounts": {id_: account_data(each) for id_, each in accounts.items()}},
)
TRAILS: Format[Trails] = Format(
    _CAMPAIGN,
    1,
    lambda document, _system: shapes.by_key(shapes.by_key(shapes.text))(document["trails"]),
    lambda known: {"trails": {kind: dict(each) for kind, each in known.items() if each}},
)
ENCOUNTERS: Format[tuple[Encounter, ...]] = Format(
    _CAMPAIGN, 2, _read_encounters, lambda kept: {"encounters": [*map(encounter_data, kept)]}
)
DRAFT: Format[Draft] = Format(_CAMPAIGN, 3, _read_draft, _draft_data)
