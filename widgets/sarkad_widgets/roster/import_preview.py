"""An import, before it is made: each character as they will be, and what was not read."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from sarkad.campaign import Campaign
from sarkad.campaign.changes import Change, between
from sarkad.campaign.trails import digest
from sarkad.core.bounds import MAX_FIGHTERS
from sarkad.core.catalogue import N_, Message, _, language, ngettext
from sarkad.core.errors import excerpt
from sarkad.core.house import House
from sarkad.files.roster import RosterFile
from sarkad.files.roster.notes import Note
from sarkad.files.roster.updates.matching import Arrival, arrivals
from sarkad.files.roster.wording import encoding_warning, remarks
from sarkad.log import Fighter
from sarkad_widgets import settings
from sarkad_widgets.forms import preview
from sarkad_widgets.forms.differences import sheet_rows
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.roster.cards import whole_sheet

# A roster's fields that start with these are a line's tick, and who a row is said to be.
TICK, WHO = f"{preview.PREFIX}tick_", f"{preview.PREFIX}who_"
REPLACE = f"{preview.PREFIX}replace"
# With more lines than this, they can all be ticked at once.
_FEW = 3
# In characters: the line stays beside its undo.
_MOST_NAMES = 60


class ImportLine(NamedTuple):
    """`key` ends its fields' names, so an answer about one character never serves for another."""

    key: str
    arrival: Arrival
    unread: bool

    @property
    def is_question(self) -> bool:
        return self.arrival.standing == "namesake" or bool(self.arrival.overruled)

    @property
    def is_idle(self) -> bool:
        return self.arrival.sheet == self.arrival.held and not self.is_question


class Import:
    """A file that has been read, and is held against the roster as it is at each drawing."""

    def __init__(self, file: RosterFile, campaign: Campaign) -> None:
        self.file = replace(file, notes=[*file.notes, *_not_kept(file)])
        self._lines: tuple[Campaign, bool, list[ImportLine]] | None = None
        self.lines(campaign, False)  # a row that cannot join its character refuses the file

    def lines(self, campaign: Campaign, whole: bool) -> list[ImportLine]:
        """Kept, since each reckoning gives the newcomers other ids."""
        if not self._lines or self._lines[:2] != (campaign, whole):
            unread = {each.owner for each in self.file.notes if each.unread}
            lines = [
                ImportLine(
                    digest(n, each.standing, each.held and each.held.character), each, n in unread
                )
                for n, each in enumerate(arrivals(campaign, self.file, whole))
            ]
            self._lines = campaign, whole, lines
        return self._lines[2]

    def ask(self, form: Form, campaign: Campaign, today: date) -> Change:
        """Draw the preview, and return the change as the arbiter has answered it."""
        whole = form.draft().toggle(REPLACE, "")
        lines = self.lines(campaign, whole)
        if unread := remarks(self.file, unread=True):
            title = _("These figures were not read, and will not be imported:")
            form.add(alert(tag("b", title), _bullets(unread)))
        if wanting := remarks(self.file, unread=False, wanting=True):
            form.add(alert(_bullets(wanting)))
        if warning := encoding_warning(self.file):
            form.add(note(warning))
        after, left_out = _ask_lines(form, campaign, lines, whole)
        if idle := [each.arrival for each in lines if each.is_idle and not each.unread]:
            title = ngettext(
                "{count} is already up to date", "{count} are already up to date", len(idle)
            )
            with form.fold(title, "import-idle"):
                form.add(
                    tag("ul.sk-cards.sk-outcomes", [tag("li.sk-card", _idle(e)) for e in idle])
                )
        if harmless := remarks(self.file, unread=False):
            title = ngettext("{count} harmless remark", "{count} harmless remarks", len(harmless))
            with form.fold(title, "import-remarks"):
                form.add(_bullets(harmless))
        if campaign.characters:
            form.toggle(REPLACE, _("Replace the whole roster with this file"))
        change = between(campaign, campaign.with_characters(after, today), "")
        if problem := _problem(campaign, after, change):
            form.errors.append(problem)
            form.add(tag("p.sk-import-verdict", problem))
        return change._replace(told=_outcome(change, left_out))


def _not_kept(file: RosterFile) -> Iterator[Note]:
    for n, sheet in enumerate(file.sheets):
        if "initiative" in sheet:
            cause = Message("An initiative of {die} belongs to one fight.", die=sheet["initiative"])
            yield Note(cause, True, n)
        if "bound" in sheet.get("conditions", ()):
            yield Note(Message("Bonds belong to one fight, and are not kept."), False, n)


def _bullets(lines: list[str]) -> Content:
    return tag("ul.sk-remarks", [tag("li", each) for each in lines])


def _problem(campaign: Campaign, after: list[Fighter], change: Change) -> str:
    if (over := len(after) - max(MAX_FIGHTERS, len(campaign.characters))) > 0:
        return _(
            "A roster holds at most {limit} characters. Leave out {count} more.",
            limit=MAX_FIGHTERS,
            count=over,
        )
    return "" if change.made else _("As it stands, this import changes nothing.")


def _outcome(change: Change, left_out: list[str]) -> str:
    def names(was: bool, stays: bool) -> list[str]:
        return [
            e.after.name for e in change.made if (e.before.exists, e.after.exists) == (was, stays)
        ]

    parts = {
        N_("Imported: {names}."): names(False, True),
        N_("Updated from the file: {names}."): names(True, True),
        N_("Deleted: {names}."): names(True, False),
        N_("Left out: {names}."): left_out,
    }
    said = (
        _(text, names=excerpt(", ".join(who), _MOST_NAMES)) for text, who in parts.items() if who
    )
    return " ".join(said)


