"""The switches that a table can set. `sarkad.text.rulings` words them and gives the reasons."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args, get_type_hints

from sarkad.core import bounds
from sarkad.core.errors import at
from sarkad.core.numbers import ORIGINAL_NUMBERS, Numbers, as_numbers


@dataclass(frozen=True, repr=False)
class Rulings:
    """One value for each switch, the first of which is the book's; and the house numbers."""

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
    # Compared, but not hashed: that would slow every cache that has rulings in its key.
    numbers: Numbers = field(default=ORIGINAL_NUMBERS, hash=False)

    def __post_init__(self) -> None:
        for key, values in SWITCHES.items():
            with at(key):
                bounds.one_of(getattr(self, key), values)
        with at("numbers"):
            object.__setattr__(self, "numbers", as_numbers(self.numbers))

    def __repr__(self) -> str:
        shown = {key: getattr(self, key) for key in self.as_table()}
        return f"Rulings({', '.join(f'{key}={value!r}' for key, value in shown.items())})"

    def as_table(self) -> dict[str, Any]:
        """For JSON: `Rulings(**table)` reads it. Only the numbers that are changed are in it."""
        switches = {key: getattr(self, key) for key in SWITCHES}
        changes = self.numbers.changes()
        return {**switches, "numbers": changes} if changes else switches

    def under(self, numbers: Numbers) -> "Rulings":
        """The same switches, with those numbers."""
        return self if numbers is self.numbers else replace(self, numbers=numbers)

    def cite(self, key: str) -> str:
        """How a step names the switch that decided it."""
        return f"{key}={getattr(self, key)}"


SWITCHES: dict[str, tuple[str, ...]] = {
    key: get_args(hint) for key, hint in get_type_hints(Rulings).items() if key != "numbers"
}
DEFAULT_RULINGS = Rulings()
