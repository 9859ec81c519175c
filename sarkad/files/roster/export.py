"""Characters as a spreadsheet, or as text. With no characters, an export is the blank template."""

from collections.abc import Iterable, Mapping
from typing import Any

from sarkad.core.arguments import expect
from sarkad.core.catalogue import _, ngettext, number
from sarkad.data import columns
from sarkad.data.sheets import write_character
from sarkad.data.spreadsheet import write_csv
from sarkad.files.roster import layout
from sarkad.files.roster.cells import values as cells
from sarkad.files.roster.export_id import write_origin
from sarkad.files.roster.reading import RosterFile
from sarkad.files.roster.sources.xlsx import write_xlsx
from sarkad.games import GAMES, Game, game_named
from sarkad.log import Fighter
from sarkad.text import words

_WORDS = ("weapon_kind", "spell_stat", "state")
_TEXTS = ("player", "notes", *(f"{family}_name" for family in layout.FAMILIES))
# An export has room for this many at least, which shows how to add more.
_LEAST = {"weapon": 2}


def own_sheet(fighter: Fighter) -> dict[str, Any]:
    """A sheet to edit. Each maximum is written out, so that it does not follow its gauge down.

    The side of one who is alone in it is left out, so that it follows their name.
    """
    sheet = write_character(fighter)
    sheet |= {f"max_{gauge}": top or None for gauge, (_level, top) in fighter.gauges.items()}
    items = (sheet.get("weapon"), sheet.get("shield"), *sheet.get("armour", {}).values())
    for item in (*items, *sheet.get("spare_weapons", ())):
        if isinstance(item, dict) and item.get("durability"):
            item.setdefault("max_durability", item["durability"])
    if fighter.side == fighter.name:
        del sheet["side"]
    return {key: value for key, value in sheet.items() if value is not None}


def maximum_of(column: str) -> str:
    is_wear = "durability" in column
    return column.replace("durability", "max_durability") if is_wear else f"max_{column}"


def own_row(fighter: Fighter) -> dict[str, Any]:
    return columns.flatten(own_sheet(fighter))


def _shown(column: str, value: Any) -> Any:
    if value is True:
        return _("yes")
    return words.word(value) if value and layout.split(column)[0] in _WORDS else value


def _table(fighters: Iterable[Fighter], game: Game) -> list[list[Any]]:
    for fighter in (fighters := list(fighters)):
        expect(fighter, game.fighter)
    rows = [layout.flat(own_sheet(fighter), game) for fighter in fighters]
    counts = dict(_LEAST)
    for family, count in filter(None, (layout.thing_of(key) for row in rows for key in row)):
        counts[family] = max(count, counts.get(family, 0))
    filled = {column for row in rows for column in row}
    order = [c for c in layout.every_column(game, counts) if c in filled or "_max_" not in c]

    for row, fighter in zip(rows, fighters, strict=True):
        row["origin"] = write_origin(fighter) if fighter.character else None
    order += ["origin"] if any(row["origin"] for row in rows) else []

    def cell(column: str, value: Any) -> Any:
        is_text = value and layout.split(column)[0] in _TEXTS
        return cells.escape(value) if is_text else _shown(column, value)

    return [[*map(layout.label, order)], *([cell(c, row.get(c)) for c in order] for row in rows)]


def export_csv(fighters: Iterable[Fighter], system: str) -> bytes:
    return write_csv(_table(fighters, game_named(system)))


def export_xlsx(fighters: Iterable[Fighter], system: str) -> bytes:
    game = game_named(system)
    return write_xlsx(_(game.name), _table(fighters, game))


def cell_text(column: str, value: Any) -> str:
    shown = _shown(column, value)
    return shown if isinstance(shown, str) else number(shown)


def figures(row: Mapping[str, Any]) -> list[str]:
    """A label and a value for each column but the name and the side."""

    def figure(column: str, value: Any) -> str:
        if column == "conditions":
            return ", ".join(map(words.label, value))
        label = _("Initiative die") if column == "initiative" else layout.label(column)
        return f"{label} {cell_text(column, value)}"

    return [figure(key, value) for key, value in row.items() if key not in ("name", "side")]


def headcount(count: int, system: str) -> str:
    game = _(GAMES[system].name)
    return ngettext("{game}: {count} character", "{game}: {count} characters", count, game=game)


def summary(roster: RosterFile) -> str:
    lines = [headcount(len(roster.sheets), roster.system)]
    game = GAMES[roster.system]
    for sheet in roster.sheets:
        row = layout.flat(sheet, game)
        lines += ["", f"{row['name']} ({row['side']})" if "side" in row else row["name"]]
        lines += ["    " + each.replace("\n", "\n        ") for each in figures(row)]
    return "\n".join(lines) + "\n"
