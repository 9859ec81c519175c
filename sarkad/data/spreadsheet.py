"""CSV that a spreadsheet opens as it is, and in which text never runs as a formula."""

import re
from collections.abc import Iterable, Sequence

from sarkad.core.catalogue import language

# As Excel, LibreOffice and Google Sheets write them, in English and in French.
_ERROR = re.compile(
    r"#(?:N/[AD]|(?:R[EÉ]F|VALUE|VALEUR|DIV/0|NUM|NOMBRE|NULL?|ERROR|ERREUR|CALC|SPILL"
    r"|PROPAGATION|EPARS) ?!|(?:NAME|NOM) ?\?)|Err ?: ?[0-9]{3}"
)
# Text that already starts with the guard gets one more, so that `unguard` is exact.
_FORMULA = re.compile(rf"'*+(?:\s*+[=+\-@＝＋－＠]|(?:{_ERROR.pattern})\Z)")


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text))


def guard(text: str) -> str:
    """An apostrophe in front of what a spreadsheet would work out, or take for an error."""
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
