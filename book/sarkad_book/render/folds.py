"""Let the rules lead: on a chapter's page, panels and rulings wait behind one line each."""

import copy

from bs4 import BeautifulSoup
from bs4.element import Tag

from sarkad.core.catalogue import _
from sarkad_book.render import ruling_lines
from sarkad_book.source.book import Book
from sarkad_book.source.chapter import Chapter

# The cell tags by which an author decides.
OPEN, FOLDED = "open", "folded"


def _is_folded(slot: Tag) -> bool:
    """A panel that follows a rule is there to try that rule. Any other is the point of its page."""
    if asked := slot.get("data-fold"):
        return asked == FOLDED
    return slot.find_previous("a", class_="rule-id") is not None


def _fold(soup: BeautifulSoup, slot: Tag) -> None:
    practice = slot.get("data-panel") == "Practice"
    label = _("Try a question") if practice else _("Try your own numbers")
    fold = slot.wrap(soup.new_tag("details", attrs={"class": "try", "id": f"try-{slot['id']}"}))
    fold.insert(0, soup.new_tag("summary", string=label))


def folded(book: Book, chapter: Chapter, article: BeautifulSoup) -> BeautifulSoup:
    """A copy: search and print read the article as it was."""
    soup = copy.copy(article)
    with book.speaking(chapter.lang):
        for slot in filter(_is_folded, soup.select("form.sk-panel[id], [data-fold][id]")):
            _fold(soup, slot)
        ruling_lines.add_missing(soup, book.rules(chapter.lang))
        ruling_lines.fold(soup, book.rulings)
    return soup
