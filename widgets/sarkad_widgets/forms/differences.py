"""What differs between two copies of a thing, in words."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sarkad import SarkadError
from sarkad.arena.sheet import SAVINGS
from sarkad.campaign.carryover import WEAR, carried, with_carried
from sarkad.campaign.changes import Copy, Edit, Key
from sarkad.core.catalogue import _, number
from sarkad.core.errors import excerpt
from sarkad.data.sheets import read_character
from sarkad.files.roster import layout
from sarkad.games import Fighter, game_of
from sarkad.text import words
from sarkad.text.rulings import RULINGS
from sarkad_widgets import settings
from sarkad_widgets.forms.recovery import thing_name
from sarkad_widgets.kit.dates import day

NOTHING = "—"
_AT_A_GLANCE = ("health", "state", "experience", "copper")


class Row(NamedTuple):
    label: str
    old: str
    new: str


def _rows(old: Mapping[str, str], new: Mapping[str, str]) -> list[Row]:
    rows = (
        Row(label, old.get(label, NOTHING), new.get(label, NOTHING)) for label in {**old, **new}
    )
    return [each for each in rows if each.old != each.new]


def _label(key: str) -> str:
    named = {
        "state": _("State"),
        "weapon": _("Weapon in hand"),
        "projectile": _("Projectile in hand"),
        "experience": _("Experience"),
        "copper": _("Copper"),
    }
    return thing_name(key) if key.startswith(WEAR) else named.get(key) or words.label(key)


def _worded(key: str, value: int | str) -> str:
    if isinstance(value, int):
        return _("0, broken") if key.startswith(WEAR) and not value else number(value)
    if key == "state":
        return words.word(value) if value else _("standing")
    return thing_name(value) if value else NOTHING


def _carried(values: Mapping[str, int | str]) -> dict[str, str]:
    return {_label(key): _worded(key, value) for key, value in values.items()}


def _glance(sheet: Fighter | None) -> dict[str, str]:
    values = carried(sheet) if sheet else {}
    return _carried({key: values[key] for key in _AT_A_GLANCE if values.get(key)})


def _cell(column: str, value: Any) -> str:
    shown = layout.shown(column, value, settings.current().house)
    return shown if isinstance(shown, str) else number(shown)


def _columns(sheet: Fighter) -> dict[str, str]:
    row = layout.flat(layout.own_sheet(sheet), game_of(sheet))
    row.pop("character", None)
    row |= {key: getattr(sheet, key) for key in SAVINGS if hasattr(sheet, key)}
    return {
        (_label if column in SAVINGS else layout.label)(column): _cell(column, value)
        for column, value in row.items()
    }


def sheet_rows(before: Fighter | None, after: Fighter | None) -> list[Row]:
    """In a fight's terms if those say it all, or else column by column."""
    if not (before and after):
        return _rows(_glance(before), _glance(after))
    with suppress(SarkadError):  # the new values may not fit the old sheet
        if with_carried(before, carried(after)) == after:
            return _rows(_carried(carried(before)), _carried(carried(after)))
    return _rows(_columns(before), _columns(after))


def standing(round_: int, over: bool, winner: str | None) -> str:
    if not over:
        return _("Round {number}", number=round_)
    return _("Over, won by {who}", who=winner) if winner else _("Over")


def _fight(copy: Copy) -> dict[str, str]:
    facts = {_("Name of the fight"): copy.name, _("Actions"): number(max(0, len(copy.value) - 1))}
    with suppress(LookupError, TypeError, ValueError):  # its header may be old, or damaged
        facts[_("State")] = standing(*copy.notes["standing"])
        facts[_("Last played")] = f"{day(copy.notes['date'])} {copy.notes['date'][11:16]}"
    return facts


def _facts(key: Key, copy: Copy) -> dict[str, str]:
    if not copy.exists:
        return {}
    match key.kind:
        case "character":
            fights = sum(bool(left) for _who, left, *_rest in copy.notes["marks"].values())
            lines = len(copy.notes["lines"])
            return {_("Fights written back"): number(fights), _("Ledger lines"): number(lines)}
        case "encounter":
            names = ", ".join(each["name"] for each in copy.value["fighters"])
            return {_("Fighters"): excerpt(names, 80), _("Ambush"): copy.value["ambush"] or NOTHING}
        case "fight":
            return _fight(copy)
        case "ruling":
            return {_("Ruling"): _(RULINGS[key.id].options[copy.value])}
        case "lessons":
            return {_("Lessons begun"): number(len(copy.value))}


def _creatures(edit: Edit) -> list[Row]:
    """What differs in the sheets that both copies of an encounter have."""
    old, new = (
        {each["name"]: read_character(each, edit.key.system) for each in copy.value["fighters"]}
        for copy in (edit.before, edit.after)
    )
    pairs = ((name, sheet_rows(old[name], new[name])) for name in old if name in new)
    return [row._replace(label=f"{name} · {row.label}") for name, rows in pairs for row in rows]


def _parting(edit: Edit) -> list[Row]:
    pairs = enumerate(zip(edit.before.value, edit.after.value, strict=False))
    place = next((place for place, (old, new) in pairs if old != new), None)
    if place is None:
        return []
    return [Row(_("From action {number}", number=place), _("this log"), _("the other log"))]


def rows(edit: Edit) -> list[Row]:
    key, before, after = edit[:3]
    facts = _rows(_facts(key, before), _facts(key, after))
    if key.kind == "character":
        old, new = (read_character(c.value, key.system) if c.exists else None for c in edit[1:3])
        return sheet_rows(old, new) or facts
    if not (before.exists and after.exists):
        return [each for each in facts if each.label != _("Name of the fight")]
    if key.kind == "encounter":
        return facts + _creatures(edit)
    return facts + _parting(edit) if key.kind == "fight" else facts
