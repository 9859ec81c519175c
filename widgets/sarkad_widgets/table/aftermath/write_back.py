"""What a fight changes on each roster character: shown, written, and offered before leaving."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sarkad import MalformedError
from sarkad.campaign import Outcome, outcomes, party, take_back, write_back
from sarkad.campaign.aftermath import fight_key, is_written, usually_written
from sarkad.campaign.changes import Change, between
from sarkad.campaign.encounters import joined
from sarkad.core.catalogue import N_, _
from sarkad.core.sides import sides_of
from sarkad.record import Record
from sarkad_widgets.forms import preview
from sarkad_widgets.forms.changing import Proposal, just_changed, refusal
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert, cites, note
from sarkad_widgets.table.aftermath import grades
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.setup.draft import drafted, redraft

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


def _writing(table: Context, found: Sequence[Outcome]) -> Change:
    """All that is due, ticked for those who are usually written."""
    campaign, record = table.campaign, table.record
    due = {each.before.character: each for each in found if each.due and not each.refusal}
    after = write_back(campaign, record, table.panel.today, due)
    change = between(campaign, after, _("“{title}” is written to the roster.", title=record.title))
    usual = set(usually_written(found))
    edits = (
        each._replace(ticked=each.id in usual, remark=" ".join(_remarks(due[each.id])))
        for each in change.edits
    )
    return change._replace(edits=tuple(edits))


def _ask_writing(form: Form, table: Context) -> Change:
    found = outcomes(table.campaign, table.record)
    change = preview.ask(form, _writing(table, found), prefix="write_")
    for each in (each for each in found if each.refusal or not each.due):
        done = _("Written to the roster.") if each.written else _("Nothing to write.")
        name = each.before.name
        form.add(
            tag("p.sk-note", tag("b", name), " — ", str(each.refusal or done), data_character=name)
        )
    return change


def _ask_taking_back(form: Form, table: Context) -> Change:
    campaign, record = table.campaign, table.record
    told = _("The write-back of “{title}” is undone.", title=record.title)
    change = between(campaign, take_back(campaign, record, table.panel.today), told)
    for edit in change.edits:
        if campaign.account(edit.id).marks[fight_key(record)].healed:
            change = change.marked(edit.id, remark=_(_HEALED))
    return preview.ask(form, change)


def _take_back() -> Content:
    return button(_("Undo the write-back"), "take-back", style="sk-quiet")


@pressed()
def on_take_back(table: Context, _value: str) -> None:
    table.panel.propose(
        Proposal(
            _("Undo the write-back of “{title}”?", title=table.record.title),
            _("Undo the write-back"),
            lambda form: _ask_taking_back(form, table),
            lambda: table.panel.focus(".sk-aftermath h3", ".sk-whose"),
        )
    )


def show(form: Form, table: Context, ungraded: bool) -> None:
    """Nothing, for a fight with no roster character in it."""
    campaign, record = table.campaign, table.record
    if not (found := outcomes(campaign, record)):
        return
    with form.box("section.sk-stack.sk-aftermath", data_key="aftermath"):
        form.add(tag("h3", _("Your characters after the fight"), tabindex=-1))
        change = _ask_writing(form, table)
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


def _write(table: Context, shown: str) -> None:
    change = _ask_writing(table.form(), table)
    if not change.made:
        return  # a double tap, or another tab was first
    if preview.fingerprint(change) != shown:
        raise just_changed()
    if not table.panel.storage_works:
        raise refusal("storage")
    table.panel.commit(change)


@pressed("turn")
def on_write_back(table: Context, shown: str) -> None:
    if table.fight.over:
        _write(table, shown)
        table.panel.focus("[data-press=next-fight]", ".sk-aftermath h3")


def _is_written(table: Context, record: Record) -> bool:
    with suppress(MalformedError):
        return is_written(table.campaign, record)
    return False


def reminder(table: Context) -> Content:
    """For a fight that was written back, and then taken up again."""
    if table.fight.over or not _is_written(table, table.record):
        return None
    text = _("The roster holds this fight's earlier ending. The new one will correct it.")
    return note(text), row(_take_back())


def _put_away(table: Context) -> None:
    """The fight comes back if its write-back is refused."""
    record = table.open_fight.record

    def bring_back(_reason: str) -> None:
        if record and not _is_written(table, record):
            table.open_fight.connect(record.id, {})

    table.if_refused = bring_back
    table.open_fight.close()
    table.state.tab = "fight"


@pressed("turn")
def on_next_fight(table: Context, shown: str) -> None:
    if (record := table.record).fight.over:
        _write(table, shown)
        _put_away(table)
        heroes = party(table.campaign, record)
        redraft(table, joined(heroes, drafted(table)), sides_of(heroes) or None)
        table.panel.focus(".sk-entered")


def _is_unwritten(table: Context) -> bool:
    """Whether the fight is over, and roster characters have something to get from it."""
    with suppress(MalformedError):  # a roster that cannot be read says so itself
        if table.fight.over and (found := outcomes(table.campaign, table.record)):
            return bool(_writing(table, found).made)
    return False


@pressed()
def on_new(table: Context, _value: str) -> None:
    def start() -> None:
        _put_away(table)
        table.panel.focus(".sk-tabs")

    def ask(form: Form) -> Change:
        if table.game.has_grades and grades.ask(form.draft(), table.record):
            form.add(alert(_("Some grades are not recorded, and will give no reward.")))
        form.add(note(_("What is ticked is written first. Untick it to leave it out.")))
        return _ask_writing(form, table)

    if table.open_fight.record and _is_unwritten(table):
        title = _("“{title}” is not written to the roster yet", title=table.record.title)
        table.panel.propose(Proposal(title, _("Go on to a new fight"), ask, start))
    else:
        start()
