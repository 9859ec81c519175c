"""Which files of `world/` are read."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError

MAX_FILES = 500
MAX_BYTES = 20_000_000
SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
POSTS = (".txt", ".md", ".html", ".htm", ".bbcode")
# What is private, what a program left behind, and what is there for the authors.
_LEFT_OUT = re.compile(
    r"(?:[_.~]|(?:read|lisez)[-_ ]?m(?:e|oi)|licen[cs]e\b).*|thumbs\.db|desktop\.ini|icon\r|"
    r".*(?:~|\.(?:bak|tmp|png|jpe?g|gif|webp|svg|avif|bmp|ico|heic|tiff?))",
    re.IGNORECASE | re.DOTALL,
)


class File(NamedTuple):
    """`name` is within the folder. The rest changes when the file does."""

    name: str
    size: int = 0
    stamp: tuple[int, ...] = ()


def files_of(folder: Path) -> tuple[File, ...]:
    """By name. Past the limit, there is one too many."""
    return tuple(sorted(islice(_walk(folder, ""), MAX_FILES + 1))) if folder.is_dir() else ()


def _walk(path: Path, name: str) -> Iterator[File]:
    try:
        # Numbers may save a spreadsheet as a folder.
        if path.is_dir() and path.suffix != ".numbers":
            for each in path.iterdir():
                if not _LEFT_OUT.fullmatch(each.name):
                    yield from _walk(each, f"{name}/{each.name}".lstrip("/"))
        else:
            stat = path.stat()
            yield File(name, stat.st_size, (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino))
    except OSError:
        yield File(name)  # it is refused when it is read


def check_size(files: tuple[File, ...]) -> None:
    read = (file for file in files if file.name.lower().endswith((*SPREADSHEETS, *POSTS)))
    if len(files) > MAX_FILES or sum(file.size for file in read) > MAX_BYTES:
        cause = Message(
            "A world has at most {files} files, and {size} MB in all.",
            files=MAX_FILES,
            size=MAX_BYTES // 1_000_000,
        )
        raise MalformedError(cause)


def check_format(name: str) -> None:
    if not name.lower().endswith((*SPREADSHEETS, *POSTS)):
        cause = Message(
            "This kind of file cannot be read. Save it as XLSX, ODS or CSV, or start its name "
            "with “_” to leave it out."
        )
        raise MalformedError(cause)
