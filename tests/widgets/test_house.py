"""A cell finds its book's numbers wherever it runs."""

import json
import os

import pytest

from sarkad import Numbers, Rulings
from sarkad_book.commands import cli
from sarkad_book.source.book import Book
from sarkad_widgets import calculators, house
from sarkad_widgets.pages import worker


@pytest.fixture
def book(tmp_path):
    (tmp_path / "fr").mkdir()
    (tmp_path / "fr" / "index.ipynb").write_text('{"cells": []}')
    (tmp_path / "numbers.toml").write_text("guard = 12\nunarmoured = 20")
    return tmp_path


def test_jupyterlab_reads_the_file_above_the_notebook_each_time(book, monkeypatch):
    monkeypatch.delenv(house.VARIABLE)
    monkeypatch.chdir(book / "fr")
    assert house.rulings() == Rulings(numbers=Numbers(guard=12, unarmoured=20))
    (book / "numbers.toml").write_text("guard = 13")
    panel = calculators.Damage()
    panel.handle({"type": "open", "defaults": {}})
    assert panel.rulings.numbers == Numbers(guard=13)
    (book / "numbers.toml").unlink()
    assert house.rulings() == Rulings()


def test_the_environment_comes_before_the_file(book, monkeypatch):
    monkeypatch.chdir(book / "fr")
    assert house.numbers() == Numbers()
    monkeypatch.setenv(house.VARIABLE, Book.open(book).environment[house.VARIABLE])
    monkeypatch.chdir(book.parent)
    assert house.numbers() == Numbers(guard=12, unarmoured=20)


def test_the_browser_takes_the_page_s_numbers(monkeypatch):
    monkeypatch.setenv(house.VARIABLE, os.environ[house.VARIABLE])
    event = {"type": "open", "defaults": Rulings(numbers=Numbers(guard=12)).as_table()}
    source = "from sarkad_widgets import calculators\ncalculators.Damage()"
    worker.handle(1, source, "en", json.dumps(event))
    worker.close_all()
    assert house.numbers().guard == 12


def test_the_flag_overrides_only_its_keys(book, monkeypatch):
    (book / "own.toml").write_text("guard = 15")
    (book / "rulings.toml").write_text('rounding = "up"')
    built = []
    monkeypatch.setattr("sarkad_book.site.build.build", lambda book, *_, **__: built.append(book))
    flags = ["--book", book, "--numbers", book / "own.toml", "--rulings", book / "rulings.toml"]
    assert cli.main(["build", "out", *map(str, flags)]) == 0
    assert built[0].rulings == Rulings("up", numbers=Numbers(guard=15, unarmoured=20))
