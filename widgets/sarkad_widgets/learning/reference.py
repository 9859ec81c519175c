"""A game on one printed page, from the rules' data and the table's rulings."""

from typing import ClassVar

from sarkad import SWITCHES, Rulings, tables
from sarkad.core import bounds
from sarkad.core.catalogue import N_, _
from sarkad.games import GAMES
from sarkad.text.rulings import switches_of
from sarkad_widgets.kit import results
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.panel import Panel
from sarkad_widgets.storage import stored

Sections = dict[str, tables.Table]


def sections(system: str, rulings: Rulings) -> tuple[Sections, Sections]:
    """Tables by heading. Those in the second group are narrow, and go side by side."""
    if system == "arena":
        return {
            _("Actions"): tables.arena_actions(rulings),
            _("Rewards"): tables.rewards(rulings),
        }, {}
    wide = {
        _("Attacks"): tables.attacks(rulings),
        _("Defences"): tables.defences(rulings),
        _("In brief"): tables.sarkad_notes(rulings),
    }
    if rulings.house:
        wide[_("House rules")] = tables.house_rules(rulings)
    return wide, {_("Energy"): tables.costs(rulings), _("At 0 health"): tables.zero_health()}


def _section(heading: str, table: tables.Table) -> Content:
    return tag("section", tag("h2", heading), results.table(table.columns, table.rows))


class QuickReference(Panel):
    """The sheet for `sarkad` or `arena`."""

    FIELDS: ClassVar = {}
    TITLE = N_("Quick reference")
    WATCHES = (stored.RULINGS.prefix,)

    def __init__(self, system: str) -> None:
        self.system = bounds.one_of(system, GAMES)
        self.knows_table = False
        super().__init__()

    def opened(self, unsaved: dict[str, str | None]) -> None:
        super().opened(unsaved)
        # A page is drawn ahead of time with an empty address, and with nobody's storage.
        self.knows_table = self.page != ""

    def title(self) -> str:
        return f"{_(GAMES[self.system].name)} · {super().title()}"

    def tools(self) -> Content:
        return tag("button.sk-button.sk-quiet", _("Print"), type="button", data_print=True)

    def view(self, form: Form) -> None:
        wide, narrow = (
            [_section(*section) for section in each.items()]
            for each in sections(self.system, self.rulings)
        )
        choices = []
        for ruling in switches_of(self.system).values():
            value = getattr(self.rulings, ruling.id)
            own = self.knows_table and value != SWITCHES[ruling.id][0]
            badge = tag("span.sk-badge", _("your table")) if own else None
            link = results.rule_link(ruling.rule)
            choices.append(tag("li", link, " ", _(ruling.options[value]), " ", badge))
        whose = _("Your table's rulings") if self.knows_table else _("The book's rulings")
        chosen = tag("section", tag("h2", whose), tag("ul", choices))
        waiting = _("This sheet follows the book's rulings until your table's have loaded.")
        form.add(
            tag(
                "div.sk-sheet",
                None if self.knows_table else results.note(waiting),
                wide,
                tag("div.sk-pair", narrow) if narrow else None,
                chosen,
                data_game=self.system,
            )
        )
