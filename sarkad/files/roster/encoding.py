"""A roster's text. Excel writes CSV in three old encodings, and the file never says which.

A roster has too few accents for a statistical detector, but its headings are known words.
"""

import codecs
import re
from contextlib import suppress

from sarkad.core.bounds import MAX_FILE_BYTES
from sarkad.core.catalogue import Message
from sarkad.files.decoding import decode, too_large
from sarkad.files.roster.headings import is_known

# The likeliest first.
_LEGACY = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "MS-DOS (CP850)"}
_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80|\xef\xbb\xbf")
_FRENCH = "àâæçéèêëîïôœùûüÿ"
_IN_WORDS = "’–—·\u00a0"
_BETWEEN_WORDS = _IN_WORDS + "‘“”«»…°€£•×½²§™©®´¡¿"
_SAMPLE = 20_000


def read(data: bytes | str) -> tuple[str, tuple[Message, ...]]:
    """The text, and what was guessed."""
    if len(data) > MAX_FILE_BYTES:
        raise too_large(MAX_FILE_BYTES)
    if isinstance(data, str) or _is_unicode(data):
        return _mended(decode(data))
    texts = {}
    for codec in _LEGACY:
        with suppress(UnicodeDecodeError):
            texts[codec] = "".join(_line(line, codec) for line in data.splitlines(keepends=True))
    codec = min(texts, key=lambda codec: _doubt(texts[codec][:_SAMPLE], codec))
    note = Message(
        "Text that is not UTF-8 was read as {encoding}. Check the accents.", encoding=_LEGACY[codec]
    )
    return decode(texts[codec]), (note,)


def _is_unicode(data: bytes) -> bool:
    with suppress(UnicodeDecodeError):
        data.decode()
        return True
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data[:2]


def _line(line: bytes, codec: str) -> str:
    """Line by line, because another program may have added lines to a UTF-8 file."""
    if _UTF8_ACCENT.search(line):
        with suppress(UnicodeDecodeError):
            return line.decode()
    return line.decode(codec)


def _mended(text: str) -> tuple[str, tuple[Message, ...]]:
    """Undo a save by a program that took UTF-8 for Windows-1252, if the headings show one."""
    with suppress(UnicodeError):
        mended = decode(text.encode("cp1252").decode())
        if _known(mended[:_SAMPLE]) > _known(text[:_SAMPLE]) or text.startswith("ï»¿"):
            return mended, (Message("Garbled accents, such as “Ã©” for “é”, were repaired."),)
    return text, ()


def _known(text: str) -> int:
    return sum(is_known(word) for word in re.findall(r"\w+", text) if not word.isascii())


def _doubt(text: str, codec: str) -> tuple[int, ...]:
    """Known headings decide, and then how much the accented words look like names."""
    odd = foreign = uncapitalised = 0
    for before, sign, after in re.findall(r"(?s)(?<=(.))([^\0-\x7f])(?=(.))", f" {text} "):
        if not sign.isalpha() or sign in "ƒˆˇªºµ":
            odd += sign not in (_IN_WORDS if (before + after).isalpha() else _BETWEEN_WORDS)
            continue
        odd += sign.isupper() and (before.islower() or (before.isupper() and after.islower()))
        # The byte for “ë” in MS-DOS is “â” on a Mac, and only “ë” follows a vowel.
        foreign += sign.lower() not in _FRENCH or (sign == "â" and before in "aeou")
        uncapitalised += sign.islower() and not before.isalpha()
    return -_known(text), odd, codec != "cp1252", foreign, uncapitalised
