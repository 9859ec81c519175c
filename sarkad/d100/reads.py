"""What a formula depends on. Each declares it, so that a form can ask for exactly that."""

from dataclasses import dataclass

from sarkad.d100.sheet import PIECES

ARMOUR = tuple(f"{piece}_defence" for piece in PIECES)


@dataclass(frozen=True)
class Reads:
    """Columns of the two sheets, fields of the action, and switches.

    `has_<slot>` is only whether the item is there. Any other column of an item implies it.
    """

    attacker: tuple[str, ...] = ()
    target: tuple[str, ...] = ()
    action: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()

    def __or__(self, other: "Reads") -> "Reads":
        parts = zip(vars(self).values(), vars(other).values(), strict=True)
        return Reads(*(tuple(dict.fromkeys(mine + theirs)) for mine, theirs in parts))
