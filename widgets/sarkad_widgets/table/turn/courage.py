"""A side's courage test."""

from dataclasses import replace

from sarkad import d100, log
from sarkad.core.catalogue import _
from sarkad.log import Entry, Fight
from sarkad.record import Record
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.state import Screen
from sarkad_widgets.table.turn import flow
from sarkad_widgets.table.turn.dice import enter_key, tray
from sarkad_widgets.table.turn.form import TurnForm, submit, submit_turn


def _ask_dice(form: Form, record: Record, fight: d100.Fight, side: str) -> Entry | None:
    faces, typed, dice, members = [], [], record.courage_dice(side), fight.standing(side)
    with tray(form, ["courage"], record.turns) as modifiers:
        for index, member in enumerate(members):
            key = enter_key(index, len(members))
            face = form.die("courage", None, index=index, label=member.name, enterkeyhint=key)
            typed.append(face or 0)
            faces.append(face or dice.roll("courage", fight.id_of(member.name)))
    action = d100.Action("courage", side=side, modifiers=modifiers)
    if form.errors:
        return None
    entry = log.play(fight, action, {"courage": faces})
    return replace(entry, typed={"courage": tuple(typed)}) if any(typed) else entry


def ask_test(form: Form, record: Record, fight: d100.Fight, side: str) -> Entry | None:
    if not isinstance(form, TurnForm):
        entry = _ask_dice(form, record, fight, side)
        submit_turn(form, record)
        return entry
    text = _("“{side}” is outnumbered. If the sides are near, it tests its courage.", side=side)
    form.add(tag("p.sk-question", text, tabindex=-1))
    entry = _ask_dice(form, record, fight, side)
    later = button(_("Not now"), "apart", side)
    submit(form, _("Take the test"), "play", record.played, later, default=True)
    return entry


@pressed()
def on_apart(table: Context, side: str) -> None:
    table.state.apart.append(side)
    flow.on_back(table)


def buttons(fight: Fight) -> Content:
    """For the arbiter to call a test that is not due."""
    return [
        button(_("Courage test for {actor}", actor=side), "courage", side)
        for side in fight.sides
        if isinstance(fight, d100.Fight) and not fight.refusal(d100.Action("courage", side=side))
    ]


@pressed()
def on_courage(table: Context, side: str) -> None:
    table.ask(Screen("courage", side=side))
