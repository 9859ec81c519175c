"""The fields of one fighter's sheet, of which a view asks for those that matter."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from sarkad import arena, d100
from sarkad.catalogue import _
from sarkad.d100.sheet import PIECES, WEAPON_KINDS
from sarkad.fight import unique_name
from sarkad.files import columns
from sarkad.files.sheets import read_fighter, write_fighter
from sarkad.log import Fighter
from sarkad.text import words
from sarkad_widgets.form import Form, Option

ARMOUR = tuple(f"{piece}_defence" for piece in PIECES)
NO_WEAPON = "none"


def row_of(fighter: Fighter) -> dict[str, Any]:
    return columns.flatten(write_fighter(fighter))


@lru_cache(maxsize=64)
def fighter_of(system: str, **row: Any) -> Fighter:
    """Kept, since a keystroke changes one sheet at most."""
    return read_fighter(columns.nest(row), system)


def ask_columns(
    form: Form, prefix: str, row: Mapping[str, Any], keys: Iterable[str], least_health: int = 1
) -> dict[str, Any]:
    """Draw the fields for `keys`, and return `row` with what they hold."""
    row, asked = dict(row), list(dict.fromkeys(keys))
    for key in asked:
        name, label = f"{prefix}_{key}", columns.label(key)
        if key == "weapon_kind":
            kinds = [Option(kind, words.label(kind)) for kind in WEAPON_KINDS]
            options = [Option(NO_WEAPON, _("No weapon")), *kinds]
            row[key] = form.select(name, label, options, row.get(key, NO_WEAPON))
        elif key.startswith("weapon_") and row.get("weapon_kind") == NO_WEAPON:
            continue
        elif key in columns.EQUIPMENT:
            row[key] = form.optional(name, label, row.get(key))
        elif key.startswith("max_"):
            current = row.get(key.removeprefix("max_")) or 0
            maximum = form.optional(name, label, row.get(key), current)
            row[key] = current if maximum is None else maximum
        else:
            row[key] = form.number(
                name, label, row.get(key), least_health if key == "health" else 0
            )
    return _coherent(row, asked)


def _coherent(row: dict[str, Any], asked: Sequence[str]) -> dict[str, Any]:
    """Keep fields that are not on show from contradicting those that are."""
    for gauge in ("health", "energy"):
        if row.get(f"max_{gauge}") is not None and f"max_{gauge}" not in asked:
            row[f"max_{gauge}"] = max(row[f"max_{gauge}"], row[gauge])
    for slot in ("shield", *PIECES):
        if f"{slot}_defence" in asked and row[f"{slot}_defence"] is None:
            row[f"{slot}_durability"] = None
    if row.get("weapon_kind") == NO_WEAPON:
        row = {key: value for key, value in row.items() if not key.startswith("weapon_")}
    return row


def labelled(cast: Sequence[Fighter]) -> dict[str, Fighter]:
    """Each character once, by name. Of two that share a name, the second is numbered."""
    labels: dict[str, Fighter] = {}
    for fighter in dict.fromkeys(cast):
        labels[unique_name(fighter.name, labels)] = fighter
    return labels


class SheetForm:
    """A character to load, and the fields that change it."""

    def __init__(self, form: Form, prefix: str, cast: Sequence[Fighter], default: Fighter) -> None:
        self.form, self.prefix, self.cast, self.loaded = form, prefix, labelled(cast), default
        self._picked = False

    def pick(self) -> None:
        """Draw the choice of character now, and not with the fields."""
        options = [Option(label, label) for label in self.cast]
        default = next((label for label, each in self.cast.items() if each == self.loaded), "")
        label = self.form.select(f"{self.prefix}_sheet", _("Character"), options, default)
        self.loaded, self._picked = self.cast[label], True

    def _ask(self, system: str, keys: Iterable[str]) -> Fighter:
        if not self._picked:
            self.pick()
        row = ask_columns(self.form, self.prefix, row_of(self.loaded), keys)
        return fighter_of(system, **row)

    def sarkad(self, *keys: str) -> d100.Fighter:
        fighter = self._ask("sarkad", keys)
        assert isinstance(fighter, d100.Fighter)
        return fighter

    def arena(self, *keys: str) -> arena.Fighter:
        fighter = self._ask("arena", keys)
        assert isinstance(fighter, arena.Fighter)
        return fighter
