"""Backing up the whole campaign and restoring it, from any panel that offers to."""

import json
from collections.abc import Iterator, Mapping

from sarkad import SarkadError
from sarkad.core.catalogue import N_, _, ngettext
from sarkad.core.errors import at
from sarkad.files.backups import MAX_BYTES, Backup, parse_backup, write_backup
from sarkad_widgets.kit import backing_up, stored
from sarkad_widgets.kit.away import LOST, UNREACHED
from sarkad_widgets.kit.backing_up import Fate, Restoration, Thing
from sarkad_widgets.kit.controls import button, upload
from sarkad_widgets.kit.dates import day
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.panel import Panel

# How much of a backup's fights is checked between two redraws, in characters.
_SLICE = 500_000
_NOT_RESTORED = N_("Nothing was restored")
_FATES: dict[Fate, str] = {
    "added": N_("Added: {things}."),
    "updated": N_("Carried further by the backup: {things}."),
    "copied": N_("Gone another way here, so kept twice under numbered names: {things}."),
    "kept": N_("Newer or different here, and left alone: {things}."),
}


def _counted(counts: Mapping[Thing, int]) -> str:
    def words(thing: Thing, count: int) -> str:
        return {
            "characters": ngettext("{count} character", "{count} characters", count),
            "fights": ngettext("{count} fight", "{count} fights", count),
            "encounters": ngettext("{count} encounter", "{count} encounters", count),
            "rulings": ngettext("{count} ruling", "{count} rulings", count),
            "lessons": ngettext("{count} lesson", "{count} lessons", count),
        }[thing]

    return ", ".join(words(thing, count) for thing, count in counts.items() if count)


def _left_out(names: list[str]) -> Content:
    text = _("Left out, as it cannot be read: {names}.", names=", ".join(names))
    return alert(text) if names else None


def _account(done: Restoration) -> Content:
    counts = {
        fate: _counted({thing: n for (each, thing), n in done.tally.items() if each == fate})
        for fate in _FATES
    }
    lines = [_(_FATES[fate], things=things) for fate, things in counts.items() if things]
    if not (counts["added"] or counts["updated"] or counts["copied"]):
        lines.insert(0, _("There was nothing new in it."))
    opening = _("The backup of {day} is restored.", day=day(done.backup.date))
    return note(opening, " ", " ".join(lines)), _left_out(done.left_out)


class Backups(Panel):
    """A panel that draws `backup_controls`, and watches `stored.BACKUP`."""

    _offered: Backup | None = None
    _restoring: tuple[Restoration, Iterator[tuple[int, int]]] | None = None

    def backup_controls(self) -> Content:
        last = stored.last_backup(self.store)
        when = _("Last backup: {day}.", day=day(last)) if last else _("No backup has been made.")
        actions = (
            button(_("Back up everything"), "backup"),
            upload(_("Restore a backup"), "restore", ".json", MAX_BYTES),
        )
        return tag("div.sk-backup", tag("div.sk-halves", actions), note(when), data_key="backup")

    def unstored(self, store: Mapping[str, str]) -> Changes:
        """Work that the browser would not take, which a backup must not miss."""
        return {}

    def _announce(self, *content: Content) -> None:
        self.notice = tag("div.sk-backup-notice", content, tabindex=-1)
        self.focus(".sk-backup-notice")

    def _gather(self, then: str) -> None:
        self.effects.append({"gather": backing_up.PREFIXES, "name": then})

    def on_backup(self, _value: str) -> None:
        self._gather("backup_gathered")

    def on_backup_gathered(self, content: bytes) -> None:
        gathered = json.loads(content)
        latest = gathered["store"] | gathered["unsaved"] | self.unstored(gathered["store"])
        store = _whole({k: v for k, v in latest.items() if v is not None}, gathered["reached"])
        backup, left_out = backing_up.collect(store, self.now)
        held = backup.games.values()
        things = _counted(
            {
                "characters": sum(len(each.campaign.characters) for each in held),
                "fights": sum(len(each.fights) for each in held),
                "encounters": sum(len(each.encounters) for each in held),
                "rulings": len(backup.rulings),
                "lessons": len(backup.progress),
            }
        )
        if not things:
            self._announce(note(_("There is nothing to back up yet.")), _left_out(left_out))
            return
        self.download(_("sarkad-backup-{day}.json", day=self.today), write_backup(backup))
        noted: Changes = {stored.BACKUP: backup.date}
        self.effects.append({"merge": noted, "expect": {}, "fights": {}, "name": ""})
        self._announce(note(_("Backed up: {things}.", things=things)), _left_out(left_out))

    def on_restore(self, content: bytes) -> None:
        with at(_(_NOT_RESTORED)):
            self._offered = parse_backup(content)
        self._gather("restore_gathered")

    def on_restore_gathered(self, content: bytes) -> None:
        backup, self._offered = self._offered, None
        if backup:
            gathered = json.loads(content)
            with at(_(_NOT_RESTORED)):
                store = _whole(gathered["store"], gathered["reached"])
                work = Restoration(store, backup, self.today)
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
                    self._announce(note(text))
                    self.call_back("restore-more", which)
                    return
        self.effects.append(
            {
                "merge": work.changes,
                "expect": work.expect,
                "fights": work.put_away,
                "name": "restored",
            }
        )

    def on_restored(self, failure: str) -> None:
        restoring, self._restoring = self._restoring, None
        with at(_(_NOT_RESTORED)):
            if failure == "conflict":
                raise SarkadError(_("the campaign changed in the meantime. Choose the file again."))
            if failure:
                raise SarkadError(_("this browser's storage is full or blocked."))
        if restoring:
            self._announce(_account(restoring[0]))


def _whole(store: Mapping[str, str], reached: bool) -> dict[str, str]:
    return backing_up.with_gaps_marked(store, LOST if reached else UNREACHED)
