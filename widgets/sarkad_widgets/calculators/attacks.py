"""Sarkad's damage and location caps."""

from dataclasses import replace
from itertools import groupby
from typing import ClassVar, NamedTuple

from sarkad import Check, Dice, Rulings, Step, d100, samples
from sarkad.core.catalogue import N_, _
from sarkad.core.frozen import evolve
from sarkad.d100.actions import SPELL_FIGURES
from sarkad.d100.attacks import damage_reads, roll_reads
from sarkad.d100.blows import Blow
from sarkad.d100.conditions import effect_reads
from sarkad.d100.defences import screen_reads
from sarkad.d100.exchanges import check_exchange
from sarkad.d100.legality import equipment_reads
from sarkad.d100.locations import floor_reads
from sarkad.d100.reads import Reads
from sarkad.d100.turns import Turn
from sarkad.d100.verdicts import Throw
from sarkad.log import Fighter
from sarkad.text import words
from sarkad.text.working import head
from sarkad_widgets.calculators.base import Calculator, FormDice, Result, dice, sheets
from sarkad_widgets.forms.choices import BookWords, action_options, ask_aim
from sarkad_widgets.forms.spells import ask_cast
from sarkad_widgets.kit import results
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import Fields

SPELL_DAMAGE = 15
DISTANCES = {"bow": 35, "missile": 10}  # by what the attack needs
ATTACK_FIELDS: Fields = {
    "kind": BookWords(lambda rulings: rulings.attacks),
    "location": d100.LOCATIONS,
    **dict.fromkeys(("distance", "spell", *SPELL_FIGURES)),
    **sheets("sarkad", "attacker", "target"),
}
# What a turn makes of an impact before anyone loses anything.
_LIMITS = ("floor", "cap", "at-floor", "floor-lifted", "healed")
# What a knock-down or a hit to a limb does is for the full exchange to show.
_ORIGINAL_EFFECTS = ("S13", "S15", "S16")


def ask_attack(
    form: Form, rulings: Rulings, rolled: bool = True, caster: Fighter = samples.AUDE
) -> d100.Action:
    """A spell comes with all its figures, so cast it `unlearned`."""
    kind = form.choice("kind", _("Attack"), action_options(rulings.attacks), "armed")
    attack = rulings.attack(kind)
    if attack.is_spell:
        with form.grid():
            spell, figures = ask_cast(form, caster, rulings, damage=SPELL_DAMAGE)
        return d100.Action(kind, spell=spell, **figures)
    distance = DISTANCES.get(attack.needs or "", 0) if rolled else None
    return ask_aim(form, d100.Action(rulings.house.named(kind)), distance, rulings=rulings)


def unlearned(fighter: d100.Fighter) -> d100.Fighter:
    """With no spell on their sheet to lend its figures to a namesake."""
    return evolve(fighter, spells=())


def usual_attacker(action: d100.Action, rulings: Rulings) -> d100.Fighter:
    return samples.CELIA if rulings.attack(action.kind).ranged else samples.AUDE


class _Told(NamedTuple):
    """What comes of a throw: in a sentence, in a few words, and as working."""

    headline: str
    brief: str
    steps: list[Step]


def _told(blow: Blow, throw: Throw) -> _Told:
    attacker, target, impact = blow.attacker, blow.target, blow.impact(throw)
    # The dice that are left are those of costs and tests, which are not shown.
    turn = Turn(attacker, target, blow.action, Dice(seed=0), blow.rulings).suffer(impact)
    steps = [*impact.steps, *(step for step in turn.steps if step.kind in _LIMITS)]
    effects = [each for each in impact.effects if each.rule not in _ORIGINAL_EFFECTS]
    given = [each.step(target) for each in effects if each.takes_on(target)]
    given += [each.step(attacker) for each in impact.suffers]
    headline = brief = _("The attack misses.")
    if impact.landed:
        figures = {"damage": steps[0].value, "wound": turn.wound}
        brief = _("{damage} damage, a wound of {wound}.", **figures)
        source = _("{damage} damage: a wound of {wound} if {who} does not defend.")
        headline = source.format(who=target.name, **figures)
        if turn.wound < impact.wound:
            uncapped = _("Without the limb's floor, it would be {wound}.", wound=impact.wound)
            headline += f" {uncapped}"
    elif blow.row.is_blow:
        steps = [lost := blow.damage(blow.attack and blow.attack.face(throw[1]))]
        headline = _("The attack misses. It would have done {damage} damage.", damage=lost.value)
    elif impact.heal:
        regained = steps[-1].value - target.health
        headline = _("{who} regains {amount} health.", who=target.name, amount=regained)
    elif blow.row.is_spell:
        headline = _("The spell does no damage.")
    elif impact.effects:
        headline = brief = _("{who} falls, unless their defence succeeds.", who=target.name)
    said = "".join(f" {head(step)}" for step in given)
    return _Told(headline + said, brief + said, steps + given)


