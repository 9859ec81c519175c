"""The side that a creature of the world joins, so that the arbiter need not type one."""

import re
from collections.abc import Sequence

from sarkad.log import Fighter
from sarkad_widgets import settings
from sarkad_widgets.table.context import Context
from sarkad_widgets.table.setup import draft, party

_NUMBER = re.compile(r" \d+$")


def present(table: Context) -> Sequence[Fighter]:
    """In the fight, or else in the draft."""
    record = table.open_fight.record
    return record.fight.fighters if record else draft.sided(table)


def sides(table: Context, fighters: Sequence[Fighter]) -> list[str]:
    """Those against the players. Until these are known, those of the world's creatures."""
    record, world = table.open_fight.record, settings.current().world
    ours = record.party if record else party.among(fighters, draft.said_party(table, fighters))

    def is_foe(fighter: Fighter) -> bool:
        if ours is not None:
            return fighter.side not in ours and not fighter.gone
        names = fighter.name, _NUMBER.sub("", fighter.name), fighter.side
        return not fighter.character and any(
            world.find(table.game.key, "creature", name) for name in names
        )

    return [each.side for each in fighters if is_foe(each)]


def latest(table: Context, fighters: Sequence[Fighter]) -> str:
    """Empty if there is none. With no roster to come, a lone fighter awaits an opponent."""
    if len(fighters) == 1 and not table.roster:
        return ""
    return next(reversed(sides(table, fighters)), "")
