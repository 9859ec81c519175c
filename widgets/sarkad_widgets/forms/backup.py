"""Backing up the whole campaign and restoring it, from any panel that offers to."""

import json
from collections.abc import Iterator, Mapping

from sarkad.campaign.changes import Change
from sarkad.core.catalogue import N_, _, ngettext
from sarkad.core.errors import at
from sarkad.files.backups import BACKUP, Backup, parse_backup, write_backup
from sarkad_widgets import settings
from sarkad_widgets.forms import preview
from sarkad_widgets.forms.changing import Changing, Proposal, gathered_store, refusal
from sarkad_widgets.kit.controls import button, upload
from sarkad_widgets.kit.dates import day
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.storage import backup, stored
from sarkad_widgets.storage.restore import Restoration

# How much of a backup's fights is checked between two redraws, in characters.
_SLICE = 500_000
_NOT_RESTORED = N_("Nothing was restored")


def _counted(backup: Backup) -> str:
    held = backup.games.values()
    characters = sum(len(each.campaign.characters) for each in held)
    fights = sum(len(each.fights) for each in held)
    encounters = sum(len(each.encounters) for each in held)
    rulings, lessons = len(backup.rulings), len(backup.progress)
    counts = (
        characters and ngettext("{count} character", "{count} characters", characters),
        fights and ngettext("{count} fight", "{count} fights", fights),
        encounters and ngettext("{count} encounter", "{count} encounters", encounters),
        rulings and ngettext("{count} ruling", "{count} rulings", rulings),
        lessons and ngettext("{count} lesson", "{count} lessons", lessons),
    )
    return ", ".join(each for each in counts if each)


def _left_out(names: list[str]) -> Content:
    text = _("Left out, as it cannot be read: {names}.", names=", ".join(names))
    return alert(text) if names else None


def _asides(work: Restoration) -> Content:
    newer = _("Newer here, and left alone: {names}.", names=", ".join(work.outdated))
    return note(newer) if work.outdated else None, _left_out(work.left_out)


class Backups(Changing):
    """A panel that draws `backup_controls`, and watches `stored.BACKUP`."""

    _offered: Backup | None = None
    _restoring: tuple[Restoration, Iterator[tuple[int, int]]] | None = None

    def backup_controls(self) -> Content:
        last = stored.last_backup(self.store)
        when = _("Last backup: {day}.", day=day(last)) if last else _("No backup has been made.")
        actions = (
            button(_("Back up everything"), "backup"),
            upload(_("Restore a backup"), "restore", ".json", BACKUP.most_bytes),
        )
        return tag("div.sk-backup", tag("div.sk-halves", actions), note(when), data_key="backup")

    def unstored(self, store: Mapping[str, str]) -> Changes:
        """Work that the browser would not take, which a backup must not miss."""
        return {}

    def on_backup(self, _value: str) -> None:
        self.gather("backup_gathered")

    def on_backup_gathered(self, content: bytes) -> None:
        gathered = json.loads(content)
        unsaved = gathered["unsaved"] | self.unstored(gathered["store"])
        store = stored.with_changes(gathered["store"], unsaved)
        store = backup.with_gaps_marked(store, gathered["reached"])
        made, left_out = backup.collect(store, self.now)
        things = _counted(made)
        if not things:
            self.announce(note(_("There is nothing to back up yet.")), _left_out(left_out))
            return
        name = _("{game}-backup-{day}.json", game=settings.current().games[0], day=self.today)
        self.download(name, write_backup(made))
        self.merge({stored.BACKUP: made.date})
        self.announce(note(_("Backed up: {things}.", things=things)), _left_out(left_out))

    def on_restore(self, content: bytes) -> None:
        if not self.storage_works:
            raise refusal("storage")
        with at(_(_NOT_RESTORED)):
            self._offered = parse_backup(content)
        self.gather("restore_gathered")

    def on_restore_gathered(self, content: bytes) -> None:
        backup, self._offered = self._offered, None
        if backup:
            with at(_(_NOT_RESTORED)):
                work = Restoration(gathered_store(content), backup)
            self._restoring = work, enumerate(work.fights(), 1)
            self.on_restore_more(str(id(work)))

    def on_restore_more(self, which: str) -> None:
        if not self._restoring or which != str(id(self._restoring[0])):
            return
        (work, fights), size = self._restoring, 0
        total = sum(len(each.fights) for each in work.backup.games.values())
        with at(_(_NOT_RESTORED)):
            for number, checked in fights:
                if (size := size + checked) > _SLICE:
                    text = _("Checking fight {number} of {total}…", number=number, total=total)
                    self.announce(note(text))
                    self.call_back("restore-more", which)
                    return
        self._restoring = None
        self._offer(work)

    def _offer(self, work: Restoration) -> None:
        change = work.change

        def ask(form: Form) -> Change:
            ticked = preview.ask(form, change)
            form.add(_asides(work))
            return ticked

        if change.lines:
            title = _("Restore the backup of {day}?", day=day(work.backup.date))
            noted: Changes = {stored.BACKUP: max(stored.last_backup(work.store), work.backup.date)}
            self.notice = None
            self.propose(Proposal(title, _("Restore"), ask, None, work.store, noted))
            return
        self.announce(note(_("There was nothing new in this backup.")), _asides(work))
        if change.made:
            self.commit_restored(change, work.store)
