"""The end of a fight: what it will change on each roster character, before that is written."""

from collections.abc import Iterator, Sequence

from sarkad.campaign import Outcome, outcomes, party, take_back, write_back
from sarkad.campaign.aftermath import fight_key, is_written, usually_written
from sarkad.campaign.changes import Change, between
from sarkad.core.catalogue import N_, _
from sarkad.record import Record
from sarkad_widgets.forms import preview
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import cites, note
from sarkad_widgets.table.bookkeeper import Bookkeeper

_HEALED = N_("Rest or repair has since made good some of this fight's harm. That stays.")


def _remarks(outcome: Outcome) -> Iterator[str]:
    if outcome.guessed:
        yield _("Only the name matches. Tick it if this is your character.")
    elif outcome.before.health and not outcome.after.health and not outcome.before.player:
        yield _("Cannot fight again until healed. Untick a creature that you will use again.")
    if outcome.mark and outcome.mark.healed:
        yield _(_HEALED)
    elif outcome.written:
        yield _("The fight has changed since it was written. This is only the difference.")
    elif outcome.moved:
        yield _("The sheet is not the one that entered this fight. Check the result.")


def writing(books: Bookkeeper, record: Record, found: Sequence[Outcome]) -> Change:
    """All that is due, ticked for those who are usually written."""
    due = {each.before.character: each for each in found if each.due and not each.refusal}
    after = write_back(books.campaign, record, books.panel.today, due)
    change = between(
        books.campaign, after, _("“{title}” is written to the roster.", title=record.title)
    )
    usual = set(usually_written(found))
    edits = (
        each._replace(ticked=each.id in usual, remark=" ".join(_remarks(due[each.id])))
        for each in change.edits
    )
    return change._replace(edits=tuple(edits))


def ask_writing(form: Form, books: Bookkeeper, record: Record) -> Change:
    found = outcomes(books.campaign, record)
    change = preview.ask(form, writing(books, record, found), prefix="write_")
    for each in (each for each in found if each.refusal or not each.due):
        done = _("Written to the roster.") if each.written else _("Nothing to write.")
        name = each.before.name
        form.add(
            tag("p.sk-note", tag("b", name), " — ", str(each.refusal or done), data_character=name)
        )
    return change


def ask_taking_back(form: Form, books: Bookkeeper, record: Record) -> Change:
    campaign, told = books.campaign, _("The write-back of “{title}” is undone.", title=record.title)
    change = between(campaign, take_back(campaign, record, books.panel.today), told)
    for edit in change.edits:
        if campaign.account(edit.id).marks[fight_key(record)].healed:
            change = change.marked(edit.id, remark=_(_HEALED))
    return preview.ask(form, change)


def _take_back() -> Content:
    return button(_("Undo the write-back"), "take-back", style="sk-quiet")


def show(form: Form, books: Bookkeeper, record: Record, ungraded: bool) -> None:
    """Nothing, for a fight with no roster character in it."""
    campaign = books.campaign
    if not (found := outcomes(campaign, record)):
        return
    with form.box("section.sk-stack.sk-aftermath", data_key="aftermath"):
        form.add(tag("h3", _("Your characters after the fight"), tabindex=-1))
        change = ask_writing(form, books, record)
        ids, shown = change.made, preview.fingerprint(change)
        written, held = is_written(campaign, record), ungraded or bool(form.errors)
        if held:
            form.add(note(_("Record the grades first.")))
        label = _("Written ✓") if written and not ids else _("Write to the roster")
        buttons = [button(label, "write-back", shown, "sk-primary", disabled=held or not ids)]
        known = ids or not all(each.guessed for each in found)
        if known and party(campaign, record):
            buttons.append(
                button(_("Next fight with this party"), "next-fight", shown, disabled=held)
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
