"""Practice questions on the Arena."""

from dataclasses import replace
from random import Random

from sarkad import Rulings, arena
from sarkad.core.catalogue import _, number
from sarkad_widgets.learning.questions import Question


def _pair(dice: Random) -> tuple[arena.Fighter, arena.Fighter]:
    def fighter(name: str) -> arena.Fighter:
        strength, endurance, dexterity = (dice.randrange(35, 75) for _stat in range(3))
        return arena.Fighter(
            name,
            100,
            strength=strength,
            endurance=endurance,
            dexterity=dexterity,
            weapon=dice.choice([5, 10, 15]),
        )

    return fighter("Maud"), fighter("Odon")


def attack(dice: Random, rulings: Rulings) -> Question:
    maud, odon = _pair(dice)
    postures = {
        _("Maud attacks Odon."): odon,
        _("Maud attacks Odon, who is dodging."): odon.having("dodging"),
        _("Maud attacks Odon, who is on guard."): odon.having("guarding"),
    }
    text = dice.choice(list(postures))
    result = arena.attack(maud, postures[text], rulings)
    if result.result < 0:
        who, slips = "attacker", {maud.health: _("A negative result hurts the attacker.")}
    else:
        who, slips = "target", {}
    unarmed = arena.attack(replace(maud, weapon=0), postures[text], rulings)
    slips[getattr(unarmed, who).health] = _("You may have left out the weapon.")
    if postures[text] is not odon:
        plain = getattr(arena.attack(maud, odon, rulings), who).health
        slips[plain] = _(
            "A dodge puts dexterity in place of endurance; a guard adds {guard} to it.",
            guard=rulings.numbers.guard,
        )
    hurt: arena.Fighter = getattr(result, who)
    text += " " + _("How much health has {who} left?", who=hurt.name)
    given = (maud, ["health", "strength", "weapon"]), (odon, ["health", "endurance", "dexterity"])
    return Question(text, given, hurt.health, result.steps, slips)


def spell(dice: Random, rulings: Rulings) -> Question:
    (maud, odon), damage = _pair(dice), dice.choice([15, 20, 25, 30])
    result = arena.spell(maud, odon, damage, rulings)
    endured = arena.spell(maud, replace(odon, dexterity=odon.endurance), damage, rulings)
    slips = {
        endured.target.health: _("A spell meets dexterity, not endurance."),
        odon.health - damage: _("The two dexterities count as well."),
        arena.spell(maud, odon, 0, rulings).target.health: _("You left out the spell's damage."),
    }
    text = _("Maud casts a spell of {damage} damage at Odon.", damage=damage)
    text += " " + _("How much health has {who} left?", who=odon.name)
    given = (maud, ["dexterity"]), (odon, ["health", "endurance", "dexterity"])
    return Question(text, given, result.target.health, result.steps, slips)


def duration(dice: Random, _rulings: Rulings) -> Question:
    maud, odon = _pair(dice)
    step = arena.duration(maud, odon)
    slips = {
        arena.duration(odon, maud).value: _("It is the caster's dexterity minus the opponent's."),
        0: _("Even at 0 or less, it lasts to the end of the next turn: that counts as 1."),
    }
    text = _("Facing Odon, Maud casts a boost on herself. For how many turns does it last?")
    return Question(text, [(maud, ["dexterity"]), (odon, ["dexterity"])], step.value, [step], slips)


def reward(dice: Random, rulings: Rulings) -> Question:
    bands = arena.bands(rulings.numbers)
    edges = [band.lowest for band in bands]
    grade = dice.choice([dice.choice(edges), dice.randint(0, 40) / 2, dice.randint(0, 20)])
    earned = arena.reward(grade, rulings)
    slips = {band.copper: _("That is band {band}'s reward.", band=band.letter) for band in bands}
    slips[earned.experience] = _("That is the experience; the question is about coins.")
    text = _(
        "Maud's fight is graded {grade} out of 20. How many copper coins does she get?",
        grade=number(grade),
    )
    return Question(text, [], earned.copper, earned.steps, slips)
