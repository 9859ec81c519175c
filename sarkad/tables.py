"""Reference tables as pandas frames, made from the data that the engine runs on."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from sarkad.arena import BANDS
from sarkad.catalogue import N_, _, sentence_case
from sarkad.d100.actions import ATTACKS, THRESHOLD, AttackType
from sarkad.d100.attacks import SUDDEN_DEATH_FACTOR, UNARMOURED_BONUS
from sarkad.d100.death import state_at_zero_health
from sarkad.d100.defences import BLOCK_PENALTIES, DEFENCE_RULES
from sarkad.d100.outcome import COSTS
from sarkad.dice import SIDES
from sarkad.text import words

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


def frame(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> "pd.DataFrame":
    import pandas as pd  # it has no build for the browser, where this package also runs

    return pd.DataFrame(list(rows), columns=list(columns))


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


def attacks() -> "pd.DataFrame":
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
    return frame([_("Attack"), _("Roll"), _("Succeeds on"), _("Damage"), _("Rule")], rows)


def defences() -> "pd.DataFrame":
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
            _("total armour absorbs the blow"),
            words.word("total-armour"),
        ),
    }
    rows = [
        (words.action(defence), texts[defence][0], THRESHOLD, *texts[defence][1:], rule)
        for defence, rule in DEFENCE_RULES.items()
    ]
    headings = [_("Defence"), _("Roll"), _("Succeeds on"), _("On a success")]
    return frame([*headings, _("Screen on a failure"), _("Rule")], rows)


def costs() -> "pd.DataFrame":
    rows = [
        (
            _(_WHEN[key]),
            _(_PAYERS[cost.payer]),
            f"d{SIDES[cost.die]}" if cost.die else str(cost.points),
        )
        for key, cost in COSTS.items()
    ]
    return frame([_("When"), _("Who pays"), _("Energy")], rows)


def zero_health() -> "pd.DataFrame":
    tests = {None: _("Not taken"), True: _("Passed"), False: _("Failed")}
    rows = [
        (name, *(words.word(state_at_zero_health(survived, energy)) for energy in (1, 0)))
        for survived, name in tests.items()
    ]
    return frame([_("Survival test"), _("Energy above 0"), _("Energy 0")], rows)


def rewards() -> "pd.DataFrame":
    rows = [
        (b.letter, _("{low} to {high}", low=b.lowest, high=b.highest), b.experience, b.copper)
        for b in BANDS
    ]
    headings = [_("Band"), sentence_case(words.word("grade")), _("Experience"), _("Copper coins")]
    return frame(headings, rows)


TABLES = {
    "attacks": attacks,
    "defences": defences,
    "costs": costs,
    "zero-health": zero_health,
    "rewards": rewards,
}
