"""The Fight tab: the board, and what it asks of the arbiter."""

from collections.abc import Sequence

from sarkad import Rulings, SarkadError, arena, d100, overrides
from sarkad.core.catalogue import _
from sarkad.games import game_of
from sarkad.log import Entry, Fight, Fighter
from sarkad.record import Record
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert, note, other_numbers
from sarkad_widgets.table.aftermath import write_back as aftermath
from sarkad_widgets.table.bookkeeper import Bookkeeper
from sarkad_widgets.table.fight import board, editor
from sarkad_widgets.table.log import correcting, journal
from sarkad_widgets.table.setup.entrants import ask_entrants
from sarkad_widgets.table.state import State
from sarkad_widgets.table.turn import arena_turn, belongings, sarkad_turn
from sarkad_widgets.table.turn import tactic as crowd
from sarkad_widgets.table.turn.form import submit
from sarkad_widgets.table.turn.stage import Stage


def is_playing(record: Record, state: State) -> bool:
    """Whether what is on show is made to fit one screen."""
    return state.page in ("turn", "courage") and not record.fight.over


def show_fight(
    form: Form,
    record: Record,
    state: State,
    roster: Sequence[Fighter],
    rulings: Rulings,
    books: Bookkeeper,
    proposals: Content = None,
    asking: Content = None,
) -> Content:
    """Draw the screen, and return what goes under it or beside it."""
    fight, playing, stage = record.fight, is_playing(record, state), Stage(form, asking)
    staged = belongings.drawn(record, form.values) if state.page == "turn" else record
    turn = stage if playing else Form(form.uid, form.values, {}, form.background)
    try:
        _show_screen(turn, staged, state, roster, books)
    except SarkadError as error:
        turn.add(alert(str(error)))
    if playing:
        crowd.show_settings(stage.below, record)
    # A turn is corrected in front of the fight as it then stood.
    shown = record.before(state.screen.place) if state.page == "correct" else record
    whose = board.whose_turn(fight, stage.aim) if playing else None
    parts = (
        board.order(shown.fight, stage.aim, form.uid),
        board.last_entry(shown, proposals),
        tag("div.sk-turn.sk-choices" if playing else "div.sk-turn.sk-fields", whose, turn.html()),
    )
    owning = any(map(belongings.has_any, fight.fighters))
    form.add(tag("div.sk-table", parts, data_game=fight.SYSTEM, data_owning=owning))
    asides = stage.below.html(), stage.reasons, other_numbers(fight, rulings.numbers)
    offers = aftermath.reminder(books, record), _more(fight, rulings)
    more = tag("div.sk-fields.sk-more", offers, asides, tabindex=-1, data_key="more")
    return more, journal.show(record, state.log_page)


def _show_screen(
    form: Form, record: Record, state: State, roster: Sequence[Fighter], books: Bookkeeper
) -> None:
    fight = record.fight
    if state.screen.kind == "edit":
        editor.ask_edit(form, fight, state.screen.fighter)
    elif state.screen.kind == "correct":
        correcting.show(form, record, state.screen.place, state.answers)
    elif state.screen.kind == "join":
        form.add(tag("h3.sk-question", _("Add fighters"), tabindex=-1))
        form.add(books.undo_line(), _rejoining(fight))
        ask_join(form, fight, roster)
        add = button(_("Add"), "join", style="sk-primary", disabled=bool(form.errors))
        form.add(row(add, button(_("Cancel"), "back")))
    elif fight.over:
        won = fight.winner and _("Victory for {who}.", who=fight.winner)
        form.add(tag("h3.sk-question.sk-end", won or _("The fight is over."), tabindex=-1))
        ungraded = game_of(fight).has_grades and bool(arena_turn.ask_grades(form, record))
        aftermath.show(form, books, record, ungraded)
    elif state.screen.kind == "courage" or not crowd.show_thinking(form, record):
        ask_turn(form, record, state)


def ask_turn(form: Form, record: Record, state: State) -> Entry | None:
    """What the main button would log."""
    fight, side = record.fight, state.screen.side
    if isinstance(fight, arena.Fight):
        return arena_turn.ask_turn(form, record, fight)
    if state.screen.kind != "courage":
        if turn := crowd.awaited(record):
            return crowd.ask_defence(form, record, fight, turn, state.answers)
        return sarkad_turn.ask_turn(form, record, fight, state.answers)
    text = _("“{side}” is outnumbered. If the sides are near, it tests its courage.", side=side)
    form.add(tag("p.sk-question", text, tabindex=-1))
    entry = sarkad_turn.ask_courage(form, record, fight, side)
    later = button(_("Not now"), "apart", side)
    submit(form, _("Take the test"), "play", record.played, later, default=True)
    return entry


def _rejoining(fight: Fight) -> Content:
    fighters: Sequence[Fighter] = fight.fighters
    gone = [
        button(_("Bring back {who}", who=each.name), "rejoin", number)
        for number, each in enumerate(fighters)
        if each.gone
    ]
    told = note(_("Those who left come back as they were, at their place in the order."))
    return (row(gone), told) if gone else None


def ask_join(form: Form, fight: Fight, roster: Sequence[Fighter]) -> list[Entry]:
    newcomers = ask_entrants(form, game_of(fight), roster, fight.fighters)
    places = [Option(str(n), _("Before {who}", who=fight.fighters[n].name)) for n in fight.present]
    before = form.select("place", _("Place in the order"), [Option("", _("Last")), *places])
    entries, round_ = [], fight.turns.round
    for newcomer in newcomers:
        entries.append(overrides.add(fight, newcomer, int(before) if before else None))
        fight = entries[-1].fight
    if len(fight.fighters) - 1 not in fight.turns.waiting:
        text = _(
            "That place has gone by in this round: a newcomer there first acts in round {number}.",
            number=round_ + 1,
        )
        form.add(note(text))
    return entries


def _more(fight: Fight, rulings: Rulings) -> Content:
    buttons = [button(_("Add fighters"), "screen", "join")]
    if fight.over:
        buttons.insert(0, button(_("New fight"), "new"))
    if isinstance(fight, d100.Fight):
        buttons += [
            button(_("Courage test for {actor}", actor=side), "courage", side)
            for side in fight.sides
            if not fight.refusal(d100.Action("courage", side=side))
        ]
    if fight.rulings != rulings.under(fight.rulings.numbers):
        buttons.append(button(_("Switch this fight to your table's rulings"), "rulings"))
    return row(buttons), note(
        _("Tap a name to aim at that fighter, or their health to change them.")
    )
