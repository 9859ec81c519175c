"""A booklet's page: its title, its contents, the chapters, then what one looks up."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bs4 import BeautifulSoup
from bs4.element import Tag
from markupsafe import Markup

from sarkad import speaking
from sarkad_book.render import pages
from sarkad_book.render.booklets import Booklet, booklets
from sarkad_book.render.printed import links, paper, rulings
from sarkad_book.render.prose import GLOSSARY_PAGE
from sarkad_book.source.book import HOME, HOUSE_RULES, Book
from sarkad_book.source.chapter import Chapter


class _Draft(NamedTuple):
    slug: str
    lang: str
    text: BeautifulSoup
    fallback_title: str = ""


class _Entry(NamedTuple):
    """A line of the contents."""

    id: str
    rule: str
    title: str


class _Leaf(NamedTuple):
    """A chapter, as the template sets it. `rules` reads like “S7–S14”."""

    id: str
    lang: str
    title: str
    rules: str
    entries: list[_Entry]
    html: Markup


def _drafts(
    book: Book, booklet: Booklet, articles: Mapping[Chapter, BeautifulSoup]
) -> Iterator[_Draft]:
    numbers = rulings.house_numbers(booklet, book.rulings)
    for chapter, article in articles.items():
        if chapter.slug == HOUSE_RULES:
            text, numbers = paper.house_rules(article, numbers), None
            rulings.remove_folded(text, chapter.lang)
        elif chapter.slug == booklet.reference:
            with speaking(chapter.lang):
                text = paper.reference(article, book.rulings)
            text.append(rulings.shared(booklet, book.rulings))
        elif chapter.slug == GLOSSARY_PAGE:
            text = paper.glossary(article, booklet)
        elif paper.is_played(article):
            continue
        else:
            text = paper.chapter(article, booklet)
            rulings.remove_folded(text, chapter.lang)
            rulings.set_under_rules(text, booklet, book.rulings)
        links.move_pictures(text, chapter.lang)
        yield _Draft(chapter.slug, chapter.lang, text, chapter.title)
    if numbers:
        yield _Draft(HOUSE_RULES, booklet.lang, numbers)


def _entry(heading: Tag) -> _Entry:
    rule = "".join(number.get_text() for number in heading.select(".rule-id"))
    return _Entry(str(heading["id"]), rule, heading.get_text().removeprefix(rule).strip())


def _span(rules: list[str]) -> str:
    """Runs of rules, as in “A1–A4, A7”."""
    runs: list[list[str]] = []
    for rule in rules:
        if runs and runs[-1][-1] == f"{rule[0]}{int(rule[1:]) - 1}":
            runs[-1][1:] = [rule]
        else:
            runs.append([rule])
    return ", ".join("–".join(run) for run in runs)


def _leaf(draft: _Draft) -> _Leaf:
    text = draft.text
    title = text.h1.extract().get_text() if text.h1 else draft.fallback_title
    entries = [_entry(heading) for heading in text.select("h2[id], h3[id]:has(.rule-id)")]
    rules = _span([entry.rule for entry in entries if entry.rule])
    html = Markup(text.decode())
    return _Leaf(links.opening(draft.slug), draft.lang, title, rules, entries, html)


def _css_string(text: str) -> Markup:
    return Markup('"{}"').format(re.sub(r"[^\w ]", lambda sign: f"\\{ord(sign[0]):x} ", text))


def page(
    book: Book,
    booklet: Booklet,
    articles: Mapping[Chapter, BeautifulSoup],
    publication: pages.Publication,
) -> str:
    """`articles` has at least those of the booklet's `sources`."""
    own = {chapter: articles[chapter] for chapter in booklet.sources(book)}
    with book.speaking(booklet.lang):
        drafts = list(_drafts(book, booklet, own))
        links.bind({draft.slug: draft.text for draft in drafts})
        return pages.fill(
            "booklet.html",
            book,
            booklet.lang,
            booklet=booklet,
            others=[each for each in booklets(book, booklet.lang) if each != booklet],
            leaves=[_leaf(draft) for draft in drafts],
            departs=any(draft.slug == HOUSE_RULES for draft in drafts),
            has_house=any(chapter.slug == HOUSE_RULES for chapter in own),
            home=f"../{booklet.lang}/{HOME}.html",
            css_string=_css_string,
            site=publication,
        )
