"""CSV that a spreadsheet opens as it is, and in which text never runs as a formula."""

import re
from collections.abc import Iterable, Sequence

from sarkad.catalogue import language

# Text that already starts with the guard gets one more, so that `unguard` is exact.
_FORMULA = re.compile(r"'*+\s*+[=+\-@＝＋－＠]")


def guard(text: str) -> str:
    """An apostrophe in front of anything that a spreadsheet would work out."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _cell(value: object, decimal_mark: str) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float):
        return str(value).replace(".", decimal_mark)
    text = guard(str(value))
    # Any separator is quoted: the reader's spreadsheet may split on more than ours.
    return '"' + text.replace('"', '""') + '"' if re.search(r'[,;"\t\r\n]', text) else text


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with a BOM, punctuated for the current language. None is an empty cell."""
    separator, decimal_mark = (";", ",") if language() == "fr" else (",", ".")
    lines = (separator.join([_cell(value, decimal_mark) for value in row]) for row in rows)
    return "".join(f"{line}\r\n" for line in lines).encode("utf-8-sig")
