"""The Fight tab: the board, and what it asks of the arbiter."""

from sarkad import Rulings, SarkadError, overrides
from sarkad.core.catalogue import _
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import Fields
from sarkad_widgets.kit.results import alert, note, other_numbers
from sarkad_widgets.table.aftermath import grades, write_back
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.fight import board, editor, joining
from sarkad_widgets.table.log import correcting, journal
from sarkad_widgets.table.players import declaring, offers
from sarkad_widgets.table.players.sharing import Sharing
from sarkad_widgets.table.turn import belongings, courage, flow, playing, tactic
from sarkad_widgets.table.turn.form import TurnForm

KEYWORDS: Fields = {**playing.KEYWORDS, **dict.fromkeys(("place", "edit_*", "grade_*", "write_*"))}


def is_playing(table: Context) -> bool:
    """Whether what is on show is made to fit one screen."""
    return table.state.page in ("turn", "courage") and not table.fight.over


def show(form: Form, table: Context) -> Content:
    """Draw the screen, and return what goes under it or beside it."""
    record, fight, state, whole = table.record, table.fight, table.state, is_playing(table)
    asking = declaring.ask_button(table) if whole and table.own(Sharing).is_on else None
    live = TurnForm(form, asking)
    turn = live if whole else Form(form.uid, form.values, {}, form.background, form.pickers)
    try:
        _show_screen(turn, table)
    except SarkadError as error:
        turn.add(alert(str(error)))
    if whole:
        tactic.show_settings(live.below, record)
    # A turn is corrected in front of the fight as it then stood.
    shown = record.before(state.screen.place) if state.page == "correct" else record
    whose = board.whose_turn(fight, live.aim) if whole else None
    parts = (
        board.order(shown.fight, live.aim, form.uid),
        board.last_entry(shown, offers.show(table)),
        tag("div.sk-turn.sk-choices" if whole else "div.sk-turn.sk-fields", whose, turn.html()),
    )
    owning = any(map(belongings.has_any, fight.fighters))
    form.add(tag("div.sk-table", parts, data_game=fight.SYSTEM, data_owning=owning))
    asides = live.below.html(), live.reasons, other_numbers(fight, table.panel.rulings)
    actions = write_back.reminder(table), _more(table)
    more = tag("div.sk-fields.sk-more", actions, asides, tabindex=-1, data_key="more")
    return more, journal.listing(record, state.log_page)


def _show_screen(form: Form, table: Context) -> None:
    record, screen, answers = belongings.ready(table), table.state.screen, table.state.answers
    fight = record.fight
    if screen.kind == "edit":
        editor.ask_edit(form, fight, screen.fighter)
    elif screen.kind == "correct":
        correcting.show(form, record, screen.place, answers)
    elif screen.kind == "join":
        joining.show(form, table)
    elif fight.over:
        won = fight.winner and _("Victory for {who}.", who=fight.winner)
        form.add(tag("h3.sk-question.sk-end", won or _("The fight is over."), tabindex=-1))
        ungraded = table.game.has_grades and bool(grades.ask(form, record))
        write_back.show(form, table, ungraded)
    elif screen.kind == "courage" or not tactic.show_thinking(form, record):
        playing.ask_turn(form, record, screen, answers)


def _own_rulings(table: Context) -> Rulings:
    """A fight keeps the house numbers and rules that it began with."""
    return table.panel.rulings.under(table.fight.rulings)


def _more(table: Context) -> Content:
    fight = table.fight
    buttons: list[Content] = [button(_("New fight"), "new") if fight.over else None]
    buttons += joining.offer(), courage.buttons(fight)
    if fight.rulings != _own_rulings(table):
        buttons.append(button(_("Switch this fight to your table's rulings"), "rulings"))
    hint = _("Tap a name to aim at that fighter, or their health to change them.")
    return row(buttons), note(hint)


@pressed()
def on_rulings(table: Context, _value: str) -> None:
    flow.enter(table, overrides.set_rulings(table.fight, _own_rulings(table)), stay=True)
