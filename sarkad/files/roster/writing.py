"""Characters as a spreadsheet, or as text. With no characters, an export is the blank template."""

from collections.abc import Iterable, Mapping
from typing import Any

from sarkad.core.arguments import expect
from sarkad.core.catalogue import _, ngettext, number
from sarkad.data import columns
from sarkad.data.sheets import write_fighter
from sarkad.data.spreadsheet import write_csv
from sarkad.files.roster.reading import RosterFile
from sarkad.files.roster.workbook import write_xlsx
from sarkad.games import GAMES, Game, game_named
from sarkad.log import Fighter
from sarkad.text import words

_FOLLOWS = {"side": "name", "max_health": "health", "max_energy": "energy"}


def own_row(fighter: Fighter) -> dict[str, Any]:
    """A row without the values that only follow another, so that they follow an edit too."""
    row = columns.flatten(write_fighter(fighter))
    return {k: value for k, value in row.items() if k not in _FOLLOWS or value != row[_FOLLOWS[k]]}


def _table(fighters: Iterable[Fighter], game: Game) -> list[list[Any]]:
    for fighter in (fighters := list(fighters)):
        expect(fighter, game.fighter)
    table: list[list[Any]] = [[words.column(column) for column in game.columns]]
    for row in map(own_row, fighters):
        if "weapon_kind" in row:
            row["weapon_kind"] = words.word(row["weapon_kind"])
        table.append([row.get(column) for column in game.columns])
    return table


def export_csv(fighters: Iterable[Fighter], system: str) -> bytes:
    return write_csv(_table(fighters, game_named(system)))


def export_xlsx(fighters: Iterable[Fighter], system: str) -> bytes:
    game = game_named(system)
    return write_xlsx(_(game.name), _table(fighters, game))


def figures(row: Mapping[str, Any]) -> list[str]:
    """A label and a value for each column but the name and the side."""

    def figure(column: str, value: Any) -> str:
        if column == "conditions":
            return ", ".join(map(words.label, value))
        label = _("Initiative die") if column == "initiative" else words.column(column)
        return f"{label} {words.word(value) if isinstance(value, str) else number(value)}"

    return [figure(key, value) for key, value in row.items() if key not in ("name", "side")]


def headcount(count: int, system: str) -> str:
    game = _(GAMES[system].name)
    return ngettext("{game}: {count} character", "{game}: {count} characters", count, game=game)


def summary(roster: RosterFile) -> str:
    lines = [headcount(len(roster.sheets), roster.system)]
    for row in map(columns.flatten, roster.sheets):
        lines += ["", f"{row['name']} ({row['side']})" if "side" in row else row["name"]]
        lines += [f"    {each}" for each in figures(row)]
    return "\n".join(lines) + "\n"
