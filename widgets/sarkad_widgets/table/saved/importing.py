"""Opening a fight from its file, which the browser may hold another copy of."""

from dataclasses import replace

from sarkad import SarkadError
from sarkad.campaign.changes import Change
from sarkad.core.bounds import MAX_SAVE_BYTES
from sarkad.core.catalogue import _
from sarkad.files.saves import parse_save
from sarkad.games import GAMES
from sarkad.record import Record
from sarkad_widgets import settings
from sarkad_widgets.forms import preview
from sarkad_widgets.forms.changing import Proposal
from sarkad_widgets.kit.controls import upload
from sarkad_widgets.kit.html import Content
from sarkad_widgets.kit.results import note
from sarkad_widgets.storage.restore import fight_edit
from sarkad_widgets.table.context import Context, pressed


def offer() -> Content:
    return upload(_("Open a file"), "import", ".json", MAX_SAVE_BYTES)


@pressed()
def on_import(table: Context, content: bytes) -> None:
    panel, open_fight, imported = table.panel, table.open_fight, parse_save(content)
    if (system := imported.fight.SYSTEM) not in settings.current().games:
        raise SarkadError(_("This fight is of a game that this book does not play."))
    if system != table.game.key:
        game = _(GAMES[system].name)
        raise SarkadError(_("This fight belongs to the other table: {game}.", game=game))
    imported = replace(imported, title=open_fight.saved.free_title(imported.title, imported.id))
    edit = fight_edit(panel.store, imported, {}, chosen=True)
    # To choose the file of a fight that was deleted is to ask for it.
    edit = edit._replace(ticked=True) if not edit.before.exists else edit
    change = Change(_("“{title}” is taken from its file.", title=edit.name), (edit,))

    def show(record: Record) -> None:
        open_fight.put(record)
        text = _("“{title}” is open.", title=record.title)
        if record.played > imported.played:
            text = _(
                "“{title}” is open. It had gone further here than in the file.", title=record.title
            )
        panel.notice, table.state.tab = note(text), "fight"

    def show_stored() -> None:
        record, played = open_fight.saved.take(imported.id), imported.played
        undone_here = record.played < played and record.lines[:played] == imported.lines[:played]
        show(replace(record, played=played) if undone_here else record)

    open_fight.leave()
    if not edit.before.trail:
        show(imported)  # which works without storage too
    elif edit.otherwise and edit.before.exists:
        title = _("This fight is in the browser already")
        panel.propose(Proposal(title, _("Open"), lambda f: preview.ask(f, change), show_stored))
    else:
        panel.commit(change)
        show_stored()
