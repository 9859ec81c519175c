"""The Arena's calculators."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from sarkad import arena, samples
from sarkad.arena.exchanges import Exchange
from sarkad.arena.marks import Criterion, Mark
from sarkad.arena.marks import grade as grade_of
from sarkad.arena.sheet import BOOSTABLE
from sarkad.core.catalogue import N_, _, exact, ngettext
from sarkad.core.errors import MalformedError
from sarkad.core.numbers import MAX_GRADE
from sarkad.data.codec import DAMAGE
from sarkad.data.marks import read_criteria, write_criterion
from sarkad.files.links import LINK
from sarkad.games import ARENA
from sarkad.odds.duels import Posture
from sarkad.text import words
from sarkad.text.marks import in_full
from sarkad.text.sentences import sentence
from sarkad.text.things import Names, listed, used
from sarkad.text.working import reward_line
from sarkad_widgets.calculators.base import Calculator, Result, sheets
from sarkad_widgets.forms import marks as marking
from sarkad_widgets.forms.choices import action_options
from sarkad_widgets.forms.spells import ask_boost, ask_cast
from sarkad_widgets.kit.form import Form, Option

POSTURES: dict[Posture, str] = {
    "none": N_("Neither"),
    "dodging": N_("Dodging"),
    "guarding": N_("On guard"),
}
SPELL_DAMAGE = 20
KINDS = ("attack", "spell")
PAIR = sheets("arena", "attacker", "target")


class _Duel(Calculator):
    GAME = ARENA

    def pair(
        self, form: Form, legends: tuple[str, str], own: list[str], opposed: list[str]
    ) -> tuple[arena.Fighter, arena.Fighter]:
        with form.box("div.sk-pair"):
            with form.group(legends[0], "attacker"):
                first = self.sheet(form, "attacker", samples.ILSE).arena(*own)
            with form.group(legends[1], "target"):
                second = self.sheet(form, "target", samples.OGRE).arena(*opposed)
        if second.name == first.name:
            second = replace(second, name=f"{second.name} (2)")
        return replace(first, side=first.name), replace(second, side=second.name)


class ArenaInitiative(_Duel):
    """Who acts first."""

    TITLE = N_("Initiative")
    FIELDS = PAIR

    def calculate(self, form: Form) -> Result:
        legends = _("Fighter {name}", name=1), _("Fighter {name}", name=2)
        fight, steps = arena.start(self.pair(form, legends, ["speed"], ["speed"]))
        return Result(_("{who} acts first.", who=fight.actor.name), steps)


class ArenaDamage(_Duel):
    """An attack, against a dodge or a guard if there is one, or a damage spell."""

    TITLE = N_("Damage in the Arena")
    FIELDS: ClassVar = {
        "kind": KINDS,
        "posture": POSTURES,
        **dict.fromkeys(("damage", "heal", "spell")),
        **PAIR,
    }

    def calculate(self, form: Form) -> Result:
        kind = form.choice("kind", _("Action"), action_options(KINDS))
        legends, spell = (_("Attacker"), _("Target")), ""
        if kind == "spell":
            caster = self.loaded(form, "attacker", samples.ILSE)
            heals = ask_cast(form.draft(), caster, self.rulings)[1].get("heal")
            keys = (
                [["health"], ["health", "max_health"]] if heals else [["health", "dexterity"]] * 2
            )
            attacker, target = self.pair(form, legends, *keys)
            with form.grid():
                spell, figures = ask_cast(form, attacker, self.rulings, damage=SPELL_DAMAGE)
            cast = arena.Action("spell", **figures)
            if cast.heal:
                healed = target.healing(cast.heal)
                result = Exchange(attacker, replace(target, health=healed.value), (healed,), 0)
            else:
                result = arena.spell(attacker, target, cast.damage, self.rulings)
            switches = [] if cast.heal else ["spell_backlash"]
        else:
            options = [Option(key, _(label)) for key, label in POSTURES.items()]
            posture = form.choice("posture", _("The target is"), options)
            opposed = ["health", "dexterity" if posture == "dodging" else "endurance"]
            attacker, target = self.pair(form, legends, ["health", "strength", "weapon"], opposed)
            target = target if posture == "none" else target.having(posture)
            result = arena.attack(attacker, target, self.rulings)
            switches = ["dodge_backlash"] if posture == "dodging" else []
        names = Names(listed(used(kind, attacker, spell)))
        told = sentence(kind, attacker.name, target.name, "", result.steps, names=names)
        return Result(told, result.steps, result[:2], switches=switches)


class SpellDuration(_Duel):
    """How long a boost or protection spell lasts."""

    TITLE = N_("Spell duration")
    FIELDS: ClassVar = {"spell": None, "stat": BOOSTABLE, "amount": None, **PAIR}

    def calculate(self, form: Form) -> Result:
        legends = _("Caster"), _("Opponent")
        step = arena.duration(*self.pair(form, legends, ["dexterity"], ["dexterity"]))
        headline = ngettext(
            "The spell lasts {count} turn: to the end of {who}'s next turn.",
            "The spell lasts {count} turns, counted on {who}'s turns.",
            step.value,
            who=step.who,
        )
        with form.grid():
            spell = ask_boost(form)
        if spell:
            gain = f"+{spell.amount} {words.word(str(spell.stat))}"
            headline = _("“{spell}” gives {gain}.", spell=spell.name, gain=gain) + " " + headline
        return Result(headline, [step])


class Rewards(Calculator):
    """From a grade, or the marks that make it, to experience and coins."""

    TITLE = N_("Rewards")
    HOUSE_RULES = False
    FIELDS: ClassVar = {"grade": None}

    def calculate(self, form: Form) -> Result:
        criteria = marking.in_force(form, self._linked_criteria())
        is_given = "grade" in self.presets or "grade" in self.values
        if criteria and not marking.ask_direct(form, "direct", is_given):
            return self._from_marks(form, criteria)
        with form.grid():
            grade = form.decimal("grade", _("Grade out of 20"), 14.5, MAX_GRADE)
        reward = arena.reward(grade, self.rulings)
        return Result(reward_line(reward.steps[0]), reward.steps, switches=["grade_boundary"])

    def _linked_criteria(self) -> tuple[Criterion, ...]:
        if self.shared and "criteria" in self.shared.values:
            try:
                return read_criteria(json.loads(self.shared.values["criteria"]))
            except DAMAGE:
                raise MalformedError(LINK.damaged) from None
        return ()

    def _from_marks(self, form: Form, criteria: Sequence[Criterion]) -> Result:
        # The marks open on the example's grade.
        share = exact(form.draft().decimal("grade", "", 15, MAX_GRADE)) / MAX_GRADE
        opening = [Mark(each, float(share * exact(each.out_of))) for each in criteria]
        marks = marking.ask_marks(form, "mark", criteria, opening)
        if missing := len(criteria) - len(marks):
            raise MalformedError(f"{marking.still_to_give(missing)} {_('No grade yet.')}")
        grade = grade_of(marks)
        form.drawn |= {  # for a link
            "criteria": json.dumps([*map(write_criterion, criteria)]),
            "grade": in_full(grade),
        }
        earned = reward_line(arena.reward(grade, self.rulings).steps[0])
        headline = f"{marking.out_of_twenty(grade)}. {earned}"
        return Result(headline, (), more=marking.working(marks), switches=["grade_boundary"])
