"""The limits on what anyone may enter, and the checks that hold them."""

import re
import unicodedata
from collections.abc import Collection
from typing import TypeVar, cast

from sarkad.core.catalogue import Message, number
from sarkad.core.errors import MalformedError, at, excerpt, unknown

Word = TypeVar("Word", bound=str)

MAX_NUMBER = 9_999
MAX_FIGHTERS = 200
MAX_TURNS = 10_000
# Running at once in an Arena fight: every turn of the log keeps its own count of each.
MAX_BOOSTS = 200
MAX_FILE_BYTES = 5_000_000
MAX_SAVE_BYTES = 30_000_000
MAX_NAME = 200
MAX_NOTES = 10_000
MAX_OWNED = 100  # of each kind: spare weapons, spare projectiles, spells
MAX_SAVINGS = 999_999_999  # experience or copper, over a whole campaign

# Controls, line breaks, lone surrogates, and the marks that reverse the direction of a line.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REVERSING = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def whole(value: object, low: int = 0, high: int = MAX_NUMBER) -> int:
    if isinstance(value, int) and not isinstance(value, bool) and low <= value <= high:
        return value
    _refuse_quoted(value)
    raise MalformedError(
        Message(
            "expected a whole number from {low} to {high}, not “{value}”.",
            low=number(low),
            high=number(high),
            value=shown(value),
        )
    )


def decimal(value: object, high: float) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= high:
        return value
    _refuse_quoted(value)
    raise MalformedError(
        Message(
            "expected a number from 0 to {high}, not “{value}”.",
            high=number(high, places=20),
            value=shown(value),
        )
    )


def _refuse_quoted(value: object) -> None:
    """Without this, the message would read "expected a number, not 40"."""
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,20}(\.[0-9]{1,20})?", value):
        raise MalformedError(Message("write the number {value} without quotes.", value=value))


def shown(value: object) -> str:
    """`excerpt`, for values that may be integers too long for Python to print."""
    try:
        return excerpt(value)
    except ValueError:
        return "…"


def one_of(value: object, choices: Collection[Word]) -> Word:
    if isinstance(value, str) and value in choices:
        return cast(Word, value)
    raise unknown(shown(value), choices)


def name(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise MalformedError(Message("expected a name, as text."))
    if len(value) > MAX_NAME:
        raise MalformedError(Message("a name has at most {limit} characters.", limit=MAX_NAME))
    if not _printable(value):
        raise MalformedError(Message("a name fits on one line, with no control characters."))
    return value


def _printable(text: str) -> bool:
    return not any(unicodedata.category(c) in _UNPRINTABLE or c in _REVERSING for c in text)


def optional_name(value: object) -> str:
    return "" if value == "" else name(value)


def notes(value: object) -> str:
    """Several lines of text, with one kind of line break."""
    if not isinstance(value, str):
        raise MalformedError(Message("expected text."))
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", value)
    if len(text) > MAX_NOTES:
        raise MalformedError(
            Message("notes have at most {limit} characters.", limit=number(MAX_NOTES))
        )
    if not _printable(re.sub(r"[\n\t]", "", text)):
        raise MalformedError(Message("notes cannot hold control characters."))
    return text


def check_names(owner: object, *fields: str) -> None:
    """Check each of these fields of `owner` that is not empty."""
    for field in fields:
        if (value := getattr(owner, field)) != "":
            with at(field):
                name(value)


def check_owned(count: int) -> None:
    if count > MAX_OWNED:
        raise MalformedError(Message("a character has at most {limit} of these.", limit=MAX_OWNED))


def check_size(*, fighters: int = 0, turns: int = 0) -> None:
    if fighters > MAX_FIGHTERS:
        raise MalformedError(Message("A fight has at most {limit} fighters.", limit=MAX_FIGHTERS))
    if turns > MAX_TURNS:
        raise MalformedError(Message("A fight has at most {limit} turns.", limit=MAX_TURNS))


def check_numbers(owner: object, *fields: str) -> None:
    """Check each of `owner`'s numeric fields that is not None."""
    for field in fields:
        if (value := getattr(owner, field)) is not None:
            with at(field):
                whole(value)


def check_gauge(owner: object, field: str) -> None:
    """Give `max_<field>` its default, the current value, and check the two against each other."""
    current, maximum = getattr(owner, field), getattr(owner, f"max_{field}")
    if maximum == UNSET:
        object.__setattr__(owner, f"max_{field}", current)
        return
    check_numbers(owner, f"max_{field}")
    if current > maximum:
        with at(field):
            raise MalformedError(
                Message("{value} is above the maximum, {high}.", value=current, high=maximum)
            )


UNSET = -1
