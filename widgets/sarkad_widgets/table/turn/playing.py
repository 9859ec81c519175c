"""The turn or the test that is due, and the buttons that play it."""

from collections.abc import Mapping

from sarkad import arena, d100, log
from sarkad.arena.sheet import BOOSTABLE
from sarkad.d100.actions import BLOCKING_ITEMS, SPELL_FIGURES
from sarkad.log import Entry
from sarkad.record import Record
from sarkad_widgets.forms.advice import CRITERIA
from sarkad_widgets.forms.choices import BookWords
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.presets import TICKS, Fields
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.state import Screen
from sarkad_widgets.table.turn import arena_turn, courage, flow, sarkad_turn, tactic
from sarkad_widgets.table.turn.belongings import ready
from sarkad_widgets.table.turn.form import submit_turn

KEYWORDS: Fields = {
    "kind": BookWords(lambda rulings: (*rulings.actions, *arena.ACTIONS)),
    "location": d100.LOCATIONS,
    "defence": d100.DEFENCES,
    "block_with": BLOCKING_ITEMS,
    "stat": BOOSTABLE,
    "keep_rank_by": CRITERIA,
    **dict.fromkeys(("from_behind", "keep_advice"), TICKS),
    **dict.fromkeys(("target", "recipient", "distance", "amount", "spell", "boost")),
    **dict.fromkeys(SPELL_FIGURES),
    **dict.fromkeys(("crowd_*", "die_*", "sign_*", "modifier_*")),
}


def ask_turn(
    form: Form, record: Record, screen: Screen, answers: Mapping[str, str] | None
) -> Entry | None:
    """What the main button would log."""
    if isinstance(fight := record.fight, arena.Fight):
        action = arena_turn.ask_choices(form, record, fight)
        submit_turn(form, record)
        return None if form.errors else log.play(fight, action)
    if screen.kind == "courage":
        return courage.ask_test(form, record, fight, screen.side)
    if turn := tactic.awaited(record):
        return tactic.ask_defence(form, record, fight, turn, answers)
    return sarkad_turn.ask_turn(form, record, fight, answers)


def _advance(table: Context, answer: dict[str, str]) -> None:
    state, record = table.state, ready(table)
    answers = (state.answers or {}) | answer
    if state.page != "correct" and (entry := ask_turn(table.form(), record, state.screen, answers)):
        flow.enter(table, entry, after=record)
    else:
        state.answers = answers
        flow.focus(table)


@pressed("turn", "courage")
def on_play(table: Context, played: str) -> None:
    # A late press names a turn that has already been played.
    if int(played) == ready(table).played and not table.fight.over:
        _advance(table, {})


@pressed("turn")
def on_defend(table: Context, value: str) -> None:
    turn = tactic.awaited(record := ready(table))
    if turn and (picked := tactic.offered(record, turn).get(value)):
        table.values |= {"defence": picked.defence, "block_with": picked.block_with or ""}
        _advance(table, {})


@pressed()
def on_answer(table: Context, answer: str) -> None:
    if table.state.answers is not None:
        question, _equals, value = answer.partition("=")
        _advance(table, {question: value})
