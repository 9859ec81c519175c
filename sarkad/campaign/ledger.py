"""An Arena character's experience and copper: what came in, what went out, and on what day."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from sarkad import arena
from sarkad.campaign.accounts import Campaign, Kind, Line
from sarkad.core import bounds
from sarkad.core.arguments import expect
from sarkad.core.catalogue import N_, Message, _, number
from sarkad.core.errors import IllegalError, MalformedError, at
from sarkad.core.frames import frame
from sarkad.data.spreadsheet import write_csv

if TYPE_CHECKING:
    import pandas as pd

KINDS: dict[Kind, str] = {
    "opening": N_("Opening balance"),
    "adjustment": N_("Sheet changed"),
    "reward": N_("Reward"),
    "correction": N_("Reward corrected"),
    "gain": N_("Gain"),
    "spending": N_("Spending"),
}
COLUMNS = {
    "date": N_("Date"),
    "character": N_("Character"),
    "kind": N_("Kind of entry"),
    "label": N_("Label"),
    "experience": N_("Experience"),
    "copper": N_("Copper"),
    "experience_balance": N_("Experience held"),
    "copper_balance": N_("Copper held"),
}


def _enter(campaign: Campaign, id_: str, sign: int, line: Line) -> Campaign:
    character = campaign.character(id_)
    expect(character, arena.Fighter)
    assert isinstance(character, arena.Fighter)
    with at("label"):
        bounds.optional_name(line.label)
    amounts = (bounds.whole(each, 0, bounds.MAX_SAVINGS) for each in (line.experience, line.copper))
    experience, copper = (sign * amount for amount in amounts)
    if not (experience or copper):
        raise MalformedError(Message("Enter some experience or some copper."))
    if character.experience + experience < 0 or character.copper + copper < 0:
        raise IllegalError(
            Message(
                "{who} has only {experience} experience and {copper} copper.",
                who=character.name,
                experience=number(character.experience),
                copper=number(character.copper),
            )
        )
    after = replace(
        character, experience=character.experience + experience, copper=character.copper + copper
    )
    account = campaign.changing([], line.day).account(id_)
    lines = (*account.lines, line._replace(experience=experience, copper=copper))
    return campaign.changing([after], line.day, {id_: account._replace(lines=lines)})


def gain(
    campaign: Campaign, id_: str, today: date, label: str, *, experience: int = 0, copper: int = 0
) -> Campaign:
    return _enter(campaign, id_, 1, Line(today, "gain", label, experience, copper))


def spend(
    campaign: Campaign, id_: str, today: date, label: str, *, experience: int = 0, copper: int = 0
) -> Campaign:
    """Nobody spends more than they hold."""
    return _enter(campaign, id_, -1, Line(today, "spending", label, experience, copper))


def _rows(campaign: Campaign) -> Iterator[tuple[date, str, Kind, str, int, int, int, int]]:
    """Character by character, the deleted too, with the balance after each line."""
    for account in campaign.accounts.values():
        experience = copper = 0
        for line in account.lines:
            experience, copper = experience + line.experience, copper + line.copper
            yield line.day, account.name, *line[1:], experience, copper


def ledger_csv(campaign: Campaign) -> bytes:
    rows = [(day, who, _(KINDS[kind]), *rest) for day, who, kind, *rest in _rows(campaign)]
    return write_csv([[_(heading) for heading in COLUMNS.values()], *rows])


def ledger_frame(campaign: Campaign) -> "pd.DataFrame":
    numbers = dict.fromkeys(list(COLUMNS)[4:], "int64")
    return frame(list(COLUMNS), _rows(campaign)).astype({"date": "datetime64[s]", **numbers})
