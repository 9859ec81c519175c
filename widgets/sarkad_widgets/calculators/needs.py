"""Which columns of a Sarkad sheet bear on an attack or a defence."""

from sarkad import Rulings, d100
from sarkad_widgets.sheet_form import ARMOUR

_FOR_TERM = {
    "attack": ("attack",),
    "half-attack": ("attack",),
    "quarter-attack": ("attack",),
    "dexterity": ("dexterity",),
    "physique": ("physique",),
    "weapon-attack": ("weapon_attack",),
    "projectile-attack": ("projectile_attack",),
    "sixfold": ("attack", "weapon_attack"),
}
_RANGES = {"bow": ("weapon_range",), "missile": ("projectile_range",)}
_FOR_DEFENCE = {
    "none": (),
    "dodge": ("defence", "dexterity", "speed", *ARMOUR),
    "block": ("defence", "courage"),
    "endure": ("defence", "physique", *ARMOUR),
}
BLOCKING = ("weapon_kind", "weapon_defence", "shield_defence")


def _armour_in_roll(kind: str, rulings: Rulings) -> str | None:
    """Whose armour the attack roll looks at: `attacker` or `target`."""
    terms = d100.ATTACKS[kind].roll
    if "unarmoured" in terms:
        return rulings.unarmoured_bonus
    return rulings.sudden_death_armour if "total-armour" in terms else None


def of_attacker(kind: str, rulings: Rulings) -> list[str]:
    attack = d100.ATTACKS[kind]
    keys = [key for term in (*attack.roll, *attack.damage) for key in _FOR_TERM.get(term, ())]
    if "weapon_attack" in keys:
        keys.insert(keys.index("weapon_attack"), "weapon_kind")
    keys += _RANGES.get(attack.needs or "", ())
    return keys + list(ARMOUR if _armour_in_roll(kind, rulings) == "attacker" else ())


def of_target(action: d100.Action, rulings: Rulings) -> list[str]:
    keys = list(ARMOUR if _armour_in_roll(action.kind, rulings) == "target" else ())
    if action.struck:
        return [*keys, f"{action.struck}_defence"]
    return ["physique" if action.kind == "knock-down" else "magic_defence"]


def of_defender(defence: str) -> tuple[str, ...]:
    return _FOR_DEFENCE[defence]
