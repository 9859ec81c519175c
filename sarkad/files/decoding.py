"""From a file as someone saved it to text and data, within the limits."""

import re
import tomllib
from pathlib import Path
from typing import Any

from sarkad.core.bounds import MAX_FILE_BYTES, MAX_TURNS, check_size
from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import MalformedError, excerpt

MAX_DEPTH = 16
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# What Excel and Notepad have written in French and English, with the name that users know.
_LEGACY = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman", "cp850": "MS-DOS (CP850)"}
# More than the fullest turn can use: its tables, lists and dotted keys, then its commas.
_MOST_MARKS = {"[{.": 20 * MAX_TURNS, ",": 120 * MAX_TURNS}

# Once its opening matches, each of these matches too, so no text is scanned twice.
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\[^\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_NO_BREAK_SPACES = "\u00a0\u202f"
_CODE_FENCE = re.compile(r"\A(\s*+)```\w*+(.*\n)```\s*+\Z", re.DOTALL)
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_DEPTH}}}")
_TOML_HINTS = {
    "Cannot overwrite": N_("this key is given twice"),
    "Cannot declare": N_("this section is given twice"),
    "Duplicate": N_("this key is given twice"),
    "Invalid value": N_('a value is a number, true, false, or text in straight quotes ("…")'),
    "Expected '='": N_("write one key = value on each line"),
}
_TOML_HINT = N_("check its quotes, commas and brackets")


def too_large(limit: int) -> MalformedError:
    return MalformedError(Message("The file is larger than {size} MB.", size=limit // 1_000_000))


def too_deep() -> MalformedError:
    return MalformedError(Message("The file is nested more than {limit} deep.", limit=MAX_DEPTH))


def read_bytes(path: str | Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise MalformedError(Message("There is no such file.")) from None
    except OSError:
        raise MalformedError(Message("This is not a file that can be read.")) from None
    if len(data) > limit:
        raise too_large(limit)
    return data


def decode(data: bytes | str, limit: int = MAX_FILE_BYTES) -> str:
    return decoded(data, limit)[0]


def decoded(data: bytes | str, limit: int = MAX_FILE_BYTES) -> tuple[str, str | None]:
    """The text of any user's file, with plain line endings, and its encoding if not Unicode."""
    if len(data) > limit:
        raise too_large(limit)
    text, encoding = (data, None) if isinstance(data, str) else _detected(data)
    if "\0" in text:
        raise _not_text()
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return text.rstrip("\x1a"), encoding


def _detected(data: bytes) -> tuple[str, str | None]:
    import chardet  # the static site fetches it here

    codec = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=(*_UNICODE, *_LEGACY), compat_names=False
    )["encoding"]
    if codec is None:
        raise _not_text()
    try:
        return data.decode(codec), _LEGACY.get(codec)
    except UnicodeDecodeError:
        raise MalformedError(
            Message("This file mixes encodings, or was cut short. Save it again as UTF-8.")
        ) from None


def _not_text() -> MalformedError:
    return MalformedError(Message("This is not a text file."))


def check_depth(skeleton: str) -> None:
    """Refuse brackets nested past the limit, in text that has had its strings removed."""
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", skeleton):
        depth = depth + 1 if bracket[0] in "[{" else max(0, depth - 1)
        if depth > MAX_DEPTH:
            raise too_deep()


def parse_toml(data: bytes | str) -> dict[str, Any]:
    text = _as_typed(decode(data))
    # The parser is slow on these, or overflows the stack: refuse them before it runs.
    skeleton = _STRINGS_AND_COMMENTS.sub("_", text)
    if _LONG_KEY.search(skeleton):
        raise too_deep()
    for what in ("fighters", "turns"):
        check_size(**{what: len(re.findall(rf"\[\[ *{what} *\]\]", skeleton, re.IGNORECASE))})
    # Nesting is named first when it shows early; the count below bounds the walk through the rest.
    crowded = any(sum(map(skeleton.count, marks)) > most for marks, most in _MOST_MARKS.items())
    check_depth(skeleton[:MAX_TURNS] if crowded else skeleton)
    if crowded:
        raise MalformedError(
            Message("The file holds more values than {limit} turns can use.", limit=MAX_TURNS)
        )
    try:
        return tomllib.loads(_one_case_for_sections(text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text) from None
    except ValueError:
        raise MalformedError(Message("The file holds a number that is far too long.")) from None


def _as_typed(text: str) -> str:
    """Undo a paste from a chat or a forum: a code fence, no-break spaces outside strings."""
    text = _CODE_FENCE.sub(r"\1\2", text)
    if not any(space in text for space in _NO_BREAK_SPACES):
        return text
    pattern = re.compile(f"({_STRINGS_AND_COMMENTS.pattern})|[{_NO_BREAK_SPACES}]++", re.DOTALL)
    return pattern.sub(lambda match: match[1] or " ", text)


def _one_case_for_sections(text: str) -> str:
    """`[[Turns]]` among `[[turns]]` would start a second list and lose the order of the turns."""
    section = r"^[ \t]*\[\[?[ \t]*(?:fighters|turns|rulings)[\w. \t]*\]"
    return re.sub(section, lambda match: match[0].lower(), text, flags=re.I | re.M)


def _syntax_error(complaint: str, text: str) -> MalformedError:
    lines = text.rstrip().split("\n")
    found = re.search(r"\(at line (\d+), column \d+\)\Z", complaint)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    hint = next((h for start, h in _TOML_HINTS.items() if complaint.startswith(start)), _TOML_HINT)
    return MalformedError(
        Message(
            "Line {number} is not valid TOML (“{line}”): {hint}.",
            number=number,
            line=excerpt(lines[number - 1].strip(), 60),
            hint=Message(hint),
        )
    )
