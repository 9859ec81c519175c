"""The real book builds. This runs first, so that the site is ready when the browser needs it."""

from sarkad_book.source.book import Book


def test_every_chapter_of_every_edition_is_published(built):
    book = Book.open()
    urls = {chapter.url for lang in book.editions for chapter in book.chapters(lang)}
    assert {"fr/attacks.html", "en/attacks.html"} <= urls
    assert [url for url in urls if b"<article" not in (built / url).read_bytes()] == []
