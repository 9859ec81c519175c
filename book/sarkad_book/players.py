"""The players' page: it draws a view of a fight, and runs no Python."""

from sarkad import LANGUAGES
from sarkad_book import pages
from sarkad_book.book import HOME, PLAYERS, Book


def name(book: Book, lang: str) -> str:
    """An author's chapter keeps its address, and forwards players to one that no chapter can have."""
    return f"_{PLAYERS}.html" if book.chapter(lang, PLAYERS) else f"{PLAYERS}.html"


def page(book: Book, lang: str, publication: pages.Publication) -> str:
    """In either language, even if the book has one edition."""
    edition = lang if lang in book.editions else book.editions[0]
    return pages.fill(
        "players.html",
        lang,
        site=publication,
        home=f"../{edition}/{HOME}.html",
        translations=[
            (other, pages.LANGUAGE_NAMES[other], name(book, other))
            for other in LANGUAGES
            if other != lang
        ],
    )
