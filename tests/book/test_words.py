"""Rewording rulings and glossary entries in `words.toml`."""

import re
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell as code

from notebooks import REWARDS, write_book
from sarkad import Numbers, SarkadError, speaking
from sarkad.files.words import parse_words
from sarkad.text.rulings import citation
from sarkad_book.commands.cli import main
from sarkad_book.serve import render_pool
from sarkad_book.source.book import Book
from sarkad_widgets import settings, show

WORDS = """
[fr.rulings.grade_boundary]
title = "<b>Paliers</b> : {guard} ou {} ?"

[fr.glossary.guard]
meaning = "L'abri du lâche."
"""


def test_words_replace_one_text_in_one_language_and_stay_text():
    with settings.using(settings.Settings(Numbers(guard=17), parse_words(WORDS).words)):
        with speaking("fr"):
            assert citation("grade_boundary").endswith("<b>Paliers</b>\u00a0: 17 ou {}\u00a0?")
        with speaking("en"):
            assert "Paliers" not in citation("grade_boundary")
        assert "&lt;b&gt;Paliers" in show.rulings("A9").html
        assert "L’abri du lâche." in show.glossary().html
    assert "lâche" not in show.glossary().html


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[fr.rulings.grade_bondary]", "“grade_bondary” is unknown. Did you mean “grade_boundary”"),
        ("[fr.glossary.dragon]", "“dragon” is unknown"),
        ("[de.glossary.guard]", "“de” is unknown"),
        ('[fr.rulings.rounding]\nsideways = "x"', "“sideways” is unknown"),
        ('[fr.glossary.guard]\nmeaning = "{gard}"', "“gard” is unknown. Did you mean “guard”"),
        ("[fr.glossary.guard]\nmeaning = 3", "meaning: expected some text"),
        ('[fr.glossary.guard]\nword = " "', "word: expected some text"),
        ('[fr.glossary]\nguard = "x"', "guard: expected a table"),
    ],
)
def test_a_mistake_is_refused_by_name(tmp_path, text, named):
    (write_book(tmp_path, {}) / "words.toml").write_text(text)
    with pytest.raises(SarkadError) as refused:
        Book.open(tmp_path)
    assert re.search(f"words.toml.*{named}", refused.value.explain("en"))


def test_every_heading_that_the_file_offers_is_known():
    text = (Path(__file__).parents[2] / "book/words.toml").read_text("utf-8")
    for heading in re.findall(r"(?m)^# (\[.*)", text):
        assert parse_words(heading) == ({}, ({}, {}))


@pytest.mark.slow
def test_a_served_page_follows_the_file_without_a_refresh(tmp_path):
    shown = code("from sarkad_widgets import show\n\nshow.glossary()")
    book = Book.open(write_book(tmp_path, {"words": [shown], **REWARDS}))
    glossary, rewards = book.chapter("fr", "words"), book.chapter("fr", "arena-rewards")
    assert main(["refresh", str(glossary.path), str(rewards.path)]) == 0
    before = book.version(glossary)
    (tmp_path / "words.toml").write_text(WORDS, "utf-8")
    book = book.reloaded()
    assert book.version(glossary) != before
    assert "L’abri du lâche." in render_pool._draw(book, glossary)[1]
    assert "&lt;b&gt;Paliers" in render_pool._draw(book, rewards)[1]
    assert main(["refresh", str(glossary.path)]) == 0
    (tmp_path / "words.toml").unlink()
    assert "lâche" not in render_pool._draw(book.reloaded(), glossary)[1]
