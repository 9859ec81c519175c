"""The two editions are one book, each wholly in its own language."""

import copy
import re
from functools import cache

import pytest
from babel.messages.mofile import read_mo
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

import catalogue
from notebooks import write_book
from rules.builders import aude, bran
from sarkad import LANGUAGES, Rulings, arena, d100, log
from sarkad.reports import report
from sarkad.samples import ILSE, OGRE
from sarkad_book.render import pages
from sarkad_book.source.book import Book
from sarkad_book.source.cells import source

BOOK = Book.open()
# Those that are translated: a chapter in one language alone fails nothing.
PAIRS = zip(BOOK.chapters("fr"), BOOK.chapters("en"), strict=True)
SLUGS = [french.slug for french, english in PAIRS if french.lang != english.lang]
SAME_IN_BOTH = {"## Sarkad"}
NAMES = {"loup", "ogre"}
BAD_FRENCH = re.compile(r".{0,30}(?:(?<!version )\b\d+\.\d| [:;?!]).{0,30}")

every_chapter = pytest.mark.parametrize("slug", SLUGS)


def cells(lang, slug, kind=None):
    return [cell for cell in BOOK.chapter(lang, slug).cells if kind in (None, cell["cell_type"])]


def readable(soup, lang):
    """What a reader sees or hears, without code and what is marked as another language."""
    soup = copy.copy(soup)
    for element in soup.select(f"code, script, style, [lang]:not([lang={lang}])"):
        element.extract()
    names = ("aria-label", "placeholder", "title", "alt")
    labels = [element.get(name, "") for element in soup.find_all() for name in names]
    return "\n".join([*soup.strings, *filter(None, labels)])


@cache
def rendered(lang, slug, kind):
    return pages.article(BOOK, BOOK.chapter(lang, slug), cells(lang, slug, kind))


def words(text):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{\w*\}", " ", text).lower()))


@cache
def foreign_words(lang):
    """The words that the catalogue uses only in the other language."""
    used = {"en": set(), "fr": set()}
    for message in (each for area in catalogue.updated("fr").values() for each in area if each.id):
        for side, forms in (("en", message.id), ("fr", message.string or "")):
            used[side] |= words(forms if isinstance(forms, str) else " ".join(forms))
    return (used["en"] | used["fr"]) - used[lang] - NAMES


def reports(lang, markup="text"):
    """A fight of each game, with a courage test whose average has a decimal."""
    sides = [aude(side="A"), aude(name="Ada", side="A")]
    sides += [bran(name=name, side="B") for name in ("Bran", "Bo", "Bill")]
    sarkad = [log.begin(sides, Rulings(), {"initiative": [90, 1, 1, 1, 1]})]
    sarkad.append(
        log.play(sarkad[-1].fight, d100.Action("courage", side="A"), {"courage": [31, 48]})
    )
    strike = d100.Action("armed", 2, defence="dodge")
    sarkad.append(log.play(sarkad[-1].fight, strike, {"defence": 5, "attack": 90}))
    duel = [log.begin([ILSE, OGRE], Rulings())]
    duel.append(log.play(duel[-1].fight, arena.Action("attack", 1)))
    return report(sarkad, markup, lang=lang) + report(duel, markup, lang=lang)


FRENCH = [prose("# Duel\n\nUn.\n\n## Suite"), code("assert prix('épée') == 500  # 2 fois")]
ENGLISH = [prose("# Duel\n\nOne.\n\n## Next"), code("assert price('sword') == 500")]


@pytest.mark.parametrize(
    ("french", "english", "notice"),
    [
        (FRENCH, ENGLISH, None),
        (FRENCH, [*ENGLISH, prose("A note for English readers.")], None),
        ([*FRENCH, code("")], ENGLISH, None),
        (FRENCH, None, "not been translated"),
        ([*FRENCH, prose("Encore.")], ENGLISH, "has changed"),
        ([FRENCH[0], code("assert prix('épée') == 600")], ENGLISH, "has changed"),
        ([prose("# Duel\n\nUn.\n\n## S24 · Suite"), FRENCH[1]], ENGLISH, "has changed"),
    ],
)
def test_the_original_stands_in_for_a_translation(tmp_path, french, english, notice):
    write_book(tmp_path, {"duel": french})
    write_book(tmp_path, {"duel": english} if english else {}, "en")
    (tmp_path / "contents.toml").write_text('original = "fr"\nparts = []')
    book = Book.open(tmp_path)
    chapter = book.chapter("en", "duel")
    text = pages.article(book, chapter, chapter.cells)
    page = BeautifulSoup(pages.page(book, chapter, text, pages.Publication()), "html.parser")
    assert (page.html["lang"], page.article["lang"]) == ("en", "fr" if notice else "en")
    assert [notice in each.text for each in page.select(".untranslated")] == [True] * bool(notice)
    assert not book.chapter("fr", "duel").lent_to


def test_a_book_that_names_no_original_shows_each_edition_as_it_is(tmp_path):
    write_book(tmp_path, {"duel": FRENCH})
    book = Book.open(write_book(tmp_path, {"duel": ENGLISH[:1], "more": ENGLISH}, "en"))
    assert (book.chapter("en", "duel").lang, book.chapter("fr", "more").lang) == ("en", "en")


@every_chapter
def test_no_prose_is_left_untranslated(slug):
    french, english = ({*map(source, cells(lang, slug, "markdown"))} for lang in LANGUAGES)
    assert french & english - {""} <= SAME_IN_BOTH  # a cell that the book leaves out is empty


def test_each_language_has_words_that_give_it_away():
    assert {"arbitrage", "dégâts", "les"} <= foreign_words("en")
    assert {"ruling", "damage", "the"} <= foreign_words("fr")


@every_chapter
@pytest.mark.parametrize("lang", LANGUAGES)
def test_outputs_and_calculators_keep_to_their_language(lang, slug):
    assert words(readable(rendered(lang, slug, "code"), lang)) & foreign_words(lang) == set()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_reports_keep_to_their_language(lang):
    # A switch is cited as it is written in a rulings file, in both languages.
    text = reports(lang)
    assert words(text) & foreign_words(lang) == set()


@pytest.mark.parametrize(
    ("text", "faulty"),
    [
        ("48.5", True),
        *((f"Jet {mark}", True) for mark in ":;?!"),
        ("Jet\u00a0: 48,5. 3 PV", False),
        ("version 1.2", False),
    ],
)
def test_what_counts_as_bad_french_typography(text, faulty):
    assert bool(BAD_FRENCH.search(text)) == faulty


@every_chapter
@pytest.mark.parametrize("kind", ["markdown", "code"])
def test_french_pages_have_french_typography(slug, kind):
    assert BAD_FRENCH.findall(readable(rendered("fr", slug, kind), "fr")) == []


@pytest.mark.parametrize("markup", ["text", "bbcode", "markdown"])
def test_french_reports_have_french_typography(markup):
    assert BAD_FRENCH.findall(reports("fr", markup)) == []
    assert "48,5" in reports("fr", markup)  # (31 + 9 + 48 + 9) / 2
    assert "48.5" in reports("en", markup)


def test_french_messages_have_french_typography():
    with catalogue.mo_path("fr").open("rb") as compiled:
        messages = [each.string for each in read_mo(compiled) if each.id]
    forms = [form for each in messages for form in ([each] if isinstance(each, str) else each)]
    assert forms
    assert BAD_FRENCH.findall("\n".join(forms)) == []
