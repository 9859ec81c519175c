"""Reference tables, made from the data that the engine runs on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from sarkad.arena import bands, reward
from sarkad.arena.rewards import Band
from sarkad.core.arguments import check_public
from sarkad.core.catalogue import N_, _, sentence_case
from sarkad.core.dice import SIDES
from sarkad.core.frames import frame
from sarkad.core.house import House
from sarkad.core.numbers import Numbers
from sarkad.core.rows import AttackType
from sarkad.core.rulings import DEFAULT_RULINGS, SWITCHES, Rulings
from sarkad.d100.actions import (
    DEFENCE_TYPES,
    LOCATION_TYPES,
    LocationType,
)
from sarkad.d100.attacks import SHARES, share_figure
from sarkad.d100.death import state_at_zero_health
from sarkad.d100.defences import BLOCK_PENALTIES
from sarkad.d100.outcome import COSTS, WEAR
from sarkad.text import words
from sarkad.text.house import meaning
from sarkad.text.numbers import worded
from sarkad.text.rules import RULES

__all__ = ["Table", "attacks", "costs", "defences", "house_rules", "rewards", "zero_health"]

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
        "Average of d100 + courage under {courage_threshold}: +{outnumbering} to hit "
        "for each extra enemy, +{outnumbering_ranged} at range."
    ),
    "S13": N_("Grounds the target, unless a defence succeeds."),
    "S14": N_("+ d{sides} to base defence until one's next turn, instead of attacking."),
    "S18": N_("The only defence against a shot or a throw, with a shield. None stops a spell."),
    "S20": N_(
        "Wound = damage − screen (sudden death: head armour only). "
        "With no energy left, costs come off health."
    ),
    "S22": N_(
        "−{wear} to the blocking item and (natural attacks aside) to the piece struck. "
        "At 0, it is broken."
    ),
    "S6": N_(
        "At 0 health, d100 + energy: on {adrenaline_threshold}, 1 health, else coma. "
        "Then once, d100 + energy + courage, on {survival_threshold}."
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
# By switch and value, the texts that take the place of a rule's, a term's or a damage's own.
_RULED = {
    "trapped_sudden_death=rolled": {
        "S4": N_(
            "Grounded, disarmed or bound: only a sudden death needs a roll, "
            "and one can only endure."
        )
    },
    "energy_test=maximum": {
        "S6": N_(
            "At 0 health, d100 + maximum energy: on {adrenaline_threshold}, 1 health, else coma. "
            "Then once, the same + courage, on {survival_threshold}."
        )
    },
    "unarmoured_bonus=attacker": {"unarmoured": N_("+ {bonus} if one wears no armour")},
    "unarmoured_bonus=target": {"unarmoured": N_("+ {bonus} if the target wears no armour")},
    "bare_hands_on_armour=no-damage": {"bare-handed": N_("{usual}, or 0 on armour")},
    "sudden_death_armour=target": {"total-armour": N_("− target's total armour")},
    "sudden_death_armour=attacker": {"total-armour": N_("− one's own total armour")},
    "sudden_death_damage=held": {"sixfold": N_("{factor} × weapon attack (unarmed: base attack)")},
    "sudden_death_damage=higher": {
        "sixfold": N_("{factor} × the higher of weapon and base attack")
    },
    "sudden_death_screen=best": {
        "S20": N_(
            "Wound = damage − screen (sudden death: head armour, if higher). "
            "With no energy left, costs come off health."
        )
    },
    "dodge_backlash=no": {
        "A4": N_("Dexterity replaces endurance until one's next turn, with no backlash.")
    },
    "spell_backlash=yes": {
        "A5": N_(
            "Dexterity + spell damage − target's dexterity. "
            "If negative, the caster loses that much."
        )
    },
}
_FLOORS = {
    "points": N_("Leaves at least {floor} health."),
    "maximum": N_("Leaves at least {floor}% of maximum health."),
    "current": N_("Leaves at least {floor}% of current health."),
}
EFFECTS = {
    "disarmed": N_("Disarms: the next turn goes to picking up."),
    "grounded": N_("Grounds until the end of the striker's next turn."),
}
_PASSING = {
    "stops": N_("no damage"),
    "stops-unless-object": N_("no damage, with a weapon or shield"),
    "endures": N_("total armour absorbs the blow"),
}
_SCREENS = {
    "piece": N_("armour at the location"),
    "item": N_("the weapon's or shield's defence"),
    "total-armour": N_("total armour"),
}


def _ruled(rulings: Rulings | None) -> dict[str, str]:
    cited = map(rulings.cite, SWITCHES) if rulings else ()
    return {key: text for each in cited for key, text in _RULED.get(each, {}).items()}


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    def to_frame(self) -> "pd.DataFrame":
        return frame(*self)


def _modifier(key: str, attack: AttackType, ruled: dict[str, str], numbers: Numbers) -> str:
    if key in ruled:
        return _(ruled[key], bonus=numbers.unarmoured)
    if key == "unarmoured":
        return _("+ {bonus} with no armour worn", bonus=numbers.unarmoured)
    if key == "too-far":
        return _("− {penalty} per metre out of range", penalty=numbers.of(attack.per_metre))
    if key == "limb":
        return _("− {penalty} at arms or legs", penalty=numbers.of(attack.limb_penalty))
    return _signed(key, numbers)


def _signed(key: str, numbers: Numbers) -> str:
    if key == "item":
        amounts = {kind: numbers.of(figure) for kind, figure in BLOCK_PENALTIES.items()}
        penalties = [f"− {n} {words.word(f'with-{kind}')}" for kind, n in amounts.items() if n]
        return f"({', '.join(penalties)})" if penalties else ""
    return f"{'−' if key in _SUBTRACTED else '+'} {words.word(key)}"


def _added(amount: int) -> list[str]:
    return [f"{'+' if amount > 0 else '−'} {abs(amount)}"] if amount else []


def _damage(attack: AttackType, ruled: dict[str, str], numbers: Numbers) -> str:
    sixfold = ruled.get("sixfold", N_("{factor} × weapon attack or base attack"))

    def term(key: str) -> str:
        if key in SHARES:
            return _("{rate}% of base attack", rate=numbers.of(share_figure(attack, key)))
        return (
            _(sixfold, factor=numbers.sudden_death_factor) if key == "sixfold" else words.word(key)
        )

    usual = " ".join([" + ".join(map(term, attack.damage)), *_added(attack.adds_to_damage)])
    bare = attack.bare_handed and ruled.get("bare-handed")
    return _(bare, usual=usual) if bare else usual or "—"


def _roll(attack: AttackType, ruled: dict[str, str], numbers: Numbers) -> str:
    terms = (_modifier(key, attack, ruled, numbers) for key in attack.roll)
    roll = " ".join(["d100", *_added(attack.adds_to_roll), *terms])
    return roll if attack.threshold else _("no roll")


def attacks(
    rulings: Rulings | None = None, numbers: Numbers | None = None, house: House | None = None
) -> Table:
    """With no `rulings`, it leaves open what the original rules leave open."""
    ruled, book = _ruled(rulings), rulings or DEFAULT_RULINGS
    numbers, house = numbers or book.numbers, house or book.house
    rows = [
        (
            words.action(kind),
            _roll(attack, ruled, numbers),
            str(numbers.of(attack.threshold)) if attack.threshold else "—",
            _damage(attack, ruled, numbers),
            attack.source if kind in house.rows else attack.rule,
        )
        for kind, attack in house.attack_types.items()
    ]
    return Table([_("Attack"), _("Roll"), _("Succeeds on"), _("Damage"), _("Rule")], rows)


def house_rules(rulings: Rulings) -> Table:
    """Each one's key, which a page shows as its name, and what it does."""
    rows = [(row.key, meaning(row, rulings.house)) for row in rulings.house]
    return Table([_("House rule"), _("What happens")], rows)


