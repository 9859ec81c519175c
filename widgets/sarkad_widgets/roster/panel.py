"""The roster page: the characters that this browser keeps for calculators and tables."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from sarkad.core.bounds import MAX_FILE_BYTES, MAX_NAME
from sarkad.core.catalogue import N_, _, ngettext
from sarkad.core.errors import MalformedError, at
from sarkad.data.sheets import read_fighter, write_fighter
from sarkad.files.roster import export_csv, export_xlsx, parse_roster
from sarkad.files.roster.writing import figures, headcount, own_row
from sarkad.games import GAMES
from sarkad.log import Fighter
from sarkad_widgets.kit.controls import button, row, upload
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import TICKS
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.roster.form import PREFIX, ask_character, values_of
from sarkad_widgets.roster.store import RosterStore, newcomers

ACCEPTED = ".csv,.tsv,.txt,.xlsx,.xlsm,text/csv,text/comma-separated-values"
NEW = "new"
_EXPORTS = {"csv": export_csv, "xlsx": export_xlsx}
_AT_A_GLANCE = ("health", "energy", "attack", "defence", "strength", "weapon", "endurance", "speed")


class Roster(RosterStore):
    """Add, edit, import and export characters."""

    FIELDS: ClassVar = {"system": GAMES, "pasted": None, "replace": TICKS, f"{PREFIX}_*": None}
    TITLE = N_("Your characters")

    def __init__(self, **presets: object) -> None:
        self.rescued: str | None = None
        super().__init__(**presets)

    @property
    def system(self) -> str:
        chosen = {**self.presets, **self.values}.get("system", "")
        return chosen if chosen in GAMES else "sarkad"

    def _listed(self) -> dict[str, Fighter]:
        """By a key made from the sheet: another tab may move its place in the list."""
        seen: Counter[int] = Counter()
        listed = {}
        for fighter in self.characters(self.system):
            mark = zlib.crc32(json.dumps(write_fighter(fighter)).encode())
            seen[mark] += 1
            listed[f"{mark:08x}-{seen[mark]}"] = fighter
        return listed

    def _one(self, key: str) -> Fighter:
        if fighter := self._listed().get(key):
            return fighter
        raise MalformedError(_("This character has just been changed or deleted."))

    def _put(self, key: str, *fighters: Fighter) -> None:
        """Put `fighters` in the place of `key`, or at the end."""
        places = {k: (each,) for k, each in self._listed().items()} | {key: fighters}
        self.change(self.system, [each for place in places.values() for each in place])

    def _tell(self, *content: Content) -> None:
        """The notices are at the top, which may be far from the button that was pressed."""
        self.notice = tag("div.sk-roster-notice", content, tabindex=-1)
        self.focus(".sk-roster-notice")

    def _explain(self, error: Exception) -> Content:
        self.focus(".sk-roster-notice")
        return tag("div.sk-roster-notice", super()._explain(error), tabindex=-1)

    def tools(self) -> Content:
        idle = "editing" in self.values or not self.can_undo(self.system)
        return button(_("Undo"), "undo", style="sk-quiet", disabled=idle)

    def storage_warning(self) -> Content:
        saves = [
            button(_("Download: {game}", game=_(GAMES[system].name)), "rescue", system)
            for system in self.unsaved
        ]
        retry = button(_("Try saving again"), "retry")
        return super().storage_warning(), row(saves, retry)

    def view(self, form: Form) -> None:
        with form.box("div.sk-fields.sk-roster"):
            if "editing" in self.values:
                self._editor(form)
                return
            form.choice("system", _("Game"), [Option(k, _(g.name)) for k, g in GAMES.items()])
            if text := self.unreadable(self.system):
                form.add(self._unreadable(text))
                return
            listed = self._listed()
            form.add(tag("b.sk-roster-count", headcount(len(listed), self.system)))
            if listed:
                form.add(tag("ul.sk-cards", [_card(*each) for each in listed.items()]))
            form.add(row(button(_("Add a character"), "add", style="sk-primary")))
            self._files(form, bool(listed))

    def _editor(self, form: Form) -> None:
        new = self.values["editing"] == NEW
        title = _("New character") if new else _("Edit the character")
        form.add(tag("b", f"{_(GAMES[self.system].name)} · {title}"))
        ask_character(form, GAMES[self.system], strict=f"{PREFIX}_checked" in self.values)
        form.add(row(button(_("Save"), "keep", style="sk-primary"), button(_("Cancel"), "cancel")))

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

    def on_add(self, _value: str) -> None:
        self._open_editor({"editing": NEW})

    def on_edit(self, key: str) -> None:
        self._open_editor({"editing": key, **values_of(self._one(key))})

    def _open_editor(self, values: dict[str, str]) -> None:
        self.forget(PREFIX)
        self.values |= values
        self.focus(f"[name={PREFIX}_name]")

    def on_cancel(self, _value: str) -> None:
        self.forget(PREFIX, "editing")
        self.focus("[data-press=add]")

    def on_keep(self, _value: str) -> None:
        if (key := self.values.get("editing")) is None:
            return  # a double tap
        self.values[f"{PREFIX}_checked"] = "True"
        form = Form(self.uid, self.values, {})
        sheet = ask_character(form, GAMES[self.system], strict=True)
        if form.errors:
            self.focus("[aria-invalid]")
            return
        fighter = read_fighter(sheet, self.system)
        moved = key != NEW and key not in self._listed()
        self._put(key, fighter)
        self.forget(PREFIX, "editing")
        self._tell(
            note(_("“{name}” is saved.", name=fighter.name)),
            note(_("Another tab had changed or deleted the original, so yours was added."))
            if moved
            else None,
        )

    def on_duplicate(self, key: str) -> None:
        original = self._one(key)
        sheet = write_fighter(original)
        sheet["name"] = _numbered(original.name, {each.name for each in self._listed().values()})
        if original.side == original.name:
            del sheet["side"]
        self._put(key, original, read_fighter(sheet, self.system))
        self.notice = note(_("“{name}” is saved.", name=sheet["name"]))

    def on_delete(self, key: str) -> None:
        name = self._one(key).name
        self._put(key)
        self._tell(row(note(_("“{name}” is deleted.", name=name)), button(_("Undo"), "undo")))

    def on_undo(self, _value: str) -> None:
        if not self.history[self.system]:
            return  # a double tap
        if not self.can_undo(self.system):
            raise MalformedError(_("Another tab has changed the roster since: nothing was undone."))
        self.undo(self.system)
        self._tell(note(_("The last change is undone.")))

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
        self.download(_file_name(system, extension), content)

    def on_export(self, extension: str) -> None:
        self._export(self.system, extension)

    def on_rescue(self, system: str) -> None:
        self._export(system, "csv")

    def on_template(self, extension: str) -> None:
        content = _EXPORTS[extension]((), self.system)
        self.download(_("template-{game}", game=self.system) + f".{extension}", content)

    def on_retry(self, _value: str) -> None:
        self.write({})

    def on_copy_unreadable(self, _value: str) -> None:
        if text := self.unreadable(self.system):
            content = text.encode(errors="backslashreplace")
            self.download(_file_name(self.system, "json"), content)
            self.rescued = text

    def on_erase(self, _value: str) -> None:
        if self.rescued and self.rescued == self.unreadable(self.system):
            self.write({self.system: self.unsaved.get(self.system, ())})


def _file_name(system: str, extension: str) -> str:
    return _("characters-{game}", game=system) + f".{extension}"


def _numbered(name: str, taken: set[str]) -> str:
    """Wolf gives Wolf 2, which gives Wolf 3."""
    stem, _space, last = name.rpartition(" ")
    stem = (stem if stem and last.isdecimal() else name)[: MAX_NAME - 4]
    return next(each for n in range(2, len(taken) + 3) if (each := f"{stem} {n}") not in taken)


def _card(key: str, fighter: Fighter) -> Content:
    sheet = own_row(fighter)
    shown = {column: sheet[column] for column in _AT_A_GLANCE if sheet.get(column)}
    actions = {"edit": _("Edit"), "duplicate": _("Duplicate"), "delete": _("Delete")}
    buttons = [
        button(label, action, key, "sk-quiet", aria_label=f"{label} — {fighter.name}")
        for action, label in actions.items()
    ]
    side = tag("span.sk-badge", sheet["side"]) if "side" in sheet else None
    return tag(
        "li.sk-card",
        tag("div.sk-who", tag("b", fighter.name), " ", side),
        tag("p.sk-note", [(tag("span", each), " ") for each in figures(shown)]),
        row(buttons),
        data_key=key,
    )
