"""An Arena character's ledger, on the roster page."""

from collections.abc import Callable
from functools import partialmethod
from typing import Any

from sarkad import arena
from sarkad.campaign import Campaign, Line, gain, ledger_csv, spend
from sarkad.campaign.accounts import savings
from sarkad.campaign.ledger import KINDS
from sarkad.core import bounds, fields
from sarkad.core.catalogue import _, number, signed
from sarkad.log import Fighter
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.dates import day
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.roster.base import RosterBase

OPEN = "ledger"  # holds the id of the character whose ledger is on show
PREFIX = "entry"
LATEST = 50


def open_button(character: Fighter) -> Content:
    if not isinstance(character, arena.Fighter):
        return None
    label = _("Ledger")
    about = f"{label} — {character.name}"
    return button(label, "ledger", character.character, "sk-quiet", aria_label=about)


def _amounts(experience: int, copper: int, write: Callable[[int], str]) -> list[str]:
    return [
        _("{amount} XP", amount=write(experience)),
        _("{amount} copper", amount=write(copper)),
    ]


def _line(line: Line) -> Content:
    kind, amounts = _(KINDS[line.kind]), _amounts(line.experience, line.copper, signed)
    moved = [tag("b", text) for text, amount in zip(amounts, line[3:], strict=True) if amount]
    about = day(line.day.isoformat()), line.label and f" · {kind}"
    return tag("li", tag("span", line.label or kind, " ", tag("small", about)), tag("span", moved))


def _ask_entry(form: Form) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "label": form.text(f"{PREFIX}_label", _("What for"), "", fields.optional_name)
    }
    with form.grid():
        for key, name in (("experience", _("Experience")), ("copper", _("Copper"))):
            entry[key] = form.number(f"{PREFIX}_{key}", name, None, 0, bounds.MAX_SAVINGS)
    return entry


class Ledger(RosterBase):
    @property
    def _books(self) -> Campaign:
        """With a line for any balance that was stored without one."""
        return self.campaign("arena").changing([], self.today)

    def _ledger(self, form: Form) -> bool:
        """Draw the open ledger, if there is one."""
        if (id_ := self.values.get(OPEN, "")) not in self.campaign("arena").by_id:
            return False
        character, lines = self._books.character(id_), self._books.account(id_).lines
        balance = " · ".join(_amounts(*savings(character), number))
        form.add(tag("h3.sk-ledger-of", character.name, tabindex=-1))
        form.add(tag("b.sk-balance", balance, aria_live="polite"))
        entry = _ask_entry(form)
        idle = bool(form.errors) or not (entry["experience"] or entry["copper"])
        spending = button(_("Spend"), "spend", style="sk-primary", disabled=idle)
        form.add(row(spending, button(_("Receive"), "gain", disabled=idle)))
        shown = [_line(line) for line in reversed(lines[-LATEST:])]
        form.add(tag("ol.sk-ledger", shown) if shown else note(_("The ledger is empty.")))
        if len(lines) > LATEST:
            form.add(note(_("The export also holds the earlier lines.")))
        export = button(_("Export all ledgers as CSV"), "export-ledger")
        form.add(row(button(_("Back to the characters"), "close-ledger"), export))
        return True

    def on_ledger(self, id_: str) -> None:
        self.forget(PREFIX)
        self.values[OPEN] = id_
        self.focus(".sk-ledger-of")

    def on_close_ledger(self, _value: str) -> None:
        id_ = self.values.get(OPEN, "")
        self.forget(PREFIX, OPEN)
        self.focus(f"[data-press=ledger][value='{id_}']" if id_.isalnum() else "[data-press=add]")

    def _enter_line(self, enter: Callable[..., Campaign], _value: str) -> None:
        form = Form(self.uid, self.values, self.presets)
        entry = _ask_entry(form)
        # After a double tap, the fields are empty.
        if not form.errors and (entry["experience"] or entry["copper"]):
            after = enter(self._books, id_ := self.values.get(OPEN, ""), self.today, **entry)
            amounts = " · ".join(_amounts(*after.account(id_).lines[-1][3:], signed))
            self.enter(after, _("{place}: {cause}", place=after.character(id_).name, cause=amounts))
            self.forget(PREFIX)
            self.focus(".sk-ledger-of")

    on_spend = partialmethod(_enter_line, spend)
    on_gain = partialmethod(_enter_line, gain)

    def on_export_ledger(self, _value: str) -> None:
        self.download(_("arena-ledger") + ".csv", ledger_csv(self._books))
