"""Choosing two sides from the roster, for either game's match-up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import Any, TypeVar

from sarkad import Rulings, arena, d100, samples
from sarkad.core.bounds import MAX_OWNED
from sarkad.core.catalogue import _
from sarkad.core.fight import free_names
from sarkad.core.frozen import evolve
from sarkad.d100.actions import SPELL_FIGURES
from sarkad.games import Fighter
from sarkad.odds.means import OWN_MEANS
from sarkad.odds.tactics import STYLES
from sarkad.text.things import effects
from sarkad_widgets.calculators.base import Calculator
from sarkad_widgets.forms import best_play, offers
from sarkad_widgets.forms.sheet_form import GEAR, SheetForm
from sarkad_widgets.forms.spells import ask_cast
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, K
from sarkad_widgets.kit.presets import Words

F = TypeVar("F", d100.Fighter, arena.Fighter)

MOST_ROWS = 6
MOST_CLONES = 15
SIDES = ("a", "b")
_ROWS = [f"{side}{place}" for side in SIDES for place in range(MOST_ROWS)]
_ROW_PARTS = (
    "sheet",
    "count",
    "shown",
    "spell",
    *SPELL_FIGURES,
    "gear",
    *(f"draw_{kind}" for kind in GEAR),
)
ROW_FIELDS: dict[str, Words] = {f"{row}_{part}": None for row in _ROWS for part in _ROW_PARTS}


def _cloned(fighter: F, count: int, taken: set[str]) -> Iterator[F]:
    """Unchecked, as 180 are made at each drawing."""
    for name in islice(free_names(fighter.name, taken), count):
        yield evolve(fighter, name=name)


def first_clones(fighters: Sequence[F]) -> list[F]:
    """Clones stand in a row, and differ in name alone."""
    return [next(alike) for _sheet, alike in groupby(fighters, lambda f: {**vars(f), "name": ""})]


def _ask_spell(form: Form, prefix: str, caster: Any, rulings: Rulings) -> list[Any]:
    """The one spell that `caster` is to cast, if any, and their others that do no damage."""
    name, figures = ask_cast(form, caster, rulings, f"{prefix}_", other=False)
    spells = {
        each.name: each
        for each in caster.spells
        if each.name == name or (effects(each) and not each.damage)
    }
    if any(figures.values()):
        spell = arena.Spell if isinstance(caster, arena.Fighter) else d100.Spell
        spells[name] = spell(name, **figures)
    return [*spells.values()][-MAX_OWNED:]


def _as_handed(form: Form, prefix: str, fighter: F) -> F:
    """With no spare for what the reader has put in their hand, or they would change back."""
    handed = [slot for slot in fighter.DRAWN if form.values.get(f"{prefix}_draw_{slot}")]
    no_spares: dict[str, Any] = {f"spare_{slot}s": () for slot in handed}
    return evolve(fighter, **no_spares)


class TwoSides(Calculator):
    def side_names(self) -> dict[str, str]:
        return {"a": _("Side A"), "b": _("Side B")}

    def ask_members(self, form: Form, side: str, default: F, others: list[F]) -> list[F]:
        members: list[F] = []
        default = self.cast(self.GAME).instead_of(default, SIDES.index(side))
        count = 1 + sum(form.flag(f"{side}{n}_shown") for n in range(1, MOST_ROWS))
        for place in range(count):
            with form.box("div.sk-grid", data_key=place):
                sheet = self.sheet(form, f"{side}{place}", default)
                sheet.pick()
                clones = form.number(f"{side}{place}_count", _("How many"), 1, 1, MOST_CLONES)
                chosen: Any = self._armed(form, sheet)
                if form.values.get(f"{side}_tactic", OWN_MEANS) in STYLES:
                    chosen = _as_handed(form, sheet.prefix, chosen)
                    if isinstance(sheet.loaded, arena.Fighter) and best_play.is_ilse(sheet.loaded):
                        chosen = replace(chosen, spells=samples.ILSE_SPELLS)
                if form.values.get(f"{side}_tactic") == "spell":
                    spells = _ask_spell(form, sheet.prefix, chosen, self.rulings)
                    chosen = replace(chosen, spells=spells)
                assert isinstance(chosen, type(default))
                chosen = replace(chosen, side=self.side_names()[side])
                members += _cloned(chosen, clones, {each.name for each in [*others, *members]})
        more = button(
            _("+ Character"), "more", f"{side}{count}", "sk-quiet", disabled=count == MOST_ROWS
        )
        fewer = (
            button(_("− Character"), "fewer", f"{side}{count - 1}", "sk-quiet")
            if count > 1
            else None
        )
        form.add(row(more, fewer))
        return members

    def _armed(self, form: Form, sheet: SheetForm) -> Fighter:
        """Every piece of gear counts in a fight, so the world's wait until they are asked for."""
        prefix, fighter = sheet.prefix, sheet.loaded
        taken = any(form.values.get(f"{prefix}_draw_{kind}") for kind in GEAR)
        asked = form.flag(f"{prefix}_gear") or taken
        if asked or not any(offers.things(self.GAME, kind) for kind in GEAR):
            for kind in GEAR:
                sheet.offer(kind)
            return sheet.armed(fighter.DRAWN)
        fighter = sheet.armed(slot for slot in fighter.DRAWN if fighter.spares(slot))
        label = f"{_('Equipment…')} — {fighter.name}"
        form.add(button(_("Equipment…"), "gear", prefix, aria_label=label))
        return fighter

    def on_gear(self, prefix: str) -> None:
        self.values[f"{prefix}_gear"] = "yes"
        self.focus(f"select[name^={prefix}_draw_]")

    def offered(self, form: Form, side: str, tactics: Iterable[K], everyone: list[F]) -> list[K]:
        """Casting is offered once someone on that side knows a spell, or the world has one."""
        casts = (
            form.values.get(f"{side}_tactic") == "spell"
            or offers.things(self.GAME, "spell", "damage")
            or any(each.spells for each in everyone if each.side == self.side_names()[side])
        )
        return [each for each in tactics if casts or each != "spell"]

    def _show_rows(self, side: str, count: int) -> None:
        for place in range(1, MOST_ROWS):
            self.values[f"{side}{place}_shown"] = "yes" if place < count else ""

    def on_more(self, place: str) -> None:
        self._show_rows(place[0], int(place[1:]) + 1)

    def on_fewer(self, place: str) -> None:
        for part in _ROW_PARTS:
            self.values.pop(f"{place}_{part}", None)
        self._show_rows(place[0], int(place[1:]))
