"""The fields of a whole character: the essentials, then the rest in folds."""

from collections.abc import Mapping
from typing import Any

from sarkad.arena.sheet import SAVINGS
from sarkad.core import bounds
from sarkad.core.catalogue import _, sentence_case
from sarkad.core.errors import MalformedError
from sarkad.d100.sheet import PIECES
from sarkad.data import columns, fields, numerals
from sarkad.files.roster import layout
from sarkad.files.roster.export import own_sheet
from sarkad.games import Game, game_of
from sarkad.log import Fighter
from sarkad.text import words
from sarkad_widgets.forms.sheet_form import ask_columns, ask_grade, with_items_ticked
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.results import alert
from sarkad_widgets.roster.things import PREFIX as PREFIX
from sarkad_widgets.roster.things import WIDE, ask_things, ask_when_new, thing_values


def values_of(fighter: Fighter) -> dict[str, str]:
    """The fields filled in with `fighter`. Their id is no field."""
    game = game_of(fighter)
    rest, things = layout.take_things(own_sheet(fighter), game)
    row = layout.flat(rest, game)
    values = with_items_ticked({f"{PREFIX}_{key}": str(value) for key, value in row.items()})
    return values | thing_values(things)


def _name(text: str) -> str:
    if not text.strip():
        raise MalformedError(_("enter a name."))
    return fields.name(text)


def _ask_text(form: Form, column: str, required: bool = False) -> str | None:
    def read(text: str) -> str | None:
        return _name(text) if required or text.strip() else None

    hint = None if column == "name" else _("optional")
    label = layout.label(column)
    return form.field(f"{PREFIX}_{column}", label, "", read, style=WIDE, placeholder=hint)


def ask_character(form: Form, game: Game, strict: bool) -> dict[str, Any]:
    """A character's sheet. Unless `strict`, a required field is not at fault for being empty."""
    row: dict[str, Any] = {}

    def numbers(*keys: str) -> None:
        row.update(ask_columns(form, PREFIX, row, keys))

    with form.grid():
        row |= {"name": _ask_text(form, "name", strict), "side": _ask_text(form, "side")}
    with form.grid():
        row |= _ask_health(form, game, strict)
        row["max_health"] = _ask_maximum(form, row["health"])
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
        row |= {key: _ask_saving(form, key) for key in SAVINGS if key in game.belongings}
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


def _ask_maximum(form: Form, health: int) -> int | None:
    def read(text: str) -> int:
        if not text.strip() and not health:
            raise MalformedError(_("at 0 health, give the maximum health too."))
        if (maximum := numerals.whole(text, 1) if text.strip() else health) < health:
            raise MalformedError(
                _("raise it to {value}, or lower the current value.", value=health)
            )
        return maximum

    name, label = f"{PREFIX}_max_health", words.column("max_health")
    return form.field(name, label, "", read, inputmode="numeric", placeholder="—")


def _ask_saving(form: Form, key: str) -> int:
    return form.number(f"{PREFIX}_{key}", layout.label(key), None, high=bounds.MAX_SAVINGS)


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
