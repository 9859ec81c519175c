"""The roster to and from a spreadsheet."""

from sarkad.core.bounds import MAX_FILE_BYTES
from sarkad.core.catalogue import _, ngettext
from sarkad.core.errors import MalformedError, at
from sarkad.data.sheets import read_fighter
from sarkad.files.roster import export_csv, export_xlsx, parse_roster
from sarkad.games import GAMES
from sarkad_widgets.kit.controls import button, row, upload
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.roster.listing import Listing
from sarkad_widgets.roster.store import newcomers

ACCEPTED = ".csv,.tsv,.txt,.xlsx,.xlsm,text/csv,text/comma-separated-values"
_EXPORTS = {"csv": export_csv, "xlsx": export_xlsx}


class Spreadsheets(Listing):
    def _files(self, form: Form, any_held: bool) -> None:
        with form.fold(_("Import from a spreadsheet"), "import"):
            form.toggle("replace", _("Replace that game's characters instead of adding to them"))
            form.add(row(upload(_("Choose a CSV or XLSX file"), "file", ACCEPTED, MAX_FILE_BYTES)))
            pasted = form.lines("pasted", _("Or paste cells, with their row of headings"))
            form.add(row(button(_("Import these cells"), "paste", disabled=not pasted.strip())))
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
            passing = GAMES[file.system].fight_keys
            sheets = [{k: v for k, v in s.items() if k not in passing} for s in file.sheets]
            offered = [read_fighter(sheet, file.system) for sheet in sheets]
            replacing = self.values.get("replace") == "True"
            held = () if replacing else self.characters(file.system)
            new = newcomers(held, offered)
            self.change(file.system, [*held, *new])
        self.values["system"] = file.system
        self.forget("replace")
        lines = [ngettext("{count} character imported.", "{count} characters imported.", len(new))]
        if known := len(offered) - len(new):
            lines.append(
                ngettext("{count} was already there.", "{count} were already there.", known)
            )
        warnings = [str(each) for each in file.warnings]
        if sheets != file.sheets:
            warnings.append(_("Initiative and conditions belong to a fight, and were not kept."))
        remarks = tag("ul", [tag("li", each) for each in warnings]) if warnings else None
        self._tell(note(" ".join(lines)), remarks)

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
