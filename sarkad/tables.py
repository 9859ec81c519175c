"""Reference tables, made from the data that the engine runs on."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sarkad.arena import BANDS
from sarkad.arena.exchanges import GUARD_BONUS
from sarkad.catalogue import N_, _, sentence_case
from sarkad.d100.actions import ATTACKS, THRESHOLD, AttackType
from sarkad.d100.attacks import SUDDEN_DEATH_FACTOR, UNARMOURED_BONUS
from sarkad.d100.death import state_at_zero_health
from sarkad.d100.defences import BLOCK_PENALTIES, DEFENCE_RULES
from sarkad.d100.locations import ARM_FLOOR_PERCENT, LEG_FLOOR
from sarkad.d100.opening import MELEE_BONUS, RANGED_BONUS
from sarkad.d100.outcome import COSTS, WEAR
from sarkad.dice import SIDES
from sarkad.rulings import DEFAULT_RULINGS, Rulings
from sarkad.text import words
from sarkad.text.rules import RULES

__all__ = ["Table", "attacks", "costs", "defences", "rewards", "zero_health"]

if TYPE_CHECKING:
    import pandas as pd

_SUBTRACTED = ("total-armour", "target-physique")
_PAYERS = {"attacker": N_("Attacker"), "defender": N_("Defender"), "both": N_("Both")}
_WHEN = {
    "failed-defence": N_("The defence fails and the attack succeeds"),
    "outrolled": N_("The defence succeeds, with a total below the attacker's"),
    "knock-down": N_("A knock-down is attempted"),
    "aimed-at-limb": N_("An attack is aimed at the arms or legs"),
    "sudden-death": N_("A sudden death is attempted"),
    "forced-wound": N_("A wound is forced through armour"),
}
_NOTES = {
    "S2": N_("d100 + speed, once; a tie goes to the faster."),
    "S3": N_("The ambusher goes first, against a base defence of 0. From behind, no defence."),
    "S4": N_("Grounded, disarmed or bound: attacks succeed with no roll, and one can only endure."),
    "S5": N_(
        "Average of d100 + courage under {threshold}: +{melee} to hit "
        "for each extra enemy, +{ranged} at range."
    ),
    "S13": N_("Grounds the target, unless a defence succeeds."),
    "S14": N_("+ d{sides} to base defence until one's next turn, instead of attacking."),
    "S15": N_("Leaves at least {percent}% of health. Disarms: the next turn goes to picking up."),
    "S16": N_("Leaves at least {floor} health. Grounds until the end of the striker's next turn."),
    "S18": N_("The only defence against a shot or a throw, with a shield. None stops a spell."),
    "S20": N_("Wound = damage − screen. With no energy left, costs come off health."),
    "S22": N_("−{wear} to the blocking item and to the piece struck. At 0, it is broken."),
    "S6": N_(
        "At 0 health, d100 + energy: on {threshold}, 1 health, else coma. "
        "Then once, d100 + energy + courage."
    ),
}
_ARENA = {
    "A1": N_("The faster goes first. One action a turn."),
    "A3": N_("Strength + weapon − target's endurance. If negative, the attacker loses that much."),
    "A4": N_("Dexterity replaces endurance until one's next turn."),
    "A7": N_("+{guard} endurance until one's next turn."),
    "A5": N_("Dexterity + spell damage − target's dexterity. If negative, it is deflected."),
    "A6": N_("Lasts dexterity − opponent's dexterity turns, and at least to the end of the next."),
    "A8": N_("At 0 health. Then each player gets a grade out of 20."),
}
_SPELL_BACKLASH = N_(
    "Dexterity + spell damage − target's dexterity. If negative, the caster loses that much."
)


def frame(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> "pd.DataFrame":
    import pandas as pd  # it has no build for the browser, where this package also runs

    return pd.DataFrame(list(rows), columns=list(columns))


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    def to_frame(self) -> "pd.DataFrame":
        return frame(*self)


def _modifier(key: str, attack: AttackType) -> str:
    if key == "unarmoured":
        return _("+ {bonus} with no armour worn", bonus=UNARMOURED_BONUS)
    if key == "too-far":
        return _("− {penalty} per metre out of range", penalty=attack.per_metre)
    if key == "limb":
        return _("− {penalty} at arms or legs", penalty=attack.limb_penalty)
    return f"{'−' if key in _SUBTRACTED else '+'} {words.word(key)}"


def _damage(key: str) -> str:
    if key == "sixfold":
        return _("{factor} × weapon attack or base attack", factor=SUDDEN_DEATH_FACTOR)
    return words.word(key)


def attacks() -> Table:
    rows = [
        (
            words.action(kind),
            " ".join(["d100", *(_modifier(key, attack) for key in attack.roll)])
            if attack.threshold
            else _("no roll"),
            str(attack.threshold or "—"),
            " + ".join(map(_damage, attack.damage)) or "—",
            attack.rule,
        )
        for kind, attack in ATTACKS.items()
    ]
    return Table([_("Attack"), _("Roll"), _("Succeeds on"), _("Damage"), _("Rule")], rows)


def defences(rulings: Rulings = DEFAULT_RULINGS) -> Table:
    absorbed = rulings.endure_success == "armour"
    penalties = ", ".join(
        f"− {penalty} {words.word(f'with-{kind}')}"
        for kind, penalty in BLOCK_PENALTIES.items()
        if penalty
    )
    texts = {
        "dodge": (
            _("d100 + base defence + dexterity or speed − total armour"),
            _("no damage"),
            _("armour at the location"),
        ),
        "block": (
            _("d100 + base defence + courage ({penalties})", penalties=penalties),
            _("no damage, with a weapon or shield"),
            _("the weapon's or shield's defence"),
        ),
        "endure": (
            _("d100 + base defence + physique"),
            _("total armour absorbs the blow") if absorbed else _("no damage"),
            words.word("total-armour"),
        ),
    }
    rows = [
        (words.action(defence), texts[defence][0], THRESHOLD, *texts[defence][1:], rule)
        for defence, rule in DEFENCE_RULES.items()
    ]
    headings = [_("Defence"), _("Roll"), _("Succeeds on"), _("On a success")]
    return Table([*headings, _("Screen on a failure"), _("Rule")], rows)


def costs() -> Table:
    rows = [
        (
            _(_WHEN[key]),
            _(_PAYERS[cost.payer]),
            f"d{SIDES[cost.die]}" if cost.die else str(cost.points),
        )
        for key, cost in COSTS.items()
    ]
    return Table([_("When"), _("Who pays"), _("Energy")], rows)


def zero_health() -> Table:
    tests = {None: _("Not taken"), True: _("Passed"), False: _("Failed")}
    rows = [
        (name, *(words.word(state_at_zero_health(survived, energy)) for energy in (1, 0)))
        for survived, name in tests.items()
    ]
    return Table([_("Survival test"), _("Energy above 0"), _("Energy 0")], rows)


def rewards() -> Table:
    rows = [
        (b.letter, _("{low} to {high}", low=b.lowest, high=b.highest), b.experience, b.copper)
        for b in BANDS
    ]
    headings = [_("Band"), sentence_case(words.word("grade")), _("Experience"), _("Copper coins")]
    return Table(headings, rows)


def sarkad_notes() -> Table:
    """The rules that fit in no other table."""
    values = {
        "threshold": THRESHOLD,
        "melee": MELEE_BONUS,
        "ranged": RANGED_BONUS,
        "percent": ARM_FLOOR_PERCENT,
        "floor": LEG_FLOOR,
        "wear": WEAR,
        "sides": SIDES["stance"],
    }
    rows = [(_(RULES[rule].title), _(text, **values), rule) for rule, text in _NOTES.items()]
    return Table([_("When"), _("What happens"), _("Rule")], rows)


def arena_actions(rulings: Rulings = DEFAULT_RULINGS) -> Table:
    texts = {**_ARENA, "A5": _SPELL_BACKLASH} if rulings.spell_backlash == "yes" else _ARENA
    rows = [(_(RULES[r].title), _(text, guard=GUARD_BONUS), r) for r, text in texts.items()]
    return Table([_("When"), _("What happens"), _("Rule")], rows)


TABLES: dict[str, Callable[[], Table]] = {
    "attacks": attacks,
    "defences": defences,
    "costs": costs,
    "zero-health": zero_health,
    "rewards": rewards,
}
