"""Starting a Sarkad fight: initiative and outnumbering."""

from dataclasses import replace

from sarkad import d100, samples
from sarkad.bounds import MAX_FIGHTERS
from sarkad.catalogue import N_, _, signed
from sarkad_widgets.calculators.base import Calculator, Result
from sarkad_widgets.form import Form

MOST_ROWS = 12
INITIATIVE_DICE = (58, 47, 31, 74, 12, 66)
COURAGE_DICE = (39, 28, 45, 33)


class Initiative(Calculator):
    """The order of a fight, fair or ambushed."""

    TITLE = N_("Initiative")

    def calculate(self, form: Form) -> Result:
        with form.grid():
            count = form.number("count", _("Fighters"), 2, 2, MOST_ROWS)
        fighters, dice = list[d100.Fighter](), list[int]()
        for row in range(count):
            default = samples.SARKAD_SAMPLES[min(row, len(samples.SARKAD_SAMPLES) - 1)]
            die = INITIATIVE_DICE[row % len(INITIATIVE_DICE)]
            with form.group(_("Fighter {name}", name=row + 1), f"row{row}"):
                fighter = self.sheet(form, f"fighter{row}", default).sarkad("speed")
                dice.append(form.die("initiative", die, index=row) or die)
                if any(other.name == fighter.name for other in fighters):
                    fighter = replace(fighter, name=f"{fighter.name} ({row + 1})")
                ambushing = form.toggle(f"ambush{row}", _("Lies in ambush"))
            fighters.append(replace(fighter, side="ambush" if ambushing else "other"))
        order = d100.turn_order(fighters, dice, "ambush")
        names = ", ".join(fighters[row].name for row in order)
        steps = [d100.initiative(fighters[row], dice[row]) for row in order]
        return Result(_("The order is {names}.", names=names), steps)


class Outnumbering(Calculator):
    """The smaller side's courage test, and the larger side's bonus if it fails."""

    TITLE = N_("Outnumbering")

    def calculate(self, form: Form) -> Result:
        with form.grid():
            few = form.number("few", _("Smaller side"), 1, 1, MOST_ROWS)
            many = form.number("many", _("Larger side"), max(3, few + 1), few + 1, MAX_FIGHTERS)
        members, dice = [], []
        for row in range(few):
            default = samples.SARKAD_SAMPLES[row % len(samples.SARKAD_SAMPLES)]
            die = COURAGE_DICE[row % len(COURAGE_DICE)]
            with form.group(_("Fighter {name}", name=row + 1), f"row{row}"):
                member = self.sheet(form, f"member{row}", default).sarkad("courage")
                members.append(replace(member, side=_("Smaller side")))
                dice.append(form.die("courage", die, index=row) or die)
        test = d100.courage_test(members, dice)
        if test.passed:
            return Result(_("The smaller side holds firm: the larger gains nothing."), [test])
        melee, ranged = (d100.outnumbering_bonus(kind, many - few) for kind in ("armed", "shot"))
        headline = _(
            "The test fails: the larger side adds {melee} to attack rolls, or {ranged} at range.",
            melee=signed(melee.value),
            ranged=signed(ranged.value),
        )
        return Result(headline, [test])
