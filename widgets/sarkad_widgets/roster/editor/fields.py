"""The fields of a whole character: the essentials, then the rest in folds."""

from collections.abc import Mapping
from typing import Any

from sarkad.arena.sheet import SAVINGS
from sarkad.core import bounds
from sarkad.core.catalogue import _, sentence_case
from sarkad.core.errors import MalformedError
from sarkad.d100.sheet import PIECES
from sarkad.data import columns, numerals
from sarkad.files.roster import layout
from sarkad.games import Game, game_of
from sarkad.log import Fighter
from sarkad.text import words
from sarkad_widgets.forms.sheet_form import ask_columns, ask_grade, ask_maximum, with_items_ticked
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.results import alert
from sarkad_widgets.roster.editor.things import (
    PREFIX,
    ask_name,
    ask_things,
    ask_when_new,
    thing_values,
)


def values_of(fighter: Fighter) -> dict[str, str]:
    """The fields filled in with `fighter`. Their id is no field."""
    game = game_of(fighter)
    rest, things = layout.take_things(layout.own_sheet(fighter), game)
    row = layout.flat(rest, game)
    values = with_items_ticked({f"{PREFIX}_{key}": str(value) for key, value in row.items()})
    return values | thing_values(things)


def _ask_text(form: Form, column: str, strict: bool = False) -> str | None:
    return ask_name(form, f"{PREFIX}_{column}", column, column == "name", strict)


def ask_character(form: Form, game: Game, strict: bool) -> dict[str, Any]:
    """A character's sheet. Unless `strict`, a required field is not at fault for being empty."""
    row: dict[str, Any] = {}

    def numbers(*keys: str) -> None:
        row.update(ask_columns(form, PREFIX, row, keys))

    with form.grid():
        row |= {"name": _ask_text(form, "name", strict), "side": _ask_text(form, "side")}
    with form.grid():
        row |= _ask_health(form, game, strict)
        row["max_health"] = ask_maximum(form, PREFIX, "max_health", None, row["health"], least=1)
        numbers(*(k for k in (*game.gauges, *game.stats) if k not in ("weapon", "max_health")))
        if game.has_grades:
            name, label = f"{PREFIX}_grade", words.column("grade")
            row["grade"] = ask_grade(form, name, label, placeholder="—")
    things = ask_things(form, game, strict)
    if game.equipment:
        with form.fold(_("Shield and armour"), "equipment"), form.grid():
            for item in ("shield", *PIECES):
                numbers(*(key for key in game.equipment if key.startswith(item)))
                row |= ask_when_new(form, PREFIX, item, row)
    with form.fold(_("Experience and copper"), "savings"), form.grid():
        for key in (key for key in SAVINGS if key in game.belongings):
            row[key] = form.number(
                f"{PREFIX}_{key}", layout.label(key), None, 0, bounds.MAX_SAVINGS
            )
    with form.fold(_("Player and notes"), "person"):
        row |= _ask_person(form, game)
    return layout.with_things(columns.nest(row), things, game)


def _ask_health(form: Form, game: Game, strict: bool) -> dict[str, Any]:
    """At 0, it asks for the state too."""

    def read(text: str) -> int | None:
        if strict and not text.strip():
            raise MalformedError(_("enter a number."))
        return numerals.whole(text) if text.strip() else None

    health = form.field(f"{PREFIX}_health", words.column("health"), "", read, inputmode="numeric")
    if health != 0:
        return {"health": health or 1}
    states = [Option(state, words.label(state)) for state in game.lasting]
    usual = "unconscious" if form.values.get(f"{PREFIX}_extra") == "True" else ""
    state = form.select(f"{PREFIX}_state", layout.label("state"), states, usual)
    return {"health": 0, "conditions": [state]}


def _ask_person(form: Form, game: Game) -> Mapping[str, Any]:
    with form.grid():
        person: dict[str, Any] = {"player": _ask_text(form, "player")}
    notes = form.lines(f"{PREFIX}_notes", layout.label("notes"))
    try:
        person["notes"] = bounds.notes(notes).strip()
    except MalformedError as error:
        form.errors.append(str(error))
        form.add(alert(sentence_case(str(error))))
    if "extra" in game.belongings:
        label = _("An extra: unconscious at 0 health, with no test")
        person["extra"] = form.toggle(f"{PREFIX}_extra", label)
    return person
