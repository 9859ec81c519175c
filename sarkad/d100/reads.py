"""What a formula depends on. Each declares it, so that a form can ask for exactly that."""

from typing import NamedTuple

from sarkad.d100.sheet import PIECES

ARMOUR = tuple(f"{piece}_defence" for piece in PIECES)
IS = "is_"


class Reads(NamedTuple):
    """Columns of the two sheets, fields of the action, and switches.

    `has_<slot>` is only whether the item is there. Any other column of an item implies it.
    `is_<key>` is whether they have that house condition.
    """

    attacker: tuple[str, ...] = ()
    target: tuple[str, ...] = ()
    action: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()

    def __or__(self, other: "Reads") -> "Reads":
        """Both. A column may come twice."""
        return Reads(
            self.attacker + other.attacker,
            self.target + other.target,
            self.action + other.action,
            self.switches + other.switches,
        )
