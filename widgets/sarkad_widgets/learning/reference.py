"""A game on one printed page, from the rules' data and the table's rulings."""

from sarkad import SWITCHES, Rulings, bounds, tables
from sarkad.catalogue import N_, _
from sarkad.log import SYSTEMS
from sarkad.text import words
from sarkad.text.rulings import RULINGS
from sarkad_widgets import results, stored
from sarkad_widgets.form import Form
from sarkad_widgets.html import Content, tag
from sarkad_widgets.panel import Panel

Sections = dict[str, tables.Table]


def _sections(system: str, rulings: Rulings) -> tuple[Sections, Sections]:
    """Tables by heading. Those in the second group are narrow, and go side by side."""
    if system == "arena":
        return {_("Actions"): tables.arena_actions(rulings), _("Rewards"): tables.rewards()}, {}
    wide = {
        _("Attacks"): tables.attacks(),
        _("Defences"): tables.defences(rulings),
        _("In brief"): tables.sarkad_notes(),
    }
    return wide, {_("Energy"): tables.costs(), _("At 0 health"): tables.zero_health()}


def _section(heading: str, table: tables.Table) -> Content:
    return tag("section", tag("h2", heading), results.table(table.columns, table.rows))


class QuickReference(Panel):
    """The sheet for `sarkad` or `arena`."""

    TITLE = N_("Quick reference")
    WATCHES = (stored.RULINGS,)

    def __init__(self, system: str) -> None:
        self.system = bounds.one_of(system, SYSTEMS)
        super().__init__()

    def title(self) -> str:
        return f"{_(words.SYSTEMS[self.system])} · {super().title()}"

    def tools(self) -> Content:
        return tag("button.sk-button.sk-quiet", _("Print"), type="button", data_print=True)

    def view(self, form: Form) -> None:
        wide, narrow = (
            [_section(*section) for section in each.items()]
            for each in _sections(self.system, self.rulings)
        )
        letter, rulings, choices = self.system[0].upper(), self.rulings, []
        for ruling in (r for r in RULINGS.values() if r.id in SWITCHES and r.rule[0] == letter):
            value = getattr(rulings, ruling.id)
            own = tag("span.sk-badge", _("your table")) if value != SWITCHES[ruling.id][0] else None
            choices.append(
                tag("li", results.rule_link(ruling.rule), " ", _(ruling.options[value]), " ", own)
            )
        chosen = tag("section", tag("h2", _("Your table's rulings")), tag("ul", choices))
        form.add(
            tag(
                "div.sk-sheet",
                wide,
                tag("div.sk-pair", narrow) if narrow else None,
                chosen,
                data_game=self.system,
            )
        )
