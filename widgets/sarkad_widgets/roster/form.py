"""The fields of a whole character: the essentials, then the rest in folds."""

from typing import Any

from sarkad.core.catalogue import _
from sarkad.core.errors import MalformedError
from sarkad.data import columns, fields
from sarkad.files.roster.writing import own_row
from sarkad.games import Game
from sarkad.log import Fighter
from sarkad.text import words
from sarkad_widgets.forms.sheet_form import ask_columns, ask_grade, with_items_ticked
from sarkad_widgets.kit.form import Form

PREFIX = "sheet"


def values_of(fighter: Fighter) -> dict[str, str]:
    """The fields filled in with `fighter`."""
    return with_items_ticked({f"{PREFIX}_{key}": str(v) for key, v in own_row(fighter).items()})


def _name(text: str) -> str:
    if not text.strip():
        raise MalformedError(_("enter a name."))
    return fields.name(text)


def ask_character(form: Form, game: Game, strict: bool) -> dict[str, Any]:
    """A scenario's fighter. Unless `strict`, a required field is not at fault for being empty."""
    row: dict[str, Any] = {}
    maxima = [key for key in game.gauges if key.startswith("max_")]

    def text(column: str, required: bool, **more: Any) -> None:
        def read(text: str) -> str | None:
            return _name(text) if required or text.strip() else None

        label, style = words.column(column), "div.sk-field.sk-wide"
        row[column] = form.field(f"{PREFIX}_{column}", label, "", read, style=style, **more)

    def numbers(*keys: str) -> None:
        row.update(ask_columns(form, PREFIX, row, keys))

    with form.grid():
        text("name", strict)
        text("side", False, placeholder=_("optional"))
    with form.grid():
        if strict or form.values.get(f"{PREFIX}_health", "").strip():
            numbers("health")
        else:
            form.field(f"{PREFIX}_health", words.column("health"), "", str, inputmode="numeric")
        numbers(*(key for key in game.gauges if key not in maxima), *game.stats)
        if game.has_grades:
            name, label = f"{PREFIX}_grade", words.column("grade")
            row["grade"] = ask_grade(form, name, label, placeholder="—")
    if game.equipment:
        with form.fold(_("Equipment"), "equipment"), form.grid():
            numbers(*game.equipment)
    if maxima:
        with form.fold(_("Wounded or tired"), "maxima"), form.grid():
            numbers(*maxima)
    return columns.nest(row)
