"""Starting a Sarkad fight: initiative and outnumbering."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from sarkad import Check, d100, samples
from sarkad.core.bounds import MAX_FIGHTERS
from sarkad.core.catalogue import N_, _, signed
from sarkad.core.fight import unique_name
from sarkad.core.steps import D100
from sarkad.odds.explore import group_chance
from sarkad.text.chances import percent
from sarkad_widgets.calculators.base import Calculator, Result, dice, sheets
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.presets import TICKS
from sarkad_widgets.kit.results import note

MOST_ROWS = 12
INITIATIVE_DICE = (58, 47, 31, 74, 12, 66)
COURAGE_DICE = (39, 28, 45, 33)


def _to_go_first(fighters: list[d100.Fighter], dice: list[int], row: int) -> str:
    def leads(die: int) -> bool:
        return d100.turn_order(fighters, [*dice[:row], die, *dice[row + 1 :]], "ambush")[0] == row

    die = 1 + bisect_left(range(1, D100 + 1), True, key=leads)
    chance = percent(Check("S2", "initiative", "", (), die).chance)
    if die > D100:
        return _("Cannot go first against these dice ({chance})", chance=chance)
    return _("Goes first with {die} or more, against these dice ({chance})", die=die, chance=chance)


class _Rows(Calculator):
    HOUSE_RULES = False

    def row_default(self, sample: d100.Fighter, row: int, count: str, least: int) -> d100.Fighter:
        """The example keeps its cast. A row that the reader adds, with `count`, is the world's."""
        opening = Form(self.uid, self._example, self.presets).draft().number(count, "", least)
        return sample if row < opening else self.cast(self.GAME).instead_of(sample, row - opening)


class Initiative(_Rows):
    """The order of a fight, fair or ambushed."""

    TITLE = N_("Initiative")
    FIELDS: ClassVar = {
        "count": None,
        **sheets("sarkad", *(f"fighter{row}" for row in range(MOST_ROWS))),
        **dice(*(f"initiative-{row}" for row in range(MOST_ROWS))),
        **{f"ambush{row}": TICKS for row in range(MOST_ROWS)},
    }

    def _ask(self, form: Form, hints: Sequence[str]) -> tuple[list[d100.Fighter], list[int]]:
        with form.grid():
            count = form.number("count", _("Fighters"), 2, 2, MOST_ROWS)
        fighters, dice = list[d100.Fighter](), list[int]()
        for row in range(count):
            sample = samples.SARKAD_SAMPLES[min(row, len(samples.SARKAD_SAMPLES) - 1)]
            default = self.row_default(sample, row, "count", 2)
            die = INITIATIVE_DICE[row % len(INITIATIVE_DICE)]
            with form.group(_("Fighter {name}", name=row + 1), f"row{row}"):
                fighter = self.sheet(form, f"fighter{row}", default).sarkad("speed")
                dice.append(form.die("initiative", die, index=row, hint=hints[row]) or die)
                ambushing = form.toggle(f"ambush{row}", _("Lies in ambush"))
            name = unique_name(fighter.name, [other.name for other in fighters])
            fighters.append(replace(fighter, name=name, side="ambush" if ambushing else "other"))
        return fighters, dice

    def calculate(self, form: Form) -> Result:
        # What each die needs depends on all the others, so they are read before they are drawn.
        fighters, dice = self._ask(form.draft(), [""] * MOST_ROWS)
        self._ask(form, [_to_go_first(fighters, dice, row) for row in range(len(dice))])
        order = d100.turn_order(fighters, dice, "ambush")
        names = ", ".join(fighters[row].name for row in order)
        steps = [d100.initiative(fighters[row], dice[row]) for row in order]
        return Result(_("The order is {names}.", names=names), steps)


class Outnumbering(_Rows):
    """The smaller side's courage test, and the larger side's bonus if it fails."""

    TITLE = N_("Outnumbering")
    FIELDS: ClassVar = {
        **dict.fromkeys(("few", "many")),
        **sheets("sarkad", *(f"member{row}" for row in range(MOST_ROWS))),
        **dice(*(f"courage-{row}" for row in range(MOST_ROWS))),
    }

    def calculate(self, form: Form) -> Result:
        with form.grid():
            few = form.number("few", _("Smaller side"), 1, 1, MOST_ROWS)
            many = form.number("many", _("Larger side"), max(3, few + 1), few + 1, MAX_FIGHTERS)
        members, dice = [], []
        for row in range(few):
            sample = samples.SARKAD_SAMPLES[row % len(samples.SARKAD_SAMPLES)]
            default = self.row_default(sample, row, "few", 1)
            die = COURAGE_DICE[row % len(COURAGE_DICE)]
            with form.group(_("Fighter {name}", name=row + 1), f"row{row}"):
                member = self.sheet(form, f"member{row}", default).sarkad("courage")
                members.append(replace(member, side=_("Smaller side")))
                dice.append(form.die("courage", die, index=row) or die)
        test = d100.courage_test(members, dice, rulings=self.rulings)
        needed = (test.threshold or 0) - test.value + sum(dice)
        chance = percent(group_chance(few, needed))
        odds = _(
            "The dice must add up to {die} or more ({chance}).", die=max(few, needed), chance=chance
        )
        form.add(note(odds))
        if test.passed:
            return Result(_("The smaller side holds firm: the larger gains nothing."), [test])
        melee, ranged = (
            d100.outnumbering_bonus(kind, many - few, self.rulings) for kind in ("armed", "shot")
        )
        headline = _(
            "The test fails: the larger side adds {melee} to attack rolls, or {ranged} at range.",
            melee=signed(melee.value),
            ranged=signed(ranged.value),
        )
        return Result(headline, [test])
