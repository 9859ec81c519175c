"""What the subcommands share: how one is declared, and files that may be standard input."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from sarkad.core import bounds
from sarkad.core.catalogue import Message

STDIN = "-"

Run = Callable[[argparse.Namespace], None]
# Takes a subcommand's name, what runs it and its help, and gives its parser.
AddCommand = Callable[[str, Run, str], argparse.ArgumentParser]


def file_name(file: str) -> object:
    return Message("standard input") if file == STDIN else Path(file)


def read_file(file: str) -> bytes:
    from sarkad.files.decoding import read_bytes, too_large

    if file != STDIN:
        return read_bytes(file)
    data = sys.stdin.buffer.read(bounds.MAX_FILE_BYTES + 1) if sys.stdin else b""
    if len(data) > bounds.MAX_FILE_BYTES:
        raise too_large(bounds.MAX_FILE_BYTES)
    return data
