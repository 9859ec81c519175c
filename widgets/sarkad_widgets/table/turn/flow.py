"""From one entry to the next: logging it, taking it back, and the screen that then shows."""

import time
from collections import Counter
from zlib import crc32

from sarkad import creatures, d100, overrides
from sarkad.core.catalogue import _
from sarkad.log import Entry
from sarkad.record import Record, with_narration
from sarkad_widgets.forms import advice
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.html import Content
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.state import Screen, State
from sarkad_widgets.table.turn.fields import played_fields, undone_turn

# Past it a tap hands the page back, and the next one carries on.
TAP_SECONDS = 2.0


def courage_due(record: Record) -> str | None:
    """A side that the active fighter's outnumbers, and that has not taken the test yet."""
    if not isinstance(fight := record.fight, d100.Fight) or fight.over:
        return None
    sizes = Counter(each.side for each in fight.fighters if each.is_standing)
    smaller = [side for side, size in sizes.items() if size < sizes[fight.actor.side]]
    tested = {e.actor for e in record.history if e.what == "courage"} if smaller else set()
    return next((side for side in smaller if side not in tested), None)


def rest(table: Context) -> None:
    """Go to the turn, or to the courage test that comes before it."""
    record = table.open_fight.record
    if record and (due := courage_due(record)) and due not in table.state.apart:
        table.state.switch(Screen("courage", side=due))
    else:
        table.state.switch(Screen())


def follow(table: Context, stay: bool = False) -> None:
    """The fight may have changed, here or in another tab: no field answers for another turn."""
    state, record = table.state, table.open_fight.record
    settings = {k: v for k, v in state.fields("turn").items() if k in advice.SETTINGS}
    if (id_ := record.id if record else "") != state.fight:
        typed = {"setup": state.fields("setup"), "turn": settings}
        state = table.state = State(typed=typed, fight=id_, reporting=state.reporting)
    if record is None:
        return
    # The next fight is reported like this one, but from its first post on.
    state.reporting = record.reporting._replace(scope=state.reporting.scope)
    line = with_narration(record.lines[record.played - 1], "")
    entry = f"{record.played}/{crc32(line.encode())}/{len(record.corrections)}"
    if entry == state.entry:
        return
    turn = f"{record.turns}/{record.fight.active}/{record.fight.over}"
    if turn != state.turn:
        state.typed["turn"] = settings | undone_turn(record)
    state.entry, state.turn, state.answers, state.log_page = entry, turn, None, 0
    if stay:
        return
    if (undone := record.undone) and undone.what == "courage":
        state.switch(Screen("courage", side=undone.actor))
        state.typed["courage"] = played_fields(record.fight, undone)
    else:
        rest(table)


def focus(table: Context) -> None:
    """On what the screen asks."""
    table.panel.focus(".sk-question", ".sk-whose")


@pressed()
def on_back(table: Context, _value: str = "") -> None:
    if table.state.screen.kind == "correct" and table.state.answers is not None:
        table.state.answers = None
    else:
        rest(table)
    focus(table)


def play_creatures(table: Context, record: Record, follows: bool) -> Record:
    """Up to a player's choice, a courage test not yet called or put off, or a long think."""
    first, deadline = record.played, time.monotonic() + TAP_SECONDS

    def pause(record: Record) -> bool:
        if record.played > first and time.monotonic() > deadline:
            return True
        courage = courage_due(record) not in (None, *table.state.apart)
        return courage or not creatures.is_ready(record)

    return creatures.play_on(record, follows=follows, pause=pause)


def enter(table: Context, *entries: Entry, stay: bool = False, after: Record | None = None) -> None:
    """What one tap did, and the creatures' turns that follow a turn: one undo takes it back."""
    if changes := [entry for entry in entries if entry.steps]:
        record = (after or table.record).then(overrides.combined(changes))
        if record.crowd.playing and record.last.what != "override":
            record = play_creatures(table, record, follows=True)
        table.open_fight.keep(record)
    follow(table, stay)
    if not stay:
        on_back(table)


def undo_buttons(record: Record) -> Content:
    def arrow(sign: str, name: str, label: str, able: bool) -> Content:
        told = {"aria_label": label, "title": label}
        return button(sign, name, "", "sk-quiet", **told, disabled=not able, data_repeats=True)

    undo = arrow("↶", "undo", _("Undo"), record.can_undo)
    return undo, arrow("↷", "redo", _("Redo"), record.can_redo)


@pressed()
def on_undo(table: Context, _value: str) -> None:
    table.open_fight.keep(table.record.undo())
    table.state.tab = "fight"


@pressed()
def on_redo(table: Context, _value: str) -> None:
    table.open_fight.keep(table.record.redo())
    table.state.tab = "fight"
