"""The switches that a table can set. `sarkad.text.rulings` words them and gives the reasons."""

from dataclasses import dataclass
from typing import Literal, get_args, get_type_hints

from sarkad.core import bounds
from sarkad.core.errors import at


@dataclass(frozen=True)
class Rulings:
    """One value for each switch. The first value of each is the book's."""

    rounding: Literal["down", "nearest", "up"] = "down"
    trapped_sudden_death: Literal["automatic", "rolled"] = "automatic"
    energy_test: Literal["current", "maximum"] = "current"
    unarmoured_bonus: Literal["attacker", "target"] = "attacker"
    bare_hands_on_armour: Literal["no-wear", "no-damage"] = "no-wear"
    sudden_death_armour: Literal["target", "attacker"] = "target"
    sudden_death_damage: Literal["held", "higher"] = "held"
    arm_floor: Literal["maximum", "current"] = "maximum"
    at_floor: Literal["holds", "lifts"] = "holds"
    endure_success: Literal["armour", "no-damage"] = "armour"
    sudden_death_screen: Literal["head", "best"] = "head"
    dodge_backlash: Literal["yes", "no"] = "yes"
    spell_backlash: Literal["no", "yes"] = "no"
    grade_boundary: Literal["higher", "lower"] = "higher"

    def __post_init__(self) -> None:
        for key, values in SWITCHES.items():
            with at(key):
                bounds.one_of(getattr(self, key), values)

    def cite(self, key: str) -> str:
        """How a step names the switch that decided it."""
        return f"{key}={getattr(self, key)}"


SWITCHES: dict[str, tuple[str, ...]] = {
    key: get_args(hint) for key, hint in get_type_hints(Rulings).items()
}
DEFAULT_RULINGS = Rulings()
