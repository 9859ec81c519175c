"""The arbiter's form for one fighter."""

from itertools import groupby
from typing import Any, NamedTuple

from sarkad import d100, overrides
from sarkad.core.catalogue import _
from sarkad.core.house_rows import HouseKey
from sarkad.log import Fight, Fighter
from sarkad.text import words
from sarkad_widgets.forms.sheet_form import INFLICTS, SLOT_OF, ask_columns
from sarkad_widgets.forms.spells import ask_inflicts
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.fight import board
from sarkad_widgets.table.setup.draft import ask_side
from sarkad_widgets.table.state import Screen
from sarkad_widgets.table.turn import flow
from sarkad_widgets.table.turn.form import submit

PREFIX = "edit"


class Edit(NamedTuple):
    """The values that changed, the conditions, those of them to start again, and the healing."""

    values: dict[str, Any]
    conditions: list[str]
    restarted: list[str]
    healing: int


def _label(key: str) -> str:
    if isinstance(key, HouseKey):
        return tag("span.sk-house", words.word(key), title=_("House rule"))
    return words.label(key)


def _ask_conditions(form: Form, fight: Fight, fighter: Fighter) -> tuple[list[str], list[str]]:
    with form.box("div.sk-conditions"):
        ticked = [
            key
            for key in overrides.known_conditions(fight)
            if form.toggle(f"{PREFIX}_is_{key}", _label(key), key in fighter.conditions)
        ]
    running = [key for key in ticked if isinstance(key, HouseKey) and key in fighter.conditions]
    labels = {key: _("Restart {condition}", condition=words.quoted(key)) for key in running}
    return ticked, [key for key in running if form.toggle(f"{PREFIX}_again_{key}", labels[key])]


def _ask_sheet(form: Form, fight: Fight, row: dict[str, Any], keys: list[str]) -> dict[str, Any]:
    house = fight.rulings.house
    for slot, alike in groupby(keys, SLOT_OF.get):
        row = ask_columns(form, PREFIX, row, alike)
        if slot in INFLICTS and f"{slot}_attack" in row:
            key = f"{slot}_inflicts"
            name, usual = f"{PREFIX}_{key}", row.get(key) or ""
            if house.conditions or usual or form.values.get(name) is not None:
                row[key] = ask_inflicts(form, name, _(INFLICTS[slot]), house, usual) or None
    return row


def ask_edit(form: Form, fight: Fight, number: int) -> Edit:
    fighter = fight.fighters[number]
    before = overrides.values_of(fighter)
    settable = [key for key in overrides.settable(fight.SYSTEM) if key not in ("side", "grade")]
    gauges = [key for key in settable if key.removeprefix("max_") in fighter.gauges]
    gauges.sort(key=lambda key: ("energy" in key, "max" in key))
    form.add(tag("h3.sk-question", _("Change {who}", who=fighter.name), tabindex=-1))
    form.add(
        tag("p.sk-about", board.remarks(fight, fighter)),
        note(_("Played by {player}", player=fighter.player)) if fighter.player else None,
        tag("p.sk-jottings", fighter.notes) if fighter.notes else None,
    )
    with form.grid():
        values = ask_columns(form, PREFIX, before, gauges, least_health=0)
        healing = form.number(f"{PREFIX}_healing", _("Heal by"), None)
    with form.box("fieldset", tag("legend", _("Conditions"))):
        conditions, restarted = _ask_conditions(form, fight, fighter)
    marks = {}
    if isinstance(fighter, d100.Fighter):
        label = _("An extra: unconscious at 0 health, with no test")
        marks["extra"] = form.toggle(f"{PREFIX}_extra", label, fighter.extra)
    with form.fold(_("Stats and equipment"), "sheet"), form.grid():
        side = ask_side(form, f"{PREFIX}_side", fighter.side, fight.sides) or fighter.name
        values = _ask_sheet(form, fight, values, [key for key in settable if key not in gauges])
    place = fight.present.index(number)
    spellbound = fighter.dispelled() != fighter
    form.add(
        row(
            button(_("↑ Earlier"), "move", -1, data_repeats=True, disabled=place == 0),
            button(
                _("↓ Later"), "move", 1, data_repeats=True, disabled=number == fight.present[-1]
            ),
            button(_("End the spells"), "dispel") if spellbound else None,
            button(_("Remove from the fight"), "remove"),
        )
    )
    submit(form, _("Apply"), "apply", beside=button(_("Cancel"), "back"))
    changed = {key: values.get(key) for key in settable if values.get(key) != before.get(key)}
    labels = {key: values[key] or None for key in overrides.labels(fight.SYSTEM) if key in values}
    return Edit({**changed, **labels, **marks, "side": side}, conditions, restarted, healing)


@pressed()
def on_edit(table: Context, number: str) -> None:
    # The tap may arrive just after an undo has taken that fighter out.
    if int(number) in table.fight.present:
        table.ask(Screen("edit", int(number)))


@pressed("edit")
def on_apply(table: Context, _value: str) -> None:
    fight, number = table.fight, table.state.screen.fighter
    values, conditions, restarted, healing = table.read(lambda form: ask_edit(form, fight, number))
    entry = overrides.set_values(fight, number, values, conditions, restarted)
    flow.enter(table, entry, *([overrides.heal(entry.fight, number, healing)] if healing else []))


@pressed("edit")
def on_move(table: Context, by: str) -> None:
    order, number = table.fight.present, table.state.screen.fighter
    place = max(0, order.index(number) + int(by))
    order.remove(number)
    order.insert(place, number)
    flow.enter(table, overrides.reorder(table.fight, order), stay=True)


@pressed("edit")
def on_remove(table: Context, _value: str) -> None:
    flow.enter(table, overrides.remove(table.fight, table.state.screen.fighter))


@pressed("edit")
def on_dispel(table: Context, _value: str) -> None:
    flow.enter(table, overrides.dispel(table.fight, table.state.screen.fighter), stay=True)
