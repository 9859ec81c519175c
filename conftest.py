"""The tests check the original rules, whatever the book's author has changed."""

import os
import tempfile
from pathlib import Path

import reference
from sarkad_book.source.book import VARIABLE, Book
from sarkad_widgets.settings import Settings

_scratch = tempfile.TemporaryDirectory()
os.environ.update(Settings().environment(_scratch.name))
if VARIABLE not in os.environ and reference.is_own(_book := Book.open()):
    os.environ[VARIABLE] = str(reference.copy(_book, Path(_scratch.name, "book")))
