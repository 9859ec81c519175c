"""A workbook is a zip of XML files. It is unpacked within limits, whatever it says of itself."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from sarkad.core.bounds import MAX_FILE_BYTES
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, SarkadError
from sarkad.files.decoding import too_large

MAX_UNPACKED_BYTES = 20_000_000
MAX_FORMATTED_BYTES = 100_000_000
# Time goes into tags, not bytes. The fullest roster has about 30,000.
MAX_TAGS = 300_000
_ZIP, _OLD_OR_LOCKED = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OR_LOCKED))


@contextmanager
def reading() -> Iterator[None]:
    """On a damaged file a parser raises almost anything, and may warn or print about styles."""
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
            yield
    except (SarkadError, ImportError):
        raise
    except Exception as error:
        raise MalformedError(
            Message("This workbook cannot be read. Save it as XLSX, ODS or CSV, with no password.")
        ) from error


def too_much() -> MalformedError:
    return MalformedError(
        Message("This workbook holds too much. Copy the characters to a new one.")
    )


def unpack(data: bytes) -> dict[str, bytes]:
    """Each part, by its name."""
    import zipfile

    if len(data) > MAX_FILE_BYTES:
        raise too_large(MAX_FILE_BYTES)
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        listed = archive.infolist()
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in listed):
            raise zipfile.BadZipFile
        if sum(part.file_size for part in listed) > MAX_FORMATTED_BYTES:
            raise too_much()
        for part in listed:
            # Asking for a size keeps a part that lies about its own from being unpacked whole.
            with archive.open(part) as source:
                parts[part.filename] = source.read(part.file_size + 1)
    return parts


def check_size(*parts: bytes) -> None:
    """Of the parts that are about to be parsed. An entity could grow to any size."""
    if (
        sum(map(len, parts)) > MAX_UNPACKED_BYTES
        or sum(part.count(b"<") for part in parts) > MAX_TAGS
        or any(b"<!ENTITY" in part for part in parts)
    ):
        raise too_much()
