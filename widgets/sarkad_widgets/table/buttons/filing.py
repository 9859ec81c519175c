"""The buttons that name, open, export and delete saved fights."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from sarkad import MalformedError, SarkadError
from sarkad.campaign import outcomes
from sarkad.campaign.changes import Change, Key, edited
from sarkad.core.catalogue import _
from sarkad.files.saves import parse_save
from sarkad.games import GAMES
from sarkad.record import Record
from sarkad.text.exports import log_csv
from sarkad_widgets.forms import preview
from sarkad_widgets.forms.changing import Proposal
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.storage.fights import fight_copy
from sarkad_widgets.storage.restore import fight_edit
from sarkad_widgets.table import state as moves
from sarkad_widgets.table.aftermath import write_back as aftermath
from sarkad_widgets.table.saved import tab as saved
from sarkad_widgets.table.turn import arena_turn

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


def on_rename(table: "Table", _value: str) -> None:
    record = table.keeper.open_record
    title = table.read(lambda form: saved.ask_title(form, table.shelf, record))
    table.keeper.keep(replace(record, title=title))
    table.values.pop("title", None)


def on_open(table: "Table", id_: str) -> None:
    table.keeper.open(id_)
    table.follow(moves.Show("fight"))


def on_import(table: "Table", content: bytes) -> None:
    imported = parse_save(content)
    if (system := imported.fight.SYSTEM) != table.SYSTEM:
        game = _(GAMES[system].name)
        raise SarkadError(_("This fight belongs to the other table: {game}.", game=game))
    imported = replace(imported, title=table.shelf.free_title(imported.title, imported.id))
    edit = fight_edit(table.store, imported, {}, chosen=True)
    # To choose the file of a fight that was deleted is to ask for it.
    edit = edit._replace(ticked=True) if not edit.before.exists else edit
    change = Change(_("“{title}” is taken from its file.", title=edit.name), (edit,))

    def show(record: Record) -> None:
        table.keeper.put(record)
        text = _("“{title}” is open.", title=record.title)
        if record.played > imported.played:
            text = _(
                "“{title}” is open. It had gone further here than in the file.", title=record.title
            )
        table.notice = note(text)
        table.follow(moves.Show("fight"))

    def show_stored() -> None:
        record, played = table.shelf.take(imported.id), imported.played
        undone_here = record.played < played and record.lines[:played] == imported.lines[:played]
        show(replace(record, played=played) if undone_here else record)

    table.keeper.leave()
    if not edit.before.trail:
        show(imported)  # which works without storage too
    elif edit.otherwise and edit.before.exists:
        title = _("This fight is in the browser already")
        table.propose(Proposal(title, _("Open"), lambda f: preview.ask(f, change), show_stored))
    else:
        table.commit(change)
        show_stored()


def _is_unwritten(table: "Table", record: Record) -> bool:
    """Whether it is over, and roster characters have something to get from it."""
    with suppress(MalformedError):  # a roster that cannot be read says so itself
        if record.fight.over and (found := outcomes(table.books.campaign, record)):
            return bool(aftermath.writing(table.books, record, found).made)
    return False


def on_new(table: "Table", _value: str) -> None:
    record = table.record

    def start() -> None:
        table.leaving = record
        table.keeper.close()
        table.follow(moves.Show("fight"))
        table.focus(".sk-tabs")

    def ask(form: Form) -> Change:
        fight = table.keeper.open_record
        if table.GAME.has_grades and arena_turn.ask_grades(form.draft(), fight):
            form.add(alert(_("Some grades are not recorded, and will give no reward.")))
        form.add(note(_("What is ticked is written first. Untick it to leave it out.")))
        return aftermath.ask_writing(form, table.books, fight)

    if record and _is_unwritten(table, record):
        title = _("“{title}” is not written to the roster yet", title=record.title)
        table.propose(Proposal(title, _("Go on to a new fight"), ask, start))
    else:
        start()


def on_deleting(table: "Table", id_: str) -> None:
    table.move(moves.AskToDelete(id_))


def on_delete(table: "Table", id_: str) -> None:
    """An undo takes room. Without any, the arbiter is asked before it goes for good."""
    if table.shelf.key(id_) not in table.store:
        return  # a double tap
    if not table.storage_works:
        on_deleting(table, id_)
        return
    copy = table.shelf.copy(id_)
    with suppress(MalformedError):  # a backup's copy is compared as it is read, not as it is stored
        copy = copy._replace(trail=fight_copy(table.shelf.take(id_), copy.notes).trail)
    edit = edited(Key("fight", table.SYSTEM, id_), copy)
    table.leaving, table.deleting = table.record, id_
    table.commit(Change(_("The fight “{title}” is deleted.", title=copy.name), (edit,)))
    _deleted(table, id_)
    table.focus(".sk-done")


def on_erase(table: "Table", id_: str) -> None:
    table.save({table.shelf.key(id_): None})
    _deleted(table, id_)


def _deleted(table: "Table", id_: str) -> None:
    table.keeper.deleted(id_)
    table.liaison.forget(id_)
    table.follow(moves.AskToDelete(""), moves.Show("saved"))


def on_export(table: "Table", _value: str) -> None:
    table.keeper.export()


def on_csv(table: "Table", _value: str) -> None:
    table.download(table.keeper.file_name(".csv"), log_csv(table.keeper.open_record.history))
