"""A book that is a small folder, and takes the standard chapters from the package."""

import itertools
import shutil

import pytest
from nbformat.v4 import new_markdown_cell as prose

from notebooks import write_book
from sarkad import MalformedError
from sarkad_book.source.book import Book
from sarkad_book.source.standard import GUIDES, STANDARD

USUAL = [chapter.slug for chapter in Book.open(STANDARD).chapters("fr")]


def small(folder, contents="", **chapters):
    """Its own chapters are in French, each with one cell of prose."""
    (folder / "contents.toml").write_text(contents, "utf-8")
    if chapters:
        write_book(folder, {slug: [prose(text)] for slug, text in chapters.items()})
        if "index" not in chapters:
            (folder / "fr/index.ipynb").unlink()
    return Book.open(folder)


def slugs(book, lang="fr"):
    return [chapter.slug for chapter in book.chapters(lang)]


def parts(book):
    runs = itertools.groupby(book.chapters("fr"), lambda chapter: chapter.part)
    return [(part, [chapter.slug for chapter in run]) for part, run in runs]


def test_an_empty_contents_gives_every_chapter_but_the_guides(tmp_path):
    book = small(tmp_path)
    assert book.editions == ["fr", "en"]
    assert slugs(book) == slugs(book, "en")
    assert {"index", "attacks", "arena-actions", "glossary"} <= {*slugs(book)}
    assert not {*GUIDES} & {*slugs(book)}
    assert [slug for slug in slugs(book) if slug in USUAL] == [s for s in USUAL if s in slugs(book)]
    assert not any(book.owns(chapter) or chapter.lent_to for chapter in book.chapters("en"))


def test_a_world_alone_is_a_book_and_an_empty_folder_is_not(tmp_path):
    for folder in (tmp_path, tmp_path / "mistyped"):
        with pytest.raises(MalformedError, match="sarkad init"):
            Book.open(folder)
    (tmp_path / "world").mkdir()
    assert "attacks" in slugs(Book.open(tmp_path))


def test_the_current_folder_is_the_book_if_it_is_one(tmp_path, monkeypatch):
    monkeypatch.delenv("SARKAD_BOOK", raising=False)
    monkeypatch.chdir(tmp_path)
    assert Book.open().root == STANDARD
    small(tmp_path)
    assert Book.open().root == tmp_path.resolve()
    (tmp_path / "world").mkdir()
    monkeypatch.chdir(tmp_path / "world")
    assert Book.open().root == tmp_path.resolve()
    monkeypatch.setenv("SARKAD_BOOK", str(STANDARD))
    assert Book.open().root == STANDARD


@pytest.mark.parametrize("keeps_contents", [True, False])
def test_a_full_copy_that_says_nothing_keeps_its_deletions(tmp_path, keeps_contents):
    shutil.copytree(STANDARD / "fr", tmp_path / "fr")
    (tmp_path / "fr/balance.ipynb").unlink()
    if keeps_contents:
        said = (STANDARD / "contents.toml").read_text("utf-8").replace("inherit = false", "")
        (tmp_path / "contents.toml").write_text(said, "utf-8")
    book = Book.open(tmp_path)
    assert (book.inherits, book.editions) == (False, ["fr"])
    assert "writing" in slugs(book) and "balance" not in slugs(book)


@pytest.mark.parametrize(
    ("contents", "inherits"),
    [
        ('title = "Nord"', True),
        ('[[parts]]\nchapters = ["index", "fight", "attacks"]', True),
        ('[[parts]]\nchapters = ["index"]', False),
        ('inherit = true\n[[parts]]\nchapters = ["index"]', True),
        ("inherit = false", False),
    ],
)
def test_whether_a_folder_with_its_own_home_page_inherits(tmp_path, contents, inherits):
    assert ("glossary" in slugs(small(tmp_path, contents, index="# Nord"))) == inherits


def test_a_notebook_replaces_its_namesake_in_both_editions(tmp_path):
    book = small(tmp_path, 'original = "en"', attacks="# Nos attaques")
    french, english = (book.chapter(lang, "attacks") for lang in book.editions)
    assert (french.title, french.part, french.lent_to) == ("Nos attaques", "Sarkad", "")
    assert (english.path, english.lent_to, book.owns(english)) == (french.path, "en", True)


@pytest.mark.parametrize(
    ("contents", "own"), [("", {"writing": "# Écrire"}), ('[[parts]]\nchapters = ["writing"]', {})]
)
def test_a_guide_is_there_once_copied_or_listed(tmp_path, contents, own):
    assert "writing" in slugs(small(tmp_path, contents, **own))


def test_listed_parts_come_after_the_home_page_and_before_the_usual_ones(tmp_path):
    contents = """
        title = "Nord"
        leave_out = ["odds", "match-up", "balance", "brouillon"]
        [[parts]]
        title = "Chez nous"
        chapters = ["magie", "what-if"]
        [[parts]]
        title = "Sarkad"
        chapters = ["duels"]
    """
    own = dict.fromkeys(("magie", "duels", "cartes", "brouillon"), "# Titre")
    found = parts(small(tmp_path, contents, **own))
    assert found[:2] == [("", ["index"]), ("Chez nous", ["magie", "what-if"])]
    assert (found[2][0], found[2][1][:2]) == ("Sarkad", ["duels", "first-fight"])
    assert found[-1] == ("Nord", ["cartes"])
    titles = [title for title, _slugs in found]
    assert "Peser ses chances" not in titles and len(titles) == len({*titles})


def test_the_home_page_cannot_be_left_out(tmp_path):
    with pytest.raises(MalformedError, match="leave_out"):
        small(tmp_path, 'leave_out = ["index"]')


def test_an_edition_that_is_not_listed_lends_nothing(tmp_path):
    book = small(tmp_path, 'editions = ["en"]', attacks="# Nos attaques")
    assert (book.editions, book.edition("fr"), book.chapter("fr", "index")) == (["en"], "en", None)
    assert not book.owns(book.chapter("en", "attacks"))
