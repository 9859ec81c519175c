"""Numbers as people type them."""

import re
from collections import UserString

from sarkad.core import bounds
from sarkad.core.steps import D100

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,12}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})")


def _number(text: str) -> float | UserString:
    """The number, or the text itself for `bounds` to refuse (as a `str`, it would blame quotes)."""
    plain = re.sub(r"(?<=[0-9])\s(?=[0-9]{3}\b)", "", text.strip()).replace("−", "-")
    # "1,000" is a thousand to some and one to others, so it is neither.
    if not _NUMBER.fullmatch(plain) or re.fullmatch(r"[1-9][0-9]*[.,]000", plain):
        return UserString(text)
    value = float(plain.replace(",", "."))
    return int(value) if value.is_integer() else value


def whole(text: str, low: int = 0, high: int = bounds.MAX_NUMBER) -> int:
    value = _number(text)
    return bounds.whole(value if isinstance(value, int) else UserString(text), low, high)


def die(text: str, sides: int) -> int:
    """A face as it is read off the table: percentile dice show 100 as 00, or as 00 and 0."""
    return D100 if sides == D100 and text.strip() in ("00", "000") else whole(text, 1, sides)


def decimal(text: str, high: float) -> float:
    """With a decimal comma or point."""
    return bounds.decimal(_number(text), high)
