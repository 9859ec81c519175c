"""A cell finds its book's settings wherever it runs."""

import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from sarkad import Numbers, Rulings
from sarkad.text.rulings import RULINGS
from sarkad_book.commands import cli
from sarkad_book.render import folds, search
from sarkad_book.source.book import Book
from sarkad_widgets import calculators, house, settings, show
from sarkad_widgets.settings import Settings

NUMBERS = Numbers(guard=12, unarmoured=20)
WORDS = {"fr": {RULINGS["grade_boundary"].title: "Seuil {guard}"}}
OWN = Settings(NUMBERS, WORDS, switches=Rulings(rounding="up"))


@pytest.fixture
def book(tmp_path):
    (tmp_path / "fr").mkdir()
    (tmp_path / "fr" / "index.ipynb").write_text('{"cells": []}')
    (tmp_path / "numbers.toml").write_text("guard = 12\nunarmoured = 20")
    (tmp_path / "words.toml").write_text('[fr.rulings.grade_boundary]\ntitle = "Seuil {guard}"')
    return tmp_path


def test_jupyterlab_reads_the_files_above_the_notebook_each_time(book, monkeypatch):
    monkeypatch.delenv(settings.VARIABLE)
    monkeypatch.chdir(book / "fr")
    assert settings.current() == Settings(NUMBERS, WORDS)
    assert house.rulings() == Rulings(numbers=NUMBERS)
    (book / "numbers.toml").write_text("guard = 13")
    panel = calculators.Damage()
    panel.handle({"type": "open"})
    assert panel.rulings.numbers == Numbers(guard=13)
    (book / "numbers.toml").unlink()
    assert house.rulings() == Rulings()


def test_what_a_kernel_is_handed_comes_before_its_folder(book, monkeypatch):
    monkeypatch.chdir(book / "fr")
    for handed in (Settings(), OWN):
        monkeypatch.setenv(settings.VARIABLE, handed.environment(book)[settings.VARIABLE])
        assert settings.current() == handed


def test_settings_too_large_for_an_environment_reach_a_process(tmp_path, monkeypatch):
    large = Settings(words={"fr": {"source": "x" * 1_000_000}})
    monkeypatch.setenv(settings.VARIABLE, large.environment(tmp_path)[settings.VARIABLE])
    code = (
        "from sarkad_widgets import settings; print(len(settings.current().words['fr']['source']))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"1000000"


def test_equal_settings_are_packed_alike():
    text = "Seuil"
    shared, apart = ({"fr": {"a": text, "b": other}} for other in (text, "".join(["Se", "uil"])))
    assert Settings(words=shared).packed() == Settings(words=apart).packed()


def test_only_a_reader_s_panel_follows_the_default_switches():
    with settings.using(OWN):
        panel = calculators.Damage()
        assert panel.rulings == house.rulings() == Rulings(numbers=NUMBERS)
        panel.handle({"type": "open"})
    assert panel.rulings == Rulings("up", numbers=NUMBERS)


def test_a_reworded_ruling_quotes_the_book_s_number_on_its_line(book):
    opened = Book.open(book)
    with opened.speaking("fr"):
        article = BeautifulSoup(show.rulings("A9").html, "html.parser")
    page = folds.folded(opened, opened.chapter("fr", "index"), article)
    assert "Seuil 12" in page.select_one("details#ruling-grade_boundary").get_text()


def test_search_finds_a_rule_by_the_book_s_own_word(book):
    (book / "words.toml").write_text('[fr.glossary.guard]\nword = "Tortue"')
    opened = Book.open(book)
    article = BeautifulSoup('<h2 id="A7"><a class="rule-id">A7</a></h2>', "html.parser")
    assert b"tortue" in search.index(opened, {opened.chapter("fr", "index"): article})


def test_the_flags_override_only_their_keys_and_outlast_an_edit(book, monkeypatch):
    (book / "own.toml").write_text("guard = 15")
    (book / "rulings.toml").write_text('rounding = "up"')
    built = []
    monkeypatch.setattr("sarkad_book.site.build.build", lambda book, *_, **__: built.append(book))
    flags = ["--book", book, "--numbers", book / "own.toml", "--rulings", book / "rulings.toml"]
    assert cli.main(["build", "out", *map(str, flags)]) == 0
    assert built[0].rulings == Rulings("up", numbers=Numbers(guard=15, unarmoured=20))
    (book / "numbers.toml").write_text("guard = 12\nunarmoured = 21")
    assert built[0].reloaded().rulings == Rulings("up", numbers=Numbers(guard=15, unarmoured=21))
