"""The roster page: the characters that this browser keeps for calculators and tables."""

from collections.abc import Iterator
from functools import partialmethod
from typing import ClassVar

from sarkad.core.catalogue import N_, _
from sarkad.files.roster.wording import headcount
from sarkad.games import GAMES
from sarkad_widgets import settings
from sarkad_widgets.forms import recovery
from sarkad_widgets.forms.backup import Backups
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert
from sarkad_widgets.roster.cards import card
from sarkad_widgets.roster.editor.editing import Editing
from sarkad_widgets.roster.editor.things import PREFIX
from sarkad_widgets.roster.ledger import Ledger
from sarkad_widgets.roster.spreadsheets import Spreadsheets, file_name


class Roster(Editing, Spreadsheets, Ledger, Backups):
    """Add, edit, import and export characters."""

    FIELDS: ClassVar = {
        "system": GAMES,
        "pasted": None,
        "entry_*": None,
        f"{PREFIX}_*": None,
    }
    TITLE = N_("Your characters")
    # The unreadable roster, once a copy of it has been downloaded.
    rescued: str | None = None

    def reminder(self) -> Content:
        return None if self.proposal or "editing" in self.values else self.undo_line("undo")

    def storage_warning(self) -> Content:
        saves = [
            button(_("Download: {game}", game=_(GAMES[system].name)), "rescue", system)
            for system in self.unsaved_games
        ]
        retry = button(_("Try saving again"), "retry")
        return super().storage_warning(), row(saves, retry)

    def view(self, form: Form) -> None:
        with form.box("div.sk-fields.sk-roster"):
            if self.show_proposal(form) or self._editor(form) or self._ledger(form):
                return
            if len(games := settings.current().games) > 1:
                form.choice("system", _("Game"), [Option(k, _(GAMES[k].name)) for k in games])
            if text := self.unreadable(self.system):
                form.add(self._unreadable(text))
                return
            listed = self._listed()
            form.add(tag("b.sk-roster-count", headcount(len(listed), self.system)))
            form.add(recovery.for_everyone(self.characters(self.system)))
            if listed:
                form.add(tag("ul.sk-cards", [card(*each) for each in listed.items()]))
            form.add(row(button(_("Add a character"), "add", style="sk-primary")))
            self._files(form, bool(listed))
            form.add(self.backup_controls())

    def _unreadable(self, text: str) -> Iterator[Content]:
        yield alert(
            _(
                "The stored roster is damaged, or comes from a newer version of the book. "
                "Download a copy of it before you start a new one."
            )
        )
        yield row(
            button(_("Download a copy"), "copy-unreadable", style="sk-primary"),
            button(_("Erase it and start again"), "erase", disabled=self.rescued != text),
        )

    def _give(self, kind: recovery.Care, id_: str) -> None:
        campaign = self.campaign(self.system)
        ids = campaign.by_id if id_ == recovery.EVERYONE else [id_]
        after, told = recovery.give(campaign, kind, ids, self.today)
        if told:
            self.enter(after, told)
            self._tell(recovery.ruling())

    on_rest = partialmethod(_give, "rest")
    on_repair = partialmethod(_give, "repair")
    on_revive = partialmethod(_give, "revive")

    def on_undo(self, id_: str) -> None:
        self.on_undo_change(id_)

    def on_retry(self, _value: str) -> None:
        self.retry()

    def on_copy_unreadable(self, _value: str) -> None:
        if text := self.unreadable(self.system):
            content = text.encode(errors="backslashreplace")
            self.download(file_name(self.system, "json"), content)
            self.rescued = text

    def on_erase(self, _value: str) -> None:
        if self.rescued and self.rescued == self.unreadable(self.system):
            self.erase(self.system)
