"""A JSON document as one word, which a forum or a spreadsheet leaves alone."""

import base64
import json
import re
import zlib

# What unpacking a damaged word, and reading the document in it, may raise.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error)


def pack(document: object) -> str:
    packed = zlib.compress(json.dumps(document, separators=(",", ":")).encode(), level=9)
    # Hyphens and underscores are Markdown, and a link that ends with one loses it.
    return base64.b32encode(packed).decode().rstrip("=").lower()


def unpack(text: str, most_bytes: int) -> bytes:
    # Forums break a long link over lines, and run it into what follows. The data knows its end.
    text = re.sub(r"%[0-9A-F]{2}|[^A-Z2-7]", "", text[:most_bytes].upper())
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.b32decode(text + "A" * (-len(text) % 8)), most_bytes)
    # Reaching the end is what verifies the checksum.
    if not inflater.eof:
        raise ValueError("cut short, or too long")
    return data
