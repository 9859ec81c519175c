"""The roster to and from a spreadsheet."""

from collections.abc import Iterator
from typing import NamedTuple

from sarkad.campaign import Campaign
from sarkad.core.bounds import MAX_FIGHTERS, MAX_FILE_BYTES
from sarkad.core.catalogue import _, ngettext
from sarkad.core.errors import MalformedError, at
from sarkad.files.roster import RosterFile, export_csv, export_xlsx, parse_roster
from sarkad.files.roster.grid import Listed
from sarkad.files.roster.lines import too_many_characters
from sarkad.files.roster.updating import Merged, Mode, merge
from sarkad_widgets.kit.controls import button, row, upload
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.roster.listing import Listing

ACCEPTED = ".csv,.tsv,.txt,.xlsx,.xlsm,text/csv,text/comma-separated-values"
_EXPORTS = {"csv": export_csv, "xlsx": export_xlsx}
_MODES: tuple[Mode, ...] = ("replace", "update")


class Imported(NamedTuple):
    before: Campaign
    file: RosterFile
    after: Campaign


class Spreadsheets(Listing):
    _imported: Imported | None = None

    def _files(self, form: Form, any_held: bool) -> None:
        with form.fold(_("Import from a spreadsheet or a post"), "import"):
            form.toggle("update", _("Update the characters who have the same name"))
            form.toggle("replace", _("Replace that game's characters instead of adding to them"))
            form.add(row(upload(_("Choose a CSV or XLSX file"), "file", ACCEPTED, MAX_FILE_BYTES)))
            pasted = form.lines(
                "pasted", _("Or paste cells with their headings, or sheets from a forum")
            )
            form.add(row(button(_("Import this text"), "paste", disabled=not pasted.strip())))
        with form.fold(_("Export, or get a blank template"), "export"):
            exports = [
                button(
                    _("Export as {format}", format=f.upper()), "export", f, disabled=not any_held
                )
                for f in _EXPORTS
            ]
            blanks = [
                button(_("Blank {format} template", format=f.upper()), "template", f)
                for f in _EXPORTS
            ]
            form.add(row(exports), row(blanks))

    def on_file(self, content: bytes) -> None:
        self._import(content)

    def on_paste(self, _value: str) -> None:
        self._import(self.values.get("pasted", ""))
        self.forget("pasted")

    def _import(self, data: bytes | str) -> None:
        with at(_("Nothing was imported")):
            file = parse_roster(data, self.system)
            if not file.sheets:
                raise MalformedError(_("there is no character under the headings."))
            if self.unreadable(file.system):
                self.values["system"] = file.system
            ticked = (mode for mode in _MODES if self.values.get(mode) == "True")
            self._merge_file(self.campaign(file.system), file, next(ticked, "add"))

    def _merge_file(self, held: Campaign, file: RosterFile, mode: Mode) -> None:
        merged = merge(held.characters, file, mode)
        if len(merged.characters) > max(MAX_FIGHTERS, len(held.characters)):
            raise too_many_characters()
        self.enter(held.with_characters(merged.characters, self.today), _("Import"))
        self._imported = Imported(held, file, self.campaign(file.system))
        self.values["system"] = file.system
        self.forget("replace")
        self._tell(_report(file, merged, mode))

    def on_update_namesakes(self, _value: str) -> None:
        """Redo the last import, which has added them beside the old ones."""
        if not (last := self._imported) or last.after != self.campaign(last.file.system):
            raise MalformedError(_("The roster has changed since. Import the file again."))
        self._merge_file(last.before, last.file, "update")

    def _export(self, system: str, extension: str) -> None:
        content = _EXPORTS[extension](self.characters(system), system)
        self.download(file_name(system, extension), content)

    def on_export(self, extension: str) -> None:
        self._export(self.system, extension)

    def on_rescue(self, system: str) -> None:
        self._export(system, "csv")

    def on_template(self, extension: str) -> None:
        content = _EXPORTS[extension]((), self.system)
        self.download(_("template-{game}", game=self.system) + f".{extension}", content)


def file_name(system: str, extension: str) -> str:
    return _("characters-{game}", game=system) + f".{extension}"


def _report(file: RosterFile, merged: Merged, mode: Mode) -> Iterator[Content]:
    added, known, names = merged.added, merged.unchanged, Listed(merged.namesakes)
    lines = []
    if added or not merged.namesakes:
        lines.append(ngettext("{count} character imported.", "{count} characters imported.", added))
    if known:
        lines.append(ngettext("{count} was already there.", "{count} were already there.", known))
    if merged.namesakes and mode == "update":
        lines.append(_("Updated: {names}.", names=names))
    yield note(" ".join(lines))
    if merged.namesakes and mode == "add":
        doubled = note(_("Added beside a character of the same name: {names}.", names=names))
        yield row(doubled, button(_("Update instead"), "update-namesakes"))
    warnings = [str(each) for each in file.warnings]
    if any("initiative" in s or "bound" in s.get("conditions", ()) for s in file.sheets):
        warnings.append(_("Initiative and bonds belong to a fight, and were not kept."))
    if warnings:
        yield tag("ul", [tag("li", each) for each in warnings])
