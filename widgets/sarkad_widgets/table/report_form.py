"""The report to copy."""

from collections.abc import Mapping

from sarkad import reports
from sarkad.core.catalogue import N_, _
from sarkad.data import fields
from sarkad.record import Record, Reporting
from sarkad_widgets.kit.controls import button, copy_button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import note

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
