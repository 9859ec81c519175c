"""Correcting an earlier turn: its form as it was played, then what would come of it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sarkad import d100, replay
from sarkad.core.catalogue import _, ngettext
from sarkad.d100.defences import blocking_slot
from sarkad.log import Entry, Fight, Fighter
from sarkad.record import Record
from sarkad.replay import Correction
from sarkad.text import effects, words
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.log.journal import told
from sarkad_widgets.table.state import Screen
from sarkad_widgets.table.turn import flow, playing, tactic
from sarkad_widgets.table.turn.fields import played_fields
from sarkad_widgets.table.turn.form import submit

MOST_LISTED = 8


def _fields(record: Record, place: int) -> dict[str, str]:
    """The turn's fields as it was played, with the dice that were rolled for it too."""
    entry, fight = record.entries[place], record.before(place).fight
    fields = played_fields(fight, replace(entry, typed=entry.faces))
    if (attack := entry.attack) and isinstance(target := fight[entry.target], d100.Fighter):
        fields["block_with"] = blocking_slot(target, attack.block_with)
    return fields


def _ask_turn(
    form: Form, record: Record, place: int, answers: Mapping[str, str] | None
) -> Entry | None:
    """With the tactic off, so that the form shows every choice and asks every question."""
    then, was = tactic.by_hand(record.before(place)), record.entries[place]
    screen = Screen("courage", side=was.actor) if was.what == "courage" else Screen()
    return playing.ask_turn(form, then, screen, answers)


def _outcome(
    form: Form, record: Record, place: int, answers: Mapping[str, str] | None
) -> Correction | None:
    """Once the form has been sent and has nothing left to ask."""
    entry = None if answers is None else _ask_turn(form.draft(), record, place, answers)
    return replay.correct(record, place, entry) if entry else None


def _stop_text(record: Record, stop: replay.Stop) -> str:
    entry = record.entries[stop.place]
    where = _(
        "The replay stops in round {number}, at “{turn}”",
        number=entry.round,
        turn=told(entry).removesuffix("."),
    )
    left_out = ngettext(
        "That entry is left out: play on from there.",
        "{count} entries are left out: play on from there.",
        record.played - stop.place,
    )
    return f"{where}. {stop.reason} {left_out}"


def _condition(fight: Fight, fighter: Fighter, key: str) -> str:
    is_house = key in fight.rulings.house.rows
    return effects.condition(fight, fighter, key) if is_house else words.word(key)


def _states(fight: Fight) -> dict[str, str]:
    return {
        each.name: ", ".join(
            [
                *(f"{words.word(gauge)} {left}" for gauge, (left, _most) in each.gauges.items()),
                *(_condition(fight, each, key) for key in sorted(each.conditions)),
            ]
        )
        for each in fight.fighters
    }


def _differences(old: Fight, new: Fight) -> Iterator[Content]:
    before = _states(old)
    for name, state in _states(new).items():
        if before.get(name) != state:
            yield tag("li", tag("b", name), " ", tag("del", before.get(name)), " → ", state)


def _show_outcome(form: Form, record: Record, place: int, correction: Correction) -> None:
    new, stop = correction
    back = button(_("Back"), "back", style="sk-quiet")
    if new is record:
        form.add(note(_("That is how it was played: nothing would change.")))
        form.add(tag("div.sk-submit", back, data_key="submit"))
        return
    form.add(tag("p.sk-told", told(new.entries[place])))
    if stop:
        form.add(tag("p.sk-stop", _stop_text(record, stop)))
    if later := new.history[place + 1 :]:
        replayed = ngettext(
            "{count} later entry is replayed with its own dice.",
            "{count} later entries are replayed with their own dice.",
            len(later),
        )
        more = tag("li", "…") if len(later) > MOST_LISTED else None
        listed = [tag("li", told(entry)) for entry in later[:MOST_LISTED]]
        with form.fold(replayed, "replayed"):
            form.add(tag("ol.sk-replayed", listed, more))
    if changes := [*_differences(record.fight, new.fight)]:
        form.add(tag("b", _("Where things stand")), tag("ul.sk-replayed", changes))
    submit(form, _("Correct the turn"), "amend", beside=back)


def show(form: Form, record: Record, place: int, answers: Mapping[str, str] | None) -> None:
    was = record.entries[place]
    title = _("Correcting round {number}", number=was.round)
    form.add(tag("h3.sk-question", title, tabindex=-1))
    form.add(note(_("As it was played: {turn}", turn=told(was))))
    if correction := _outcome(form, record, place, answers):
        _show_outcome(form, record, place, correction)
    else:
        _ask_turn(form, record, place, answers)


@pressed()
def on_correct(table: Context, number: str) -> None:
    record, place = table.record, int(number)
    if 0 < place < record.played and replay.correctable(record.entries[place]):
        fields = _fields(record, place)
        table.state.switch(Screen("correct", place=place))
        table.state.tab, table.state.typed["correct"] = "fight", fields
        table.panel.focus(".sk-question")


@pressed("correct")
def on_preview(table: Context, _value: str) -> None:
    table.state.answers = table.state.answers or {}
    table.panel.focus(".sk-question")


@pressed("correct")
def on_amend(table: Context, _value: str) -> None:
    record, state = table.record, table.state
    if correction := _outcome(table.form(), record, state.screen.place, state.answers):
        table.open_fight.keep(correction.record)
        flow.follow(table)
        flow.rest(table)
        stopped = _stop_text(record, correction.stop) if correction.stop else ""
        table.panel.notice = note(" ".join([_("Corrected. Undo takes it back."), stopped]).strip())
