"""A character at a glance, in the roster's list."""

from collections.abc import Iterator
from types import SimpleNamespace

from sarkad.core.catalogue import _
from sarkad.files.roster import layout
from sarkad.files.roster.wording import cell_text, figures
from sarkad.games import Game, game_of
from sarkad.log import Fighter
from sarkad.text import words
from sarkad.text.things import effects
from sarkad_widgets import settings
from sarkad_widgets.forms import recovery
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.roster import ledger

_AT_A_GLANCE = (
    *("health", "energy", "attack", "defence", "strength", "weapon", "endurance"),
    *("speed", "experience", "copper"),
)
_MOST_NOTES = 120


def card(key: str, fighter: Fighter) -> Content:
    sheet, game = layout.own_row(fighter), game_of(fighter)
    # What offers rest or repair shows the gauges and the state.
    needs = recovery.offer(fighter)
    glance = (column for column in _AT_A_GLANCE if not (needs and column in fighter.gauges))
    shown = {column: sheet[column] for column in glance if sheet.get(column)}
    actions = {"edit": _("Edit"), "duplicate": _("Duplicate"), "delete": _("Delete")}
    buttons = [
        button(label, action, key, "sk-quiet", aria_label=f"{label} — {fighter.name}")
        for action, label in actions.items()
    ]
    marks = sheet.get("side"), sheet.get("extra") and layout.label("extra")
    badges = [(" ", tag("span.sk-badge", each)) for each in marks if each]
    played = _("Played by {player}", player=fighter.player) if fighter.player else None
    owned = " · ".join(_owned(layout.own_sheet(fighter), game))
    return tag(
        "li.sk-card",
        tag("div.sk-who", tag("b", fighter.name), badges),
        played and tag("p.sk-note", played),
        tag("p.sk-note", [(tag("span", each), " ") for each in figures(shown)]),
        tag("p.sk-note.sk-owned", owned) if owned else None,
        tag("p.sk-note.sk-remark", fighter.notes[:_MOST_NOTES]) if fighter.notes else None,
        needs,
        row(buttons, ledger.open_button(fighter)),
        data_key=key,
    )


def whole_sheet(fighter: Fighter) -> Content:
    """Every column that the sheet fills, with a line for each weapon, projectile and spell."""
    cells = layout.flat(layout.own_sheet(fighter), game_of(fighter))
    house = settings.current().house
    lines: dict[object, list[Content]] = {}
    for column, value in cells.items():
        top = cells.get(layout.maximum_of(column))
        if column != "name" and "max_" not in column:
            text = cell_text(column, value, house) + (f"/{cell_text(column, top)}" if top else "")
            label = layout.label(column if "_name" in column else layout.split(column)[0])
            cell = tag("span", label, " ", tag("b", text) if value or top else text)
            lines.setdefault(column == "notes" or layout.thing_of(column), []).append((cell, " "))
    return tag("div.sk-whole-sheet", [tag("p.sk-note", each) for each in lines.values()])


def _owned(sheet: layout.Sheet, game: Game) -> Iterator[str]:
    """What is in hand comes first. The Arena's unnamed weapon is among the figures."""
    for family, things in layout.take_things(sheet, game)[1].items():
        for place, thing in enumerate(things):
            if "name" in thing or (thing and (game.equipment or place)):
                name = thing.get("name") or words.label(thing.get("kind", family))
                name = _("{item} (broken)", item=name) if thing.get("durability") == 0 else name
                does = ", ".join(effects(SimpleNamespace(**thing), settings.current().house))
                yield f"{name} ({does})" if does else name
