"""The report to copy, and the list of saved fights."""

from collections.abc import Mapping

from sarkad import MalformedError, reports
from sarkad.core.bounds import MAX_SAVE_BYTES
from sarkad.core.catalogue import N_, _, ngettext
from sarkad.data import fields
from sarkad.record import Record, Reporting
from sarkad_widgets.kit.controls import button, copy_button, row, upload
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.shelf import Shelf, Spine

SCOPES = {"turn": N_("Last turn"), "round": N_("This round"), "fight": N_("Whole fight")}
FORMATS = {"bbcode": N_("Forum (BBCode)"), "markdown": N_("Discord"), "text": N_("Plain text")}

SETTINGS = ("keep_scope", "keep_format", "keep_hide", "keep_working")


def _fields(reporting: Reporting) -> dict[str, str]:
    shown = reporting._replace(hide=reporting.hide or "")
    return dict(zip(SETTINGS, map(str, shown), strict=True))


def restyled(reporting: Reporting, changes: Mapping[str, object]) -> Reporting:
    """`reporting`, with what these fields now hold."""
    scope, markup, hide, working = (str(changes.get(k, v)) for k, v in _fields(reporting).items())
    return Reporting(
        scope if scope in SCOPES else reporting.scope,
        markup if markup in FORMATS else reporting.format,
        fields.name(hide) if hide else None,
        working == "True",
    )


def _options(labels: dict[str, str]) -> list[Option[str]]:
    return [Option(value, _(label)) for value, label in labels.items()]


def show_report(form: Form, record: Record) -> None:
    form.values |= _fields(record.reporting)
    which = form.choice("keep_scope", _("Report on"), _options(SCOPES))
    markup = form.choice("keep_format", _("Format"), _options(FORMATS))
    # A side that has left, or been renamed, still has numbers in the log.
    changed = (entry for entry in record.history if entry.what in ("start", "override"))
    ever = dict.fromkeys(each.side for entry in changed for each in entry.fight.fighters)
    sides = [Option("", _("Nobody")), *(Option(side, side) for side in ever)]
    hide = form.select("keep_hide", _("Hide the numbers of"), sides)
    working = form.toggle("keep_working", _("With the working"), True)
    entries = reports.scope(record.history, which)
    text = reports.report(entries, markup, working=working, hide=hide or None)
    if len(messages := reports.messages(text, markup)) > 1:
        parts = [Option(str(n), f"{n + 1} / {len(messages)}") for n in range(len(messages))]
        text = messages[int(form.select("part", _("Message"), parts))]
    form.add(
        tag("div.sk-halves", copy_button()),
        tag("textarea", "\n", text, readonly=True, rows=12, aria_label=_("Report")),
        row(button(_("Log as CSV"), "csv")),
        note(_("The CSV hides nothing: it holds every side's numbers.")) if hide else None,
    )


def ask_title(form: Form, shelf: Shelf, record: Record) -> str:
    def read(text: str) -> str:
        title = fields.name(text)
        if title != record.title and shelf.free_title(title, record.id) != title:
            raise MalformedError(_("another saved fight has this name."))
        return title

    return form.text("title", _("Name of the fight"), record.title, read) or record.title


def _spine(spine: Spine, deleting: bool, current: bool) -> Content:
    id_, title, turns = spine
    if deleting:
        actions = [button(_("Delete for good"), "delete", id_), button(_("Cancel"), "deleting")]
    else:
        actions = [
            button(_("Open"), "open", id_, aria_label=_("Open: {title}", title=title)),
            button("✕", "deleting", id_, "sk-quiet", aria_label=_("Delete: {title}", title=title)),
        ]
    length = ngettext("{count} action", "{count} actions", turns)
    about = tag("small", length, [" · ", _("on the table")] if current else None)
    return tag("li", tag("span", tag("b", title), " ", about), row(actions), data_key=id_)


def show_shelf(form: Form, shelf: Shelf, record: Record | None, deleting: str) -> None:
    if record:
        with form.box("div.sk-stack", data_key="current"):
            idle = ask_title(form, shelf, record) == record.title
            rename = button(_("Rename"), "rename", disabled=idle, data_default=True)
            form.add(tag("div.sk-halves", rename, button(_("Download the fight"), "export")))
    new = button(_("New fight"), "new", style="sk-primary")
    form.add(tag("div.sk-halves", new, upload(_("Open a file"), "import", ".json", MAX_SAVE_BYTES)))
    current = record and record.id
    items = [_spine(each, each.id == deleting, each.id == current) for each in shelf.spines()]
    if items:
        form.add(tag("h3", _("In this browser")), tag("ul.sk-shelf", items))
    else:
        form.add(note(_("No fight is saved in this browser yet.")))
