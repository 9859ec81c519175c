"""What the players see of each side: one set of choices, for reports and the players' view."""

from sarkad.core import bounds
from sarkad.core.catalogue import N_, _
from sarkad.disclosure import LEVELS, Level, sides_in
from sarkad.record import Record
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, changed
from sarkad_widgets.table.setup import party

PREFIX = "disclose_"
LABELS: dict[Level, str] = {
    "exact": N_("Exact numbers"),
    "rough": N_("Rough state"),
    "nothing": N_("Nothing"),
}


def field(side: str) -> str:
    return PREFIX + party.key(side)


@changed(f"{PREFIX}*")
def _keep(table: Context, name: str) -> None:
    if record := table.open_fight.record:
        level = bounds.one_of(table.values.pop(name), LEVELS)
        levels = {side: level for side in sides_in(record.entries) if field(side) == name}
        table.open_fight.keep(record.showing(levels))


def _ask_levels(form: Form, record: Record, sides: list[str]) -> None:
    options = [Option(level, _(label)) for level, label in LABELS.items()]
    for side in sides:
        form.values[field(side)] = record.disclosure.of(side)
        form.choice(field(side), side, options)


def ask(form: Form, record: Record) -> None:
    """The players' own sides are folded away, since they are seldom hidden."""
    sides, legend = sides_in(record.history), tag("legend", _("What the players see"))
    own = [side for side in sides if side in record.party]
    with form.box("fieldset.sk-group.sk-disclosure", legend, data_key="disclosure"):
        _ask_levels(form, record, [side for side in sides if side not in own])
        shown = all(record.disclosure.of(side) == "exact" for side in own)
        summary = (
            _("Their own sides: exact numbers") if shown else _("Their own sides: some hidden")
        )
        if own:
            with form.fold(summary, "own-sides"):
                _ask_levels(form, record, own)
        if record.secrets.hidden:
            form.add(note(_("Conditions still show, and players can work back from their losses.")))
