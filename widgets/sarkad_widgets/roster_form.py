"""The fields of a whole character: the essentials, then the rest in folds."""

from typing import Any

from sarkad.arena.sheet import MAX_GRADE
from sarkad.arena.sheet import STATS as ARENA_STATS
from sarkad.catalogue import _
from sarkad.d100.sheet import STATS
from sarkad.errors import MalformedError
from sarkad.files import columns, fields, typed
from sarkad.files.roster.writing import own_row
from sarkad.log import Fighter
from sarkad_widgets.form import Form
from sarkad_widgets.results import note
from sarkad_widgets.sheet_form import NO_WEAPON, ask_columns

PREFIX = "sheet"


def values_of(fighter: Fighter) -> dict[str, str]:
    """The fields filled in with `fighter`."""
    return {f"{PREFIX}_{column}": str(value) for column, value in own_row(fighter).items()}


def _name(text: str) -> str:
    if not text.strip():
        raise MalformedError(_("enter a name."))
    return fields.name(text)


def _grade(text: str) -> float | None:
    return typed.decimal(text, MAX_GRADE) if text.strip() else None


def ask_character(form: Form, system: str, strict: bool) -> dict[str, Any]:
    """A scenario's fighter. Unless `strict`, a required field is not at fault for being empty."""
    row: dict[str, Any] = {}

    def text(column: str, required: bool, **more: Any) -> None:
        def read(text: str) -> str | None:
            return _name(text) if required or text.strip() else None

        label, style = columns.label(column), "div.sk-field.sk-wide"
        row[column] = form.field(f"{PREFIX}_{column}", label, "", read, style=style, **more)

    def numbers(*keys: str) -> None:
        # One by one: asked together, a durability typed without its defence would be dropped.
        for key in keys:
            if not (key.startswith("weapon_") and row.get("weapon_kind") == NO_WEAPON):
                row[key] = ask_columns(form, PREFIX, row, [key]).get(key, NO_WEAPON)

    with form.grid():
        text("name", strict)
        text("side", False, placeholder=_("optional"))
    with form.grid():
        if strict or form.values.get(f"{PREFIX}_health", "").strip():
            numbers("health")
        else:
            form.field(f"{PREFIX}_health", columns.label("health"), "", str, inputmode="numeric")
        numbers(*(ARENA_STATS if system == "arena" else ("energy", *STATS)))
        if system == "arena":
            label = columns.label("grade")
            more: dict[str, Any] = {"inputmode": "decimal", "placeholder": "—"}
            row["grade"] = form.field(f"{PREFIX}_grade", label, "", _grade, **more)
    if system == "sarkad":
        with form.fold(_("Equipment"), "equipment"):
            form.add(note(_("Leave empty what is not carried. With no durability, nothing wears.")))
            for item in ("weapon", "projectile", "shield", "armour"):
                with form.grid():
                    numbers(*(key for key, path in columns.EQUIPMENT.items() if path[0] == item))
        with form.fold(_("Wounded or tired"), "maxima"), form.grid():
            numbers("max_health", "max_energy")
    if row.get("weapon_kind") == NO_WEAPON:
        del row["weapon_kind"]
    return columns.nest(row)
