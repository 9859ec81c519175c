"""The end of a fight: what it will change on each roster character, before that is written."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sarkad.campaign import Outcome, outcomes, party
from sarkad.campaign.accounts import digest
from sarkad.campaign.aftermath import is_written, usually_written
from sarkad.campaign.carried import WEAR, carried
from sarkad.core.catalogue import _, number
from sarkad.log import Fighter
from sarkad.record import Record
from sarkad.text import words
from sarkad_widgets.forms.care import thing_name
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import cites, note
from sarkad_widgets.table.bookkeeper import Bookkeeper


class Choice(NamedTuple):
    """The ids to write. `preview` stands for what is on show, so that nothing else is written."""

    ids: list[str]
    preview: str


def _label(key: str) -> str:
    named = {
        "state": _("State"),
        "weapon": _("Weapon in hand"),
        "projectile": _("Projectile in hand"),
        "experience": _("Experience"),
        "copper": _("Copper"),
    }
    return thing_name(key) if key.startswith(WEAR) else named.get(key) or words.label(key)


def _worded(key: str, value: int | str) -> str:
    if isinstance(value, int):
        return _("0, broken") if key.startswith(WEAR) and not value else number(value)
    if key == "state":
        return words.word(value) if value else _("standing")
    return thing_name(value) if value else "—"


def _changes(before: Fighter, after: Fighter) -> Content:
    old = carried(before)
    lines = [
        tag(
            "li",
            tag("span", _label(key)),
            " ",
            tag("span", _worded(key, old[key]), " → ", tag("b", _worded(key, value))),
        )
        for key, value in carried(after).items()
        if value != old[key]
    ]
    return tag("ul.sk-changes", lines) if lines else note(_("The sheet stays as it is."))


def _remarks(outcome: Outcome, ticked: bool) -> Iterator[str]:
    if outcome.guessed:
        yield _("Only the name matches. Tick it if this is your character.")
    elif not ticked:
        yield _("Left out: the sheet stays as it is.")
    elif outcome.before.health and not outcome.after.health and not outcome.before.player:
        yield _("Cannot fight again until healed. Untick a creature that you will use again.")
    if ticked and outcome.written:
        yield _("The fight has changed since it was written. This is only the difference.")
    elif ticked and outcome.moved:
        yield _("The sheet is not the one that entered this fight. Check the result.")


def _ask_one(form: Form, outcome: Outcome, usual: bool) -> bool:
    """Whether to write them."""
    name, id_ = outcome.before.name, outcome.before.character
    with form.box("li.sk-card", data_key=id_, data_character=name):
        if outcome.refusal or not outcome.due:
            done = _("Written to the roster.") if outcome.written else _("Nothing to write.")
            form.add(tag("b", name), note(str(outcome.refusal or done)))
            return False
        ticked = form.toggle(f"write_{id_}", name, usual)
        form.add(_changes(outcome.before, outcome.after) if ticked or outcome.guessed else None)
        form.add([note(each) for each in _remarks(outcome, ticked)])
        return ticked


def ask_choice(form: Form, found: Sequence[Outcome]) -> Choice:
    usual, ids = set(usually_written(found)), []
    with form.box("ul.sk-cards.sk-outcomes"):
        for outcome in found:
            if _ask_one(form, outcome, outcome.before.character in usual):
                ids.append(outcome.before.character)
    return Choice(ids, digest([(carried(each.before), carried(each.after)) for each in found]))


def _take_back() -> Content:
    return button(_("Undo the write-back"), "take-back", style="sk-quiet")


def show(form: Form, books: Bookkeeper, record: Record, ungraded: bool) -> None:
    """Nothing, for a fight with no roster character in it."""
    campaign = books.campaign
    if not (found := outcomes(campaign, record)):
        return
    with form.box("section.sk-stack.sk-aftermath", data_key="aftermath"):
        form.add(tag("h3", _("Your characters after the fight"), tabindex=-1))
        ids, preview = ask_choice(form, found)
        written, held = is_written(campaign, record), ungraded or bool(form.errors)
        if held:
            form.add(note(_("Record the grades first.")))
        label = _("Written ✓") if written and not ids else _("Write to the roster")
        buttons = [button(label, "write-back", preview, "sk-primary", disabled=held or not ids)]
        known = ids or not all(each.guessed for each in found)
        if known and party(campaign, record):
            buttons.append(
                button(_("Next fight with this party"), "next-fight", preview, disabled=held)
            )
        form.add(row(buttons, _take_back() if written else None))
        if ids and len(buttons) > 1:
            form.add(note(_("Going on to the next fight writes these changes too.")))
        form.add(cites(["carry-over"]))


def reminder(books: Bookkeeper, record: Record) -> Content:
    """For a fight that was written back, and then taken up again."""
    if record.fight.over or not books.has_written(record):
        return None
    text = _("The roster holds this fight's earlier ending. The new one will correct it.")
    return note(text), row(_take_back())