def defences(rulings: Rulings = DEFAULT_RULINGS) -> Table:
    shrugged = {"endures": _PASSING["stops"]} if rulings.endure_success == "no-damage" else {}
    rows = [
        (
            words.action(defence),
            " ".join(
                ["d100", *(_signed(k, rulings.numbers) for k in ("defence", *row.roll))]
            ).strip(),
            rulings.numbers.defence_threshold,
            _((_PASSING | shrugged)[row.passing]),
            _(_SCREENS[row.screen]),
            row.rule,
        )
        for defence, row in DEFENCE_TYPES.items()
        if row.roll
    ]
    headings = [_("Defence"), _("Roll"), _("Succeeds on"), _("On a success")]
    return Table([*headings, _("Screen on a failure"), _("Rule")], rows)


def costs(rulings: Rulings = DEFAULT_RULINGS) -> Table:
    rows = [
        (
            _(_WHEN[key]),
            _(_PAYERS[cost.payer]),
            f"d{SIDES[cost.die]}" if cost.die else str(rulings.numbers.of(cost.points)),
        )
        for key, cost in COSTS.items()
    ]
    rows += [(a.key, _("Attacker"), str(a.energy)) for a in rulings.house.attacks if a.energy]
    return Table([_("When"), _("Who pays"), _("Energy")], rows)


