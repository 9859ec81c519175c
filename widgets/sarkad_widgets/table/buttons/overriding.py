"""The buttons of the arbiter's own changes to a fight."""

from typing import TYPE_CHECKING

from sarkad import overrides
from sarkad_widgets.table.buttons import only_on
from sarkad_widgets.table.fight import editor
from sarkad_widgets.table.fight import tab as screens
from sarkad_widgets.table.turn import arena_turn

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


@only_on("edit")
def on_apply(table: "Table", _value: str) -> None:
    fight, number = table.fight, table.state.screen.fighter
    values, conditions, healing = table.read(lambda form: editor.ask_edit(form, fight, number))
    entry = overrides.set_values(fight, number, values, conditions)
    table.enter(entry, *([overrides.heal(entry.fight, number, healing)] if healing else []))


@only_on("edit")
def on_move(table: "Table", by: str) -> None:
    order, number = table.fight.present, table.state.screen.fighter
    place = max(0, order.index(number) + int(by))
    order.remove(number)
    order.insert(place, number)
    table.enter(overrides.reorder(table.fight, order), stay=True)


@only_on("edit")
def on_remove(table: "Table", _value: str) -> None:
    table.enter(overrides.remove(table.fight, table.state.screen.fighter))


@only_on("edit")
def on_dispel(table: "Table", _value: str) -> None:
    table.enter(overrides.dispel(table.fight, table.state.screen.fighter), stay=True)


@only_on("join")
def on_join(table: "Table", _value: str) -> None:
    table.enter(*table.read(lambda form: screens.ask_join(form, table.fight, table.roster)))


@only_on("join")
def on_rejoin(table: "Table", number: str) -> None:
    table.enter(overrides.rejoin(table.fight, int(number)))


def on_rulings(table: "Table", _value: str) -> None:
    rulings = table.rulings.under(table.fight.rulings.numbers)
    table.enter(overrides.set_rulings(table.fight, rulings), stay=True)


@only_on("turn")
def on_grade(table: "Table", _value: str) -> None:
    record, fight, entries = table.keeper.open_record, table.fight, []
    for number, grade in table.read(lambda form: arena_turn.ask_grades(form, record)).items():
        entries.append(overrides.set_values(fight, number, {"grade": grade}))
        fight = entries[-1].fight
    table.enter(*entries, stay=True)
