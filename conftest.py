"""The tests check the original rules, whatever the book's author has changed."""

import os
import tempfile
from pathlib import Path

import reference
from sarkad import Numbers
from sarkad_book.source.book import VARIABLE, Book
from sarkad_widgets import house

os.environ.update(house.environment(Numbers()))
if VARIABLE not in os.environ and reference.is_own(_book := Book.open()):
    _scratch = tempfile.TemporaryDirectory()
    os.environ[VARIABLE] = str(reference.copy(_book, Path(_scratch.name, "book")))
