"""The form of a turn, and what the two games ask in it alike."""

from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from sarkad.core.catalogue import _
from sarkad.core.frozen import evolve
from sarkad.creatures import creatures_of
from sarkad.log import Action, Entry, Fight
from sarkad.odds.repertoire import is_helpful
from sarkad.record import Record
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.table.context import Context, pressed

# An unseen field of the turn: whether the target was tapped for help or for harm.
TAPPED_TO_HELP = "tapped_to_help"


class Aim(NamedTuple):
    """The targets that the board offers, by fighter, and the one chosen."""

    legend: str
    options: Mapping[int, Option[str]]
    target: int


class TurnForm(Form):
    """A turn on the table's one screen, which has no room for asides.

    The board draws its `aim`. `reasons` for greyed choices, and `below`, go under the screen.
    `asking` is the button that asks a player for the defence, which goes beside Play.
    """

    def __init__(self, form: Form, asking: Content = None) -> None:
        super().__init__(form.uid, form.values, {}, form.background, form.pickers)
        self.asking = asking
        self.aim: Aim | None = None
        self.below = Form(form.uid, form.values, {}, form.background, form.pickers)
        self.reasons: list[Content] = []
        self._footnotes = self.reasons


def ask_target(
    form: Form, fight: Fight, action: Action, last: Entry | None, legend: str = ""
) -> int | None:
    """Enemies first. The last target is offered again while they stand.

    Help is offered to an ally instead, and healing to the one who has lost the most.
    """
    actor, kindly = fight.actor, is_helpful(fight.actor, action, fight.rulings)

    def rank(number: int) -> tuple[int, ...]:
        fighter = fight.fighters[number]
        again = last is not None and fighter.name == last.target
        if kindly:
            lost = fighter.max_health - fighter.health if action.heal else 0
            return fighter.side != actor.side, -lost, not again, number != fight.active
        felled = fighter.health == 0 and "risen" not in fighter.conditions
        return number == fight.active, fighter.side == actor.side and not again, felled, not again

    refusals = {n: fight.refusal(cast(Any, evolve(action, target=n))) for n in fight.present}
    if not (legal := [number for number, refusal in refusals.items() if not refusal]):
        return None
    offered = [number for number in refusals if number != fight.active or number in legal]
    unsuited = {str(n) for n in offered if (fight.fighters[n].side == actor.side) != kindly}
    offered.sort(key=lambda number: (str(number) in unsuited, number))
    options = {n: Option(str(n), fight.fighters[n].name, refusals[n]) for n in offered}
    form.pickers.fills["target"] = lambda _tapped: {TAPPED_TO_HELP: str(kindly)}
    # A change of mind must not heal an enemy, nor strike an ally.
    if form.values.get(TAPPED_TO_HELP) == str(not kindly) and form.values.get("target") in unsuited:
        del form.values["target"]
    default, legend = str(min(legal, key=rank)), legend or _("Target")
    if not isinstance(form, TurnForm):
        return int(form.choice("target", legend, list(options.values()), default))
    target = int(form.choice("target", legend, [], default, apart=list(options.values())))
    form.aim = Aim(legend, options, target)
    return target


def submit(
    form: Form,
    label: str,
    press: str,
    value: object = "",
    beside: Content = None,
    default: bool = False,
    disabled: bool = False,
) -> None:
    """The screen's main button, which stays within reach of a thumb. Enter presses a `default`."""
    disabled = disabled or bool(form.errors)
    main = button(label, press, value, "sk-primary", disabled=disabled, data_default=default)
    form.add(tag("div.sk-submit", beside, main, data_key="submit"))


def submit_turn(form: Form, record: Record) -> None:
    """Any form but a `TurnForm` is about an earlier turn, which is being corrected."""
    if not isinstance(form, TurnForm):
        cancel = button(_("Cancel"), "back", style="sk-quiet")
        submit(form, _("See what changes"), "preview", beside=cancel, default=True)
        return
    beside = [button(_("⋯ More"), "more", style="sk-quiet"), form.asking]
    if record.fight.actor.name in creatures_of(record):
        beside.append(button(_("Play the creatures"), "crowd", record.played))
    submit(form, _("Play the turn"), "play", record.played, beside, default=True)


@pressed()
def on_more(table: Context, _value: str) -> None:
    table.panel.focus(".sk-more")