# ---- The lines


def _ask_lines(
    form: Form, campaign: Campaign, lines: list[ImportLine], whole: bool
) -> tuple[list[Fighter], list[str]]:
    """The roster as it will be, and who is left out. Unread figures come first, then questions."""
    shown = [each for each in lines if each.unread or not each.is_idle]
    form.add(_all_at_once(shown))
    taken: dict[str, Fighter | None] = {}
    after = dict(campaign.by_id)
    with form.box("ul.sk-cards.sk-outcomes"):
        for line in sorted(shown, key=lambda each: (not each.unread, not each.is_question)):
            name = line.arrival.sheet.name
            with form.box("li.sk-card", data_key=line.key, data_character=name):
                taken[line.key] = _ask_line(form, line)
        in_file = set[str]()
        for line in lines:
            if sheet := taken.get(line.key):
                after[sheet.character] = sheet
            if sheet := sheet or line.arrival.held:
                in_file.add(sheet.character)
        for id_, character in campaign.by_id.items():
            if whole and id_ not in in_file and _ask_deletion(form, character):
                del after[id_]
    left_out = [each.arrival.sheet.name for each in shown if not (each.is_idle or taken[each.key])]
    return list(after.values()), left_out


def _all_at_once(lines: list[ImportLine]) -> Content:
    namesakes = sum(each.arrival.standing == "namesake" for each in lines)
    same = _("Update all who have the same name")
    ticks = button(_("Tick all"), "tick-all", "True"), button(_("Untick all"), "tick-all", "False")
    buttons = (
        button(same, "all-the-same") if namesakes > 1 else None,
        ticks if len(lines) - namesakes > _FEW else None,
    )
    return row(buttons) if any(buttons) else None


def _badges(*labels: str | None) -> Content:
    return tag("p.sk-fate", [(tag("span.sk-badge", each), " ") for each in labels if each])


def _ask_line(form: Form, line: ImportLine) -> Fighter | None:
    """The sheet that goes into the roster, if any."""
    arrival = line.arrival
    sheet, held = arrival.sheet, arrival.held
    flag = _("Figures not read") if line.unread else None
    if line.is_idle:
        form.add(_idle(arrival, flag))
        return None
    if arrival.standing == "namesake":
        form.add(tag("b", sheet.name), _badges(_("Same name"), flag))
        question = _("Is this the character of that name in your roster?")
        who, ticked = _ask_who(form, line, question, Option("out", _("Leave out"))), True
    else:
        ticked = form.toggle(TICK + line.key, sheet.name, arrival.standing != "deleted")
        form.add(_badges(_("To update") if held else _("To add"), flag))
        if arrival.standing == "deleted":
            form.add(note(_("You deleted it. Tick it to bring it back.")))
        question = _("The name was edited. Is this still the same character?")
        who = _ask_who(form, line, question) if held and arrival.stranger else "same"
    if who == "other" and arrival.stranger:
        form.add(_shown(None, sheet := arrival.stranger, language(), settings.current().house))
    else:
        sheet = _ask_cells(form, line)
        form.add(_shown(held, sheet, language(), settings.current().house), _left_alone(arrival))
    return sheet if ticked and who != "out" else None


@lru_cache(maxsize=2 * MAX_FIGHTERS)
def _shown(held: Fighter | None, sheet: Fighter, _lang: str, _house: House) -> Content:
    """Kept, since a tick leaves every other line as it was."""
    return preview.listed(sheet_rows(held, sheet)) if held else None, whole_sheet(sheet)


def _ask_who(form: Form, line: ImportLine, question: str, *default: Option[str]) -> str:
    answers = Option("same", _("Yes: update")), Option("other", _("No: add"))
    return form.choice(WHO + line.key, question, (*answers, *default), *(o.value for o in default))


def _ask_cells(form: Form, line: ImportLine) -> Fighter:
    """Ask about the cells that changed both here and in the file."""
    sheet, overruled = line.arrival.sheet, line.arrival.overruled
    if overruled:
        rows = sheet_rows(sheet, overruled)
        here = ", ".join(f"{each.label} {excerpt(each.old)}" for each in rows)
        there = ", ".join(f"{each.label} {excerpt(each.new)}" for each in rows)
        answers = (
            Option("here", _("The roster's"), detail=here),
            Option("file", _("The file's"), detail=there),
        )
        question = _("Changed both in the roster and in the file. Which do you keep?")
        if form.choice(f"{preview.PREFIX}cells_{line.key}", question, answers) == "file":
            sheet = overruled
    return sheet


def _left_alone(arrival: Arrival) -> Content:
    if not arrival.written:
        return None
    cells = [
        _("{column} {value} (was {old})", column=label, value=now, old=then)
        for label, now, then in sheet_rows(arrival.overruled or arrival.sheet, arrival.written)
    ]
    return note(_("Changed since the export, and kept: {cells}.", cells=", ".join(cells)))


def _idle(arrival: Arrival, flag: str | None = None) -> Content:
    sheet, badges = arrival.sheet, _badges(_("No change"), flag)
    return tag("b", sheet.name), badges, _left_alone(arrival), flag and whole_sheet(sheet)


def _ask_deletion(form: Form, character: Fighter) -> bool:
    name = TICK + digest(character.character)
    with form.box("li.sk-card", data_key=name, data_character=character.name):
        ticked = form.toggle(name, character.name, True)
        form.add(_badges(_("To delete")), note(_("Not in the file.")), whole_sheet(character))
    return ticked