def zero_health() -> Table:
    tests = {None: _("Not taken"), True: _("Passed"), False: _("Failed")}
    rows = [
        (name, *(words.word(state_at_zero_health(survived, energy)) for energy in (1, 0)))
        for survived, name in tests.items()
    ]
    return Table([_("Survival test"), _("Energy above 0"), _("Energy 0")], rows)


def _grades(band: Band, rulings: Rulings | None) -> str:
    low, high = band.lowest, band.highest
    if rulings and reward(low, rulings).band != band.letter:
        return _("over {low}, up to {high}", low=low, high=high)
    if rulings and reward(high, rulings).band != band.letter:
        return _("{low} to under {high}", low=low, high=high)
    return _("{low} to {high}", low=low, high=high)


def rewards(rulings: Rulings | None = None, numbers: Numbers | None = None) -> Table:
    """With no `rulings`, the bands overlap as they do in the original rules."""
    numbers = numbers or (rulings or DEFAULT_RULINGS).numbers
    rulings = rulings and replace(rulings, numbers=numbers)
    rows = [(b.letter, _grades(b, rulings), b.experience, b.copper) for b in bands(numbers)]
    headings = [_("Band"), sentence_case(words.word("grade")), _("Experience"), _("Copper coins")]
    return Table(headings, rows)


def _hit(row: LocationType, rulings: Rulings) -> str:
    floor = row.floor and _FLOORS[rulings.arm_floor if row.percent else "points"]
    lifts = floor and rulings.at_floor == "lifts" and N_("No floor for a target already at it.")
    parts = floor, row.effect and EFFECTS[row.effect], lifts
    return " ".join(_(part, floor=rulings.numbers.of(row.floor)) for part in parts if part)


def sarkad_notes(rulings: Rulings = DEFAULT_RULINGS) -> Table:
    """The rules that fit in no other table."""
    values = {"wear": WEAR, "sides": SIDES["stance"], **vars(rulings.numbers)}
    ruled = _ruled(rulings)
    texts = {rule: _(ruled.get(rule, text), **values) for rule, text in _NOTES.items()}
    rows = [(_(RULES[rule].title), text, rule) for rule, text in texts.items()]
    hits = [(words.label(k), _hit(r, rulings), r.rule) for k, r in LOCATION_TYPES.items() if r.rule]
    place = list(texts).index("S18")
    rows[place:place] = hits
    return Table([_("When"), _("What happens"), _("Rule")], rows)


def arena_actions(rulings: Rulings = DEFAULT_RULINGS) -> Table:
    texts = {rule: _ruled(rulings).get(rule, text) for rule, text in _ARENA.items()}
    rows = [(_(RULES[r].title), worded(text, rulings.numbers), r) for r, text in texts.items()]
    return Table([_("When"), _("What happens"), _("Rule")], rows)


# By name, given a book's numbers and house rules. They leave its switches open.
TABLES: dict[str, Callable[..., Table]] = {
    "attacks": lambda book=DEFAULT_RULINGS: attacks(numbers=book.numbers, house=book.house),
    "defences": defences,
    "costs": costs,
    "zero-health": lambda book=DEFAULT_RULINGS: zero_health(),
    "rewards": lambda book=DEFAULT_RULINGS: rewards(numbers=book.numbers),
}


check_public(globals())
