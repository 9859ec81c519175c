"""The book's panels, found in its notebooks, so that a new one is tested without being listed."""

from sarkad_book.source.book import Book
from sarkad_book.source.cells import SAVED, views


def _kinds(chapter):
    shown = (view for cell in chapter.cells for view in views(cell))
    panels = (view for view in shown if SAVED not in view["metadata"])
    return {"".join(each["data"]["text/plain"]).partition("(")[0] for each in panels}


def _fewest_chapters():
    left = {chapter.slug: _kinds(chapter) for chapter in Book.open().chapters("fr")}
    found = {}
    while kinds := left[slug := max(left, key=lambda each: len(left[each]))]:
        found[slug] = sorted(kinds)
        left = {each: others - kinds for each, others in left.items()}
    return found


# Each kind of panel once, under a chapter that has it.
PANELS = _fewest_chapters()
