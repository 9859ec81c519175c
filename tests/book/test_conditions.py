"""Cells and parts of cells that only some books have."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_output

from notebooks import write_book
from sarkad_book.render import pages, search
from sarkad_book.run.refresh import refresh
from sarkad_book.source import conditions
from sarkad_book.source.book import Book


def tagged(cell, *tags):
    cell.metadata.tags = list(tags)
    return cell


def sarkad_only(folder, chapters):
    write_book(folder, chapters)
    (folder / "contents.toml").write_text('games = ["sarkad"]\n[[parts]]\nchapters = ["index"]')
    return Book.open(folder)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('a<span class="if-arena"> b</span>.', "a."),
        ('a<span class="if-sarkad"> *b*</span>.', "a *b*."),
        ("a<span class='if-sarkad if-world'> b</span>.", "a."),
        ('a <span class="unless-arena" hidden>b</span>', "a b"),
        ('<span class="if-arena">a <span data-eval="1 > 0">1</span> b</span>c', "c"),
        ('<span class="if-sarkad">a <span class="if-world">b </span>c</span>', "a c"),
        ('<span class="if-sarkad">a <span lang="fr">b</span></span>', 'a <span lang="fr">b</span>'),
        ('a\n\n<div class="if-arena">\n\n### b\n\nc\n\n</div>\n\nd', "a\n\n\n\nd"),
        ("- a\n- b <!-- if-arena -->\n  c\n- d <!-- if-sarkad -->", "- a\n- d"),
        ("| a |\n|---|\n| `b` <!-- if-arena --> |\n| c |", "| a |\n|---|\n| c |"),
        ('- a<span class="if-world"> b</span> <!-- if-sarkad -->\n- c', "- a\n- c"),
    ],
)
def test_a_part_of_a_text_is_kept_only_if_it_holds(written, read):
    assert conditions.applied([prose(written)], ["sarkad"])[0]["source"] == read


@pytest.mark.parametrize(
    "text",
    [
        'Type `<span class="if-arena">` or `<!-- if-arena -->`.',
        '```\n- a <!-- if-arena -->\n<span class="if-nothing">b</span>\n```',
        '<span class="gift-box">if-arena</span></span> <!-- if-only I knew -->',
    ],
)
def test_what_only_looks_like_a_condition_is_left_alone(text):
    assert conditions.applied([prose(text)], ["sarkad"])[0]["source"] == text
    assert [*conditions.mistakes(prose(text))] == []


def test_a_mistyped_condition_is_named():
    cell = prose('<span class="if-arena unless-wrld">a</span>\n- b <!-- if-thing -->')
    tagged(cell, "example", "if-arene", "if-both-games")
    named = [error.explain("en").split()[0] for error in conditions.mistakes(cell)]
    assert named == ["“if-arene”", "“unless-wrld”", "“if-thing”"]


@pytest.mark.parametrize(
    "tag", ['span class="if-arena red"', 'span id="a" class="if-arena"', 'p class="red if-arena"']
)
def test_a_condition_that_would_do_nothing_is_named(tag):
    (error,) = conditions.mistakes(prose(f"<{tag}>a"))
    assert error.explain("en").startswith("“if-arena” works only on a span or a div")


def test_readers_get_nothing_of_what_is_left_out(tmp_path):
    printing = code("print('SECRET')", outputs=[new_output("stream", name="stdout", text="SECRET")])
    cells = [
        prose('# Public<span class="if-arena"> SECRET</span>\n\nS24'),
        tagged(prose("## S24 · SECRET"), "if-arena"),
        tagged(printing, "unless-sarkad"),
    ]
    book = sarkad_only(tmp_path, {"page": cells, "other": [tagged(prose("# SECRET"), "if-world")]})
    chapter = book.chapter("fr", "page")
    article = pages.article(book, chapter, chapter.cells)
    text = pages.page(book, chapter, article, pages.Publication())
    text += search.index(book, {chapter: article}).decode()
    assert "<title>Public" in text
    assert "SECRET" not in text
    assert "#S24" not in text


@pytest.mark.slow
def test_refreshing_neither_runs_nor_changes_a_cell_that_is_left_out(tmp_path):
    saved = [new_output("stream", name="stdout", text="kept")]
    value = '<span data-eval="unknown">7</span>'
    left_out = [tagged(code("1 / 0", outputs=saved), "if-arena"), tagged(prose(value), "if-arena")]
    sarkad_only(tmp_path, {"page": [prose("# Page"), *left_out, code("print(42)")]})
    refresh([tmp_path / "fr/page.ipynb"])
    _title, skipped, told, ran = nbformat.read(tmp_path / "fr/page.ipynb", 4).cells
    assert (skipped.outputs, told.source, ran.outputs[0].text) == (saved, value, "42\n")
