"""Sarkad's damage and location caps."""

from typing import ClassVar

from sarkad import IllegalError, Step, d100, samples
from sarkad.core.catalogue import N_, _
from sarkad.d100.attacks import damage_reads, roll_reads
from sarkad.d100.defences import screen_reads
from sarkad.d100.legality import equipment_reads
from sarkad.d100.locations import floor_reads
from sarkad.log import Fighter
from sarkad.text import words
from sarkad_widgets.calculators.base import Calculator, FormDice, Result, dice, sheets
from sarkad_widgets.forms.choices import action_options, ask_aim
from sarkad_widgets.forms.spells import ask_spell
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.presets import Fields

SPELL_DAMAGE = 15
DISTANCES = {"shot": 35, "throw": 10}
ATTACK_FIELDS: Fields = {
    "kind": d100.ATTACKS,
    "location": d100.LOCATIONS,
    "distance": None,
    "damage": None,
    "spell": None,
    **sheets("sarkad", "attacker", "target"),
}


def ask_attack(form: Form, rolled: bool = True, caster: Fighter = samples.AUDE) -> d100.Action:
    kind = form.choice("kind", _("Attack"), action_options(d100.ATTACKS), "armed")
    with form.grid():
        spell, damage = ask_spell(form, "spell", caster, "damage") if kind == "spell" else ("", 0)
    if spell:
        return d100.Action(kind, spell=spell, damage=damage)
    distance = DISTANCES.get(kind, 0) if rolled else None
    return ask_aim(form, d100.Action(kind), distance, SPELL_DAMAGE)


def usual_attacker(action: d100.Action) -> d100.Fighter:
    return samples.CELIA if d100.ATTACKS[action.kind].ranged else samples.AUDE


class Damage(Calculator):
    """Any attack's roll, damage and wound, against a target who does not defend."""

    TITLE = N_("Attack and damage")
    FIELDS: ClassVar = {**ATTACK_FIELDS, **dice("attack")}

    def calculate(self, form: Form) -> Result:
        caster = self.loaded(form, "attacker", samples.AUDE)
        action, rulings = ask_attack(form, caster=caster), self.rulings
        attacker = self.sheet(form.draft(), "attacker", usual_attacker(action)).sarkad(
            "weapon_kind"
        )
        reads = (
            equipment_reads(action.kind, rulings)
            | roll_reads(attacker, samples.BRAN, action, rulings)
            | damage_reads(attacker, samples.BRAN, action, rulings)
            | screen_reads(samples.BRAN, action, rulings)
            | floor_reads(action.aim, rulings)
        )
        with form.box("div.sk-pair"):
            if reads.attacker or self.cast(self.GAME).has_spells:
                with form.group(_("Attacker"), "attacker"):
                    sheet = self.sheet(form, "attacker", usual_attacker(action))
                    attacker = sheet.sarkad(*reads.attacker)
            else:
                attacker = usual_attacker(action)
            with form.group(_("Target"), "target"):
                target = self.sheet(form, "target", samples.BRAN).sarkad(*reads.target)
        if refusal := d100.action_refusal(attacker, action.kind):
            raise IllegalError(refusal)
        roll = d100.automatic_success(target, action, rulings)
        if roll is None:
            check = d100.attack_roll(attacker, target, action, rulings)
            with form.grid():
                roll = check.roll(FormDice(form).test("attack", check))
        if action.kind == "knock-down":
            fall = _("{who} falls, unless their defence succeeds.", who=target.name)
            return Result(fall if roll.passed else _("The attack misses."), [roll])
        damage = d100.damage(attacker, target, action, rulings)
        if not roll.passed:
            missed = _(
                "The attack misses. It would have done {damage} damage.", damage=damage.value
            )
            return Result(missed, [roll, damage], switches=reads.switches)
        wound = d100.wound(target, damage.value, d100.screen(target, action, rulings))
        taken, limits = d100.capped_wound(target, action.aim, wound.value, rulings)
        headline = _(
            "{damage} damage: a wound of {wound} if {who} does not defend.",
            damage=damage.value,
            wound=taken,
            who=target.name,
        )
        if taken < wound.value:
            headline += " " + _("Without the limb's floor, it would be {wound}.", wound=wound.value)
        return Result(headline, [roll, damage, wound, *limits], switches=reads.switches)


class Caps(Calculator):
    """What a floor leaves of a wound."""

    TITLE = N_("Location caps")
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
