"""The buttons of a turn."""

from typing import TYPE_CHECKING

from sarkad import overrides
from sarkad_widgets.kit.form import Form
from sarkad_widgets.table import state as moves
from sarkad_widgets.table.buttons import only_on
from sarkad_widgets.table.fight import tab as screens
from sarkad_widgets.table.state import Screen, reduce
from sarkad_widgets.table.turn import belongings

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


def _advance(table: "Table", answers: dict[str, str]) -> None:
    state = reduce(table.state, moves.Answer(answers), table.record)
    form = Form(table.uid, table.values, table.presets)
    if state.page != "correct" and (entry := screens.ask_turn(form, table.staged, state)):
        table.enter(entry, after=table.staged)
    else:
        table.move(moves.Answer(answers))
        table.focus(".sk-question", ".sk-whose")


@only_on("turn", "courage")
def on_play(table: "Table", played: str) -> None:
    # A late press names a turn that has already been played.
    if int(played) == table.staged.played and not table.fight.over:
        _advance(table, {})


def on_answer(table: "Table", answer: str) -> None:
    if table.state.answers is not None:
        question, _equals, value = answer.partition("=")
        _advance(table, {question: value})


@only_on("turn")
def on_draw(table: "Table", spare: str) -> None:
    slot, place, played = spare.split(":")
    # A late press would put it back.
    if int(played) != table.staged.played:
        return
    pending = belongings.to_draw(table.fight.actor, table.values)
    chosen = belongings.in_hand(table.fight.actor, slot, int(place))
    table.values = {name: text for name, text in table.values.items() if name not in chosen}
    # In the place of a spare that a player proposed is what is still really in hand.
    if not chosen or not chosen.items() <= pending.items():
        table.enter(overrides.draw(table.fight, table.fight.active, slot, int(place)))
    if kind := belongings.action_after_drawing(table.staged.fight.actor, slot):
        table.values["kind"] = kind


def on_more(table: "Table", _value: str) -> None:
    table.focus(".sk-more")


def on_back(table: "Table", _value: str) -> None:
    table.move(moves.Back())
    table.focus(".sk-question", ".sk-whose")


def on_apart(table: "Table", side: str) -> None:
    table.move(moves.Back(apart=side))
    table.focus(".sk-question", ".sk-whose")


def on_screen(table: "Table", _value: str) -> None:
    table.ask(Screen("join"))


def on_edit(table: "Table", number: str) -> None:
    table.ask(Screen("edit", int(number)))


def on_courage(table: "Table", side: str) -> None:
    table.ask(Screen("courage", side=side))


def on_undo(table: "Table", _value: str) -> None:
    table.keeper.keep(table.keeper.open_record.undo())
    table.follow(moves.Show("fight"))


def on_redo(table: "Table", _value: str) -> None:
    table.keeper.keep(table.keeper.open_record.redo())
    table.follow(moves.Show("fight"))


def on_log_page(table: "Table", page: str) -> None:
    table.move(moves.Leaf(int(page)))
    table.focus(".sk-pager b")
