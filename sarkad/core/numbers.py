"""The house numbers: every figure of the rules that a book or a scenario can change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from itertools import pairwise
from typing import Any, NamedTuple

from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, MisuseError, at, unknown

MAX_GRADE = 20
_THRESHOLD = _SHARE = 1_000
_COPPER = 1_000_000


def _number(original: int, rule: str, low: int = 0, high: int = bounds.MAX_NUMBER) -> int:
    return field(default=original, metadata={"rule": rule, "bounds": (low, high)})


class Original(int):
    """An original number in a row of the rules. `Numbers.of` gives the house's in its place."""

    key: str


class Difference(NamedTuple):
    key: str
    rule: str
    before: int
    after: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Numbers:
    """The defaults are the originals. Penalties are positive, and shares are percentages."""

    courage_threshold: int = _number(50, "S5", high=_THRESHOLD)
    outnumbering: int = _number(2, "S5")
    outnumbering_ranged: int = _number(1, "S5")
    adrenaline_threshold: int = _number(50, "S6", high=_THRESHOLD)
    survival_threshold: int = _number(50, "S6", high=_THRESHOLD)
    attack_threshold: int = _number(50, "S7", high=_THRESHOLD)
    unarmoured: int = _number(30, "S7")
    natural_share: int = _number(50, "S7", high=_SHARE)
    armed_share: int = _number(25, "S8", high=_SHARE)
    shot_share: int = _number(25, "S9", high=_SHARE)
    shot_per_metre: int = _number(1, "S9")
    shot_at_limb: int = _number(20, "S9")
    throw_share: int = _number(50, "S10", high=_SHARE)
    throw_per_metre: int = _number(10, "S10")
    throw_at_limb: int = _number(25, "S10")
    sudden_death_threshold: int = _number(75, "S12", high=_THRESHOLD)
    sudden_death_factor: int = _number(6, "S12", 1, 100)
    arm_floor_share: int = _number(10, "S15", high=100)
    leg_floor: int = _number(1, "S16")
    defence_threshold: int = _number(50, "S17", high=_THRESHOLD)
    block_object: int = _number(15, "S18")
    block_weapon: int = _number(10, "S18")
    block_sword: int = _number(5, "S18")
    cost_failed_defence: int = _number(1, "S21")
    cost_outrolled: int = _number(1, "S21")
    cost_knock_down: int = _number(1, "S21")
    cost_limb: int = _number(1, "S21")
    guard: int = _number(10, "A7")
    a_from: int = _number(16, "A9", 1, MAX_GRADE)
    b_from: int = _number(11, "A9", 1, MAX_GRADE)
    c_from: int = _number(7, "A9", 1, MAX_GRADE)
    d_from: int = _number(3, "A9", 1, MAX_GRADE)
    a_experience: int = _number(9, "A9")
    b_experience: int = _number(7, "A9")
    c_experience: int = _number(5, "A9")
    d_experience: int = _number(3, "A9")
    e_experience: int = _number(1, "A9")
    a_copper: int = _number(500, "A9", high=_COPPER)
    b_copper: int = _number(350, "A9", high=_COPPER)
    c_copper: int = _number(200, "A9", high=_COPPER)
    d_copper: int = _number(100, "A9", high=_COPPER)
    e_copper: int = _number(50, "A9", high=_COPPER)

    def __new__(cls, *_values: object, **given: object) -> "Numbers":
        """Python's own refusal of a keyword would be in English, and suggest nothing."""
        for key in given:
            if key not in cls.__dataclass_fields__:
                raise MisuseError(unknown(key, cls.__dataclass_fields__).cause)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for each in fields(self):
            with at(each.name):
                bounds.whole(self[each.name], *each.metadata["bounds"])
        for upper, lower in pairwise(f"{band}_from" for band in "abcd"):
            if self[upper] <= self[lower]:
                raise MalformedError(
                    Message(
                        "The bands are out of order: {upper} ({high}) must be above "
                        "{lower} ({low}).",
                        upper=upper,
                        high=self[upper],
                        lower=lower,
                        low=self[lower],
                    )
                )

    def __getitem__(self, key: str) -> int:
        value: int = self.__dict__[key]
        return value

    def of(self, figure: int) -> int:
        """What a row's `figure` is here. A plain one is no house number, and stays."""
        return self.__dict__[figure.key] if isinstance(figure, Original) else figure

    def cite(self, figure: int) -> tuple[str, ...]:
        """How a step keeps a number that its words need. An original one goes without saying."""
        if isinstance(figure, Original) and self[figure.key] != figure:
            return (f"{figure.key}={self[figure.key]}",)
        return ()

    def __repr__(self) -> str:
        return f"Numbers({', '.join(f'{key}={value}' for key, value in self.changes().items())})"

    def differences(self, other: "Numbers | None" = None) -> list[Difference]:
        """Where these differ from `other`, or from the originals, in the order of the rules."""
        before = ORIGINAL_NUMBERS if other is None else other
        return [
            Difference(each.name, each.metadata["rule"], before[each.name], self[each.name])
            for each in fields(self)
            if before[each.name] != self[each.name]
        ]

    def changes(self) -> dict[str, int]:
        """The keys that are not the originals: `Numbers(**n.changes()) == n`."""
        return {each.key: each.after for each in self.differences()}


def original(key: str) -> Original:
    figure = Original(ORIGINAL_NUMBERS[key])
    figure.key = key
    return figure


def cited_number(cited: Iterable[str], figure: int) -> int:
    """What `figure` was when a step was made, from what the step cites."""
    for key, _equals, value in (each.partition("=") for each in cited):
        if isinstance(figure, Original) and key == figure.key and value.isdecimal():
            return int(value)
    return int(figure)


def as_numbers(value: "Numbers | Mapping[str, Any]") -> Numbers:
    """`dataclasses.asdict` and JSON both turn numbers into a plain table."""
    numbers = Numbers(**value) if isinstance(value, Mapping) else value
    if not isinstance(numbers, Numbers):
        raise MisuseError(Message("expected a table of keys and values."))
    # One object for the usual case, which caches then compare at a glance.
    return ORIGINAL_NUMBERS if numbers == ORIGINAL_NUMBERS else numbers


NUMBER_KEYS = tuple(each.name for each in fields(Numbers))
ORIGINAL_NUMBERS = Numbers()