def _by_die(blow: Blow, check: Check) -> Content:
    """What each face of the die makes of this attack."""
    rows = []
    for (face, brief), alike in groupby(
        check.spans(), lambda dice: (check.face(dice[0]), _told(blow, (0, dice[0])).brief)
    ):
        spans = list(alike)
        name = tag("div", results.house_rule(face.key, blow.rulings.house)) if face else None
        faces = "–".join(map(str, sorted({spans[0][0], spans[-1][-1]})))
        rows.append(tag("tr", tag("td", faces), tag("td", name, " ", brief)))
    headings = (tag("th", each, scope="col") for each in (_("Die"), _("Result")))
    return tag("table.sk-by-die", tag("thead", tag("tr", headings)), tag("tbody", rows))


class Damage(Calculator):
    """Any attack's roll, damage and wound, against a target who does not defend."""

    TITLE = N_("Attack and damage")
    FIELDS: ClassVar = {**ATTACK_FIELDS, **dice("attack")}

    def _reads(self, attacker: d100.Fighter, action: d100.Action) -> Reads:
        rulings = self.rulings
        faces = () if rulings.attack(action.kind).is_spell else rulings.house.faces
        return (
            Reads(target=("health", "max_health") if action.heal else ())
            | equipment_reads(action.kind, rulings)
            | roll_reads(attacker, samples.BRAN, action, rulings)
            | damage_reads(attacker, samples.BRAN, action, rulings)
            | screen_reads(samples.BRAN, action, rulings)
            | floor_reads(action.aim, rulings)
            | effect_reads(attacker, replace(action, location="body"), rulings, faces)
        )

    def calculate(self, form: Form) -> Result:
        rulings = self.rulings
        action = ask_attack(form, rulings, caster=self.loaded(form, "attacker", samples.AUDE))
        attacker = usual_attacker(action, rulings)
        reads = self.settled(form, attacker, lambda each: self._reads(unlearned(each), action))
        with form.box("div.sk-pair"):
            if reads.attacker or self.cast(self.GAME).has_spells:
                with form.group(_("Attacker"), "attacker"):
                    attacker = self.sheet(form, "attacker", attacker).sarkad(*reads.attacker)
            with form.group(_("Target"), "target"):
                target = self.sheet(form, "target", samples.BRAN).sarkad(*reads.target)
        attacker, target = unlearned(attacker), unlearned(target)
        check_exchange(attacker, target, action, rulings)
        blow = Blow(attacker, target, action, rulings)
        with form.grid():
            throw = blow.throw(FormDice(form))
        headline, _brief, steps = _told(blow, throw)
        faces = _by_die(blow, blow.attack) if blow.attack and blow.attack.faces else None
        return Result(headline, [*blow.rolls(throw), *steps], more=faces, switches=reads.switches)


class Caps(Calculator):
    """What a floor leaves of a wound."""

    TITLE = N_("Location caps")
    HOUSE_RULES = False
    FIELDS: ClassVar = {"location": d100.LOCATIONS, "wound": None, **sheets("sarkad", "target")}

    def calculate(self, form: Form) -> Result:
        rulings = self.rulings
        options = [Option(each, words.label(each)) for each in d100.LOCATIONS]
        location = form.choice("location", _("Location"), options, "arms")
        reads = floor_reads(location, rulings)
        with form.group(_("Target"), "target"):
            target = self.sheet(form, "target", samples.BRAN).sarkad("health", *reads.target)
            wound = form.number("wound", _("Wound, after the screen"), 60)
        taken, limits = d100.capped_wound(target, location, wound, rulings)
        after, loss = d100.take_wound(target, taken)
        steps: list[Step] = [*limits, *loss]
        source = (
            _("The floor stops the wound at {taken}: {who} is left with {health} health.")
            if taken < wound
            else _("The whole wound of {taken} counts: {who} is left with {health} health.")
        )
        headline = source.format(taken=taken, who=target.name, health=after.health)
        return Result(headline, steps, [after], switches=reads.switches)
