"""What a chapter says only in some books, such as those that play the Arena or have creatures."""

from collections.abc import Collection

from sarkad_book.source.cells import Cell, tags


def holds(cell: Cell, features: Collection[str]) -> bool:
    """Whether every `if-…` and `unless-…` among its tags is true of the book."""
    marks = (tag.partition("-") for tag in tags(cell))
    return all(
        (f in features) == (when == "if") for when, _, f in marks if when in ("if", "unless")
    )
