"""Fights saved before version 3, which did not say whose sides were the players'."""

import re
from dataclasses import replace

from sarkad.core.fields import keyed
from sarkad.core.sides import sides_of
from sarkad.data.codec import Document
from sarkad.games import Fighter
from sarkad.record import Crowd, Record


def from_version_2(document: Document) -> Document:
    """A report went a turn at a time, and could `hide` one side. The party needs the log read."""
    report = {"scope": "turn", **keyed(document.get("report", {}))}
    shown = keyed(document.get("disclosure", {}))
    if (side := report.pop("hide", None)) is not None:
        shown = shown | {"sides": {**shown.get("sides", {}), side: "nothing"}}
    return document | {"report": report, "disclosure": shown, "party": []}


def _faceless(fighter: Fighter) -> bool:
    clone = not fighter.character and re.fullmatch(r".+ \d+", fighter.name)
    return bool(clone or getattr(fighter, "extra", False))


def _heroes(record: Record) -> set[str]:
    """Those whom version 2's tactic left to the players. This must never change."""
    starters = record.fight.fighters[: len(record.entries[0].fight.fighters)]
    named = [each for each in record.fight.fighters if not _faceless(each)]
    founders = [each for each in starters if not _faceless(each)]
    if played := {each.side for each in founders if each.player}:
        heroes = [e for e in named if e.player or (e.character and e.side in played)]
    else:
        crowded = {each.side for each in starters if _faceless(each)}
        first = min(founders, key=lambda e: (e.side in crowded, not e.character), default=None)
        heroes = [e for e in named if e.player or (first and e.side == first.side)]
    return {each.name for each in heroes} - {*record.crowd.creatures} | {*record.crowd.heroes}


def with_party(record: Record) -> Record:
    """It hides what it hid, and a tactic that was set plays the same fighters.

    The players' sides are the heroes', among those that the arbiter did not hide.
    """
    fighters, heroes = record.fight.fighters, _heroes(record)
    shown = [e for e in fighters if e.player or record.disclosure.of(e.side) == "exact"] or fighters
    party = sides_of(each for each in shown if each.name in heroes)
    if record.crowd == Crowd():
        return replace(record, party=party or (sides_of(shown) if record.disclosure.hides else ()))
    ours = {each.name for each in fighters if each.side in party}
    crowd = record.crowd._replace(
        creatures=tuple(sorted({*record.crowd.creatures, *ours} - heroes)),
        heroes=tuple(sorted({*record.crowd.heroes, *(heroes - ours)})),
    )
    return replace(record, party=party, crowd=crowd)
