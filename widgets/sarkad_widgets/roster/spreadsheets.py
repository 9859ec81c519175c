"""The roster to and from a spreadsheet."""

from sarkad.campaign.changes import Change
from sarkad.core.bounds import MAX_FILE_BYTES
from sarkad.core.catalogue import N_, _
from sarkad.core.errors import MalformedError, at
from sarkad.files.roster import export_csv, export_xlsx, parse_roster
from sarkad.files.roster.wording import headcount
from sarkad_widgets import settings
from sarkad_widgets.forms.changing import Proposal
from sarkad_widgets.kit.controls import button, row, upload
from sarkad_widgets.kit.form import Form
from sarkad_widgets.roster.base import RosterBase
from sarkad_widgets.roster.import_preview import TICK, WHO, Import

ACCEPTED = ".csv,.tsv,.txt,.xlsx,.xlsm,.ods,text/csv,text/comma-separated-values"
_EXPORTS = {"csv": export_csv, "xlsx": export_xlsx}


class Spreadsheets(RosterBase):
    def _files(self, form: Form, any_held: bool) -> None:
        with form.fold(_("Import from a spreadsheet or a post"), "import", "pasted" in self.values):
            choose = upload(_("Choose a CSV, XLSX or ODS file"), "file", ACCEPTED, MAX_FILE_BYTES)
            form.add(row(choose))
            pasted = form.lines(
                "pasted", _("Or paste cells with their headings, or sheets from a forum")
            )
            form.add(row(button(_("Preview this text"), "paste", disabled=not pasted.strip())))
        with form.fold(_("Export, or get a blank template"), "export"):
            for press, label, is_idle in (
                ("export", N_("Export as {format}"), not any_held),
                ("template", N_("Blank {format} template"), False),
            ):
                names = {each: _(label, format=each.upper()) for each in _EXPORTS}
                form.add(row([button(names[e], press, e, disabled=is_idle) for e in names]))

    def on_paste(self, _value: str) -> None:
        self.on_file(self.values.get("pasted", ""))

    def on_file(self, data: bytes | str) -> None:
        with at(_("Nothing was imported")):
            book = settings.current()
            file = parse_roster(
                data, self.system, world=book.world, games=book.games, house=book.house
            )
            if not file.sheets:
                raise MalformedError(_("there is no character under the headings."))
            offered = Import(file, self.campaign(file.system))
        if self.unreadable(file.system):
            self.values["system"] = file.system
        self._check_readable(file.system)

        def ask(form: Form) -> Change:
            self._check_readable(file.system)
            return offered.ask(form, self.campaign(file.system), self.today)

        def then() -> None:
            self.values["system"] = file.system
            if isinstance(data, str):
                self.forget("pasted")

        title = _("To import — {count}", count=headcount(len(file.sheets), file.system))
        self.propose(Proposal(title, _("Import"), ask, then))

    def _answer_all(self, prefix: str, old: tuple[str, ...], new: str) -> None:
        if self.proposal:
            self.proposal.ask(form := Form(self.uid, self.values, self.presets))
            asked = (name for name, value in form.drawn.items() if value in old)
            self.values |= {name: new for name in asked if name.startswith(prefix)}

    def on_tick_all(self, ticked: str) -> None:
        self._answer_all(TICK, ("True", "False"), ticked)

    def on_all_the_same(self, _value: str) -> None:
        self._answer_all(WHO, ("out",), "same")

    def _export(self, system: str, extension: str) -> None:
        content = _EXPORTS[extension](self.characters(system), system)
        self.download(file_name(system, extension), content)

    def on_export(self, extension: str) -> None:
        self._export(self.system, extension)

    def on_rescue(self, system: str) -> None:
        self._export(system, "csv")

    def on_template(self, extension: str) -> None:
        content = _EXPORTS[extension]((), self.system, house=settings.current().house)
        self.download(_("template-{game}", game=self.system) + f".{extension}", content)


def file_name(system: str, extension: str) -> str:
    return _("characters-{game}", game=system) + f".{extension}"
