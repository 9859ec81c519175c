"""The rules of a fight, as one value. `sarkad.text.rulings` words the switches."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args, get_type_hints

from sarkad.core import bounds
from sarkad.core.errors import at, unknown
from sarkad.core.house import NO_HOUSE, House, as_house
from sarkad.core.numbers import ORIGINAL_NUMBERS, Numbers, as_numbers
from sarkad.core.rows import UNTARGETED, AttackType, ConditionType


@dataclass(frozen=True, repr=False)
class Rulings:
    """One value for each switch, the first of which is the book's; the house numbers and rules."""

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
    house: House = field(default=NO_HOUSE, hash=False)

    def __post_init__(self) -> None:
        for key, values in SWITCHES.items():
            with at(key):
                bounds.one_of(getattr(self, key), values)
        with at("numbers"):
            object.__setattr__(self, "numbers", as_numbers(self.numbers))
        with at("house"):
            object.__setattr__(self, "house", as_house(self.house))

    def __repr__(self) -> str:
        shown = {key: getattr(self, key) for key in self.as_table()}
        return f"Rulings({', '.join(f'{key}={value!r}' for key, value in shown.items())})"

    def as_table(self) -> dict[str, Any]:
        """For JSON: `Rulings(**table)` reads it. Original numbers and rules are left out."""
        own = {"numbers": self.numbers.changes(), "house": self.house.as_table()}
        return {key: getattr(self, key) for key in SWITCHES} | {k: v for k, v in own.items() if v}

    def under(self, book: "Rulings") -> "Rulings":
        """The same switches, with the house numbers and the house rules of `book`."""
        if book.numbers is self.numbers and book.house is self.house:
            return self
        return replace(self, numbers=book.numbers, house=book.house)

    @property
    def attacks(self) -> Mapping[str, AttackType]:
        """Sarkad's attack table: the original rows, then the house's."""
        return self.house.attack_types

    @property
    def conditions(self) -> Mapping[str, ConditionType]:
        """Sarkad's condition table, likewise."""
        return self.house.condition_types

    @property
    def actions(self) -> tuple[str, ...]:
        return (*self.attacks, *UNTARGETED)

    def attack(self, kind: str) -> AttackType:
        if (row := self.house.attack_types.get(kind)) is None:
            raise unknown(
                bounds.shown(kind), self.actions if kind not in UNTARGETED else self.attacks
            )
        return row

    def condition(self, key: str) -> ConditionType:
        if (row := self.house.condition_types.get(key)) is None:
            raise unknown(key, self.conditions)
        return row

    def cite(self, key: str) -> str:
        """How a step names the switch that decided it."""
        return f"{key}={getattr(self, key)}"


SWITCHES: dict[str, tuple[str, ...]] = {
    key: get_args(hint) for key, hint in get_type_hints(Rulings).items() if get_args(hint)
}
DEFAULT_RULINGS = Rulings()
